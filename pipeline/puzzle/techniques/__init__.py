"""The deductions that people make, one module for each family. `ladder.py` puts them in order.

A finder yields every step of its kind that has an effect in a position. It never sees the solution. A step holds its
pattern and gives each candidate a role; wording and drawing happen elsewhere.
"""
