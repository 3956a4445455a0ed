"""Probabilities and rules -> givens, entries and doubts."""
