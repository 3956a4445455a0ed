"""Draws photos of puzzles whose truth is known, for training, tests, benchmarks and the samples."""
