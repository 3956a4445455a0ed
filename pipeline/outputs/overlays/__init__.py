"""Draws an answer as marks that are painted on a picture."""
