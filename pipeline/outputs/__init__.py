"""Shows an answer: on its photo, in the terminal, in a PDF or in a clip."""
