"""Picture -> a 10x10 mesh of line crossings -> 81 cell images."""
