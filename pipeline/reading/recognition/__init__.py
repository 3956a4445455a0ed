"""Reads the cells of a grid into evidence, which is what the image alone says."""
