"""Measures the product: see docs/figures.md."""
