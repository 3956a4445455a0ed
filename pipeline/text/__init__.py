"""Puts answers, doubts and failures into words."""
