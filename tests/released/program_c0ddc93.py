"""A program that follows what release 0.4.0 added to the user docs. It must run on every later release: never edit it.

It writes into the current folder.
"""

import json

import sudokulens
from sudokulens import Board, Layout

WORDOKU = "..L..MT.....R...H.....T.M..LM....O.GA.H..R....IR.GT.....G.RA.TI.RA.ILG.MH........"


def use_letters():
    scan = sudokulens.scan(Board.parse(WORDOKU))
    solved = scan.solve()
    assert solved.to_dict()["symbols"] == list("AGHILMORT") and solved.to_dict()["origins"] == [[0, 0]]
    assert solved.to_dict()["givens"].startswith("..5..69") and solved.export("line") == WORDOKU
    assert scan.check(corrections=["r1c1=R:entry", "r1c2=G:entry"]).mistakes == ("r1c2",)
    assert solved.layout.symbol(scan.hint().hint.digit) in "AGHILMORT"


def use_large_grids():
    layout = Layout(16, (4, 4), symbols=tuple("0123456789ABCDEF"))
    assert (layout.symbol(1), layout.digit_of("F")) == ("0", 16)
    full = sudokulens.solve(Board((0,) * 256, layout=layout), any_solution=True).solution
    assert set(str(full)) == set("123456789ABCDEFG") and len(full.rows) == 16
    checked = sudokulens.check(full, corrections=["r10c12=."])
    assert (checked.size, checked.verdict, checked.givens.rows[9][11]) == (16, "on_track", 0)


def use_figures():
    layout = Layout(origins=((0, 0), (6, 6)))
    full = sudokulens.solve(Board((0,) * 153, layout=layout), any_solution=True).solution
    hinted = sudokulens.hint(full, corrections=["r15c15=."])
    assert (hinted.hint.cell, hinted.hint.digit) == ("r15c15", full.digits[-1])
    record = hinted.to_dict()
    assert record["origins"] == [[0, 0], [6, 6]] and len(record["givens"]) == 153
    for saved in (json.dumps(record), hinted.export("table"), hinted.export("grid")):
        assert Board.parse(saved) == hinted.board


use_letters()
use_large_grids()
use_figures()
