"""Cell images -> probabilities."""
