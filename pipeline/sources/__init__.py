"""Runs the stages over a whole source: a file of several pages, a list of puzzles, or a video."""
