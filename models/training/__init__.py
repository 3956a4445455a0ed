"""Rebuilds the weights in `models/`: run `make models`."""
