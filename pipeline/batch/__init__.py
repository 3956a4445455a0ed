"""Runs one question over many inputs: finds the files, shares out the work, and reports and saves each result."""
