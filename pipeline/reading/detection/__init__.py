"""Finds the grids in a picture, each as a mesh of line crossings, and flattens them into cell images."""
