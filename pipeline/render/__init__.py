"""Shows an answer: as sentences, as a grid in the terminal, and as marks that are painted on a picture."""
