"""Writes PDFs: clean copies to solve on, and pages with their answers drawn in."""
