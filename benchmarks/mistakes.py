"""python -m benchmarks.mistakes DIGITS: plant wrong entries in the hands of writers whom training never saw."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import sudokulens
from models.training.digit_sets import held_out_writers
from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content
from models.training.synthetic.faces import any_face
from models.training.synthetic.hands import Hand, ScriptSource
from models.training.synthetic.newspaper import INK, PAPER, make_puzzle, photograph, print_page
from models.training.synthetic.player import Player
from models.training.synthetic.typesetting import Type
from models.training.synthetic.variant_pages import make_jigsaw, make_killer, print_variant
from sudokulens.inputs.arrays import Pixels
from sudokulens.puzzle.board import combine
from sudokulens.puzzle.layout import Digits

from .scoring import Score
from .truth import Truth

LOOK_ALIKES = {"1": "7", "7": "1", "4": "9", "9": "4", "3": "8", "8": "3", "5": "6", "6": "5"}
VARIANTS: dict[str, Callable[[Chance], tuple[sudokulens.Board, Digits]]] = {
    "killer": make_killer,
    "jigsaw": make_jigsaw,
}
PLANTINGS = ("none", "any digit", "look-alike", *VARIANTS)


def plant(chance: Chance, planting: str, givens: str, solution: str) -> str:
    """Return entries for a puzzle, three of which are wrong unless nothing is to be planted."""
    blanks = [cell for cell, mark in enumerate(givens) if mark == "."]
    entries = {cell: solution[cell] for cell in chance.sample(blanks, chance.randint(20, min(len(blanks), 60)))}
    if planting != "none":
        for cell in [cell for cell, digit in entries.items() if digit in LOOK_ALIKES][:3]:
            other = chance.choice([digit for digit in "123456789" if digit != solution[cell]])
            entries[cell] = LOOK_ALIKES[solution[cell]] if planting == "look-alike" else other
    return "".join(entries.get(cell, ".") for cell in range(len(givens)))


def make_photo(planting: str, writers: ScriptSource, seed: int) -> tuple[Pixels, Truth]:
    """Return a generated photo of a part-filled puzzle. A planting that names a variant has any wrong digits."""
    chance = Chance(f"mistakes {planting} {seed}")
    if planting in VARIANTS:
        board, digits = VARIANTS[planting](chance)
        truth = Truth(str(board), plant(chance, planting, str(board), "".join(map(str, digits))), layout=board.layout)
    else:
        givens, solution = make_puzzle(chance, chance.randint(25, 34), symmetric=chance.happens(0.5))
        truth = Truth(givens, plant(chance, planting, givens, solution))
    player = replace(Player.random(chance, Hand.random(chance, writers(chance)), PAPER, INK), mess=0.03)
    if planting not in VARIANTS:
        page = print_page(chance, [Content.of(truth.givens, truth.entries)], player, Type(any_face(chance), INK))
        return photograph(chance, page, 800).photo, truth
    player = replace(player, hand=replace(player.hand, height=min(player.hand.height, 0.55)))
    filled = combine(board.digits, sudokulens.Board.parse(truth.entries).digits, board.layout)
    return photograph(chance, print_variant(chance, filled, player, varied=True), 1200).photo, truth


def score_planting(planting: str, writers: ScriptSource, photos: int) -> Score:
    score = Score()
    for seed in range(photos):
        photo, truth = make_photo(planting, writers, seed)
        try:
            score.add(f"{planting} {seed}", sudokulens.check(photo), truth)
        except sudokulens.SudokuLensError as error:
            score.refused(f"{planting} {seed}", str(error))
            score.counts.update({"wrong entries": 0 if planting == "none" else 3})
    return score


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.mistakes", description=__doc__)
    parser.add_argument("digits", type=Path, help="the folder of digit sets that models/README.md lists")
    parser.add_argument("--photos", type=int, default=100, help="for each kind of planting")
    parser.add_argument("--only", choices=PLANTINGS, nargs="+", default=PLANTINGS)
    arguments = parser.parse_args()
    writers = held_out_writers(arguments.digits)
    for planting in arguments.only:
        print(f"planted: {planting}: {score_planting(planting, writers, arguments.photos).summary()}", flush=True)


if __name__ == "__main__":
    main()
