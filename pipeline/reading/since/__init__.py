"""Reads a later picture or text of a puzzle in the light of an earlier reading of it."""
