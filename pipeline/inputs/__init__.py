"""Bytes -> pictures or typed puzzles. Only `images` and `pdf` import an image library."""
