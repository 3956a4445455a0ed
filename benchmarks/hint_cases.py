"""python -m benchmarks.hint_cases DATA: try the techniques on HoDoKu's regression library, which is read in place."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sudokulens.puzzle.bits import make_mask
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.position import Position
from sudokulens.puzzle.techniques.ladder import ELIMINATING, PLACING
from sudokulens.puzzle.techniques.step import Placement

LIBRARY = Path("puzzles/hints/reglib-1.3.txt")

_CODES = {
    ("hidden single",): "0000 0002",
    ("naked single",): "0003",
    ("locked candidates",): "0100 0101",
    ("naked pair",): "0110 0200",
    ("naked triple",): "0111 0201",
    ("naked quad",): "0202",
    ("hidden pair",): "0210",
    ("hidden triple",): "0211",
    ("hidden quad",): "0212",
    ("X-wing",): "0300",
    ("swordfish",): "0301",
    ("jellyfish",): "0302",
    ("finned X-wing",): "0310",
    ("finned swordfish",): "0311",
    ("finned jellyfish",): "0312",
    # A Siamese fish is two fish on the same base lines, and one of the two may be sashimi.
    ("finned swordfish", "sashimi swordfish"): "03111",
    ("finned jellyfish", "sashimi jellyfish"): "03121",
    ("sashimi X-wing",): "0320",
    ("sashimi swordfish",): "0321 03211",
    ("sashimi jellyfish",): "0322 03221",
    ("skyscraper",): "0400",
    ("two-string kite",): "0401 0404",
    # HoDoKu's turbot fish takes in the other two shapes, and its empty rectangle may have only two places in the box.
    ("turbot fish", "skyscraper", "two-string kite"): "0403",
    ("empty rectangle", "turbot fish"): "0402 0405",
    ("colouring",): "0500 0501",
    ("XY-wing",): "0800",
    ("XYZ-wing",): "0801",
    ("W-wing",): "0803",
    ("unique rectangle",): "0600 0601 0602 0603 0604 0605",
    ("hidden rectangle",): "0606",
    ("BUG+1",): "0610",
    ("X-chain",): "0701",
    ("XY-chain",): "0702 0703",
    ("alternating inference chain",): "0706 0707 0708",
    ("grouped chain",): "0709-1 0710-1 0710-2 0711-1 0711-2",
    ("ALS-XZ",): "0901",
    ("ALS chain",): "0709-2 0710-3 0710-4 0711-3 0711-4 0902 0903",
}
"""The library's codes for each technique. Further names are techniques that may find its cases too."""
_TECHNIQUES_OF = {code: names for names, codes in _CODES.items() for code in codes.split()}


class Case(NamedTuple):
    """The techniques must remove or place all of `effect`, or if the case is `forbidden`, find nothing."""

    code: str
    techniques: tuple[str, ...]
    position: Position
    effect: int
    forbidden: bool


class Score(NamedTuple):
    """Whether a case passed, and whether one step had all its effect."""

    passed: bool
    in_one_step: bool


def read_cases(path: Path) -> Iterator[Case]:
    """Yield the library's cases. One for a technique that is not implemented has no techniques."""
    for line in path.read_text(encoding="latin-1").splitlines():
        if line.startswith(":"):
            _, code, _, board, struck, eliminations, placements, *_ = line.split(":")
            digits = [int(mark) for mark in board.replace("+", "").replace(".", "0")]
            position = Position.start(CLASSIC, digits).remove(_parse_candidates(struck))
            techniques = _TECHNIQUES_OF.get(code) or _TECHNIQUES_OF.get(code.split("-")[0], ())
            yield Case(code, techniques, position, _parse_candidates(eliminations or placements), code.endswith("-x"))


def score_case(case: Case) -> Score:
    """Look for all the steps of a case's techniques in its position. None of them is applied."""
    effects, together = [], 0
    for technique in (*PLACING, *ELIMINATING):
        if technique.name not in case.techniques:
            continue
        for step in technique.find(case.position):
            effects.append(step.get_candidate(case.position) if isinstance(step, Placement) else step.targets)
            together |= effects[-1]
    if case.forbidden:
        return Score(not effects, in_one_step=False)
    return Score(not case.effect & ~together, any(not case.effect & ~effect for effect in effects))


def _parse_candidates(text: str) -> int:
    triples = ([int(mark) for mark in word] for word in text.split())
    return make_mask(
        digit * len(CLASSIC.cells) + CLASSIC.cell_at(row - 1, column - 1) for digit, row, column in triples
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hint_cases", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds puzzles/hints/")
    cases: dict[tuple[str, ...], list[Case]] = defaultdict(list)
    for case in read_cases(parser.parse_args().data / LIBRARY):
        cases[case.techniques[:1]].append(case)
    print("| Technique | Cases | Found | In one step | Must not: passed |\n|---|---|---|---|---|")
    for names in dict.fromkeys(names[:1] for names in _CODES):
        wanted = [score_case(case) for case in cases[names] if not case.forbidden]
        refused = [score_case(case).passed for case in cases[names] if case.forbidden]
        found, at_once = (sum(column) for column in zip(*wanted, strict=True))
        must_not = f"{sum(refused)} of {len(refused)} " if refused else ""
        print(f"| {names[0]} | {len(wanted)} | {found} | {at_once} | {must_not}|")
    print(f"Not implemented: {len(cases[()])} cases, of codes {' '.join(sorted({c.code[:4] for c in cases[()]}))}")


if __name__ == "__main__":
    main()
