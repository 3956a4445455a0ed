"""Puts a hint's steps into sentences that can be followed without knowing the technique's name."""
