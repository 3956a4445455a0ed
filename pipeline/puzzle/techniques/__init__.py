"""The deductions that people make, one module for each family. `ladder.py` puts them in order.

A finder yields every step of its kind that has an effect in a position. It never sees the solution. A step holds its
pattern and gives each candidate a role; wording and drawing happen elsewhere.

To add a technique:

1. Write its finder here, and give it a rung in `ladder.ELIMINATING`, in order of level. A new class of step also joins
   `AnyStep`. A step lists its `premises`, which is how a hint leaves out the steps that it does not need.
2. Add a line to `text/hints/glossary.py`. A new class of step also needs a case in `text/hints/steps.py`, which names
   cells, units and digits through `Phrases`.
3. Its `sketch` gives the picture. Only a new role needs more, in `puzzle/roles.py` and `outputs/overlays/diagram.py`.
4. `tests/puzzle/test_techniques.py` fails unless one of its positions shows the technique. If HoDoKu has cases for it,
   add their codes to `benchmarks/hint_cases.py`.
5. Add it to docs/hints.md, whose pictures `benchmarks/hint_pictures.py` draws from seeds. A new rung can change hints
   and ratings, and with them that page's figures and the other seeds.
"""
