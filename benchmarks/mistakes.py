"""python -m benchmarks.mistakes DIGITS: plant wrong entries in the hands of writers whom training never saw."""

import argparse
from dataclasses import replace
from pathlib import Path

import sudokulens
from models.training.digit_sets import held_out_writers
from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content, Player, Type
from models.training.synthetic.faces import any_face
from models.training.synthetic.hands import Hand, ScriptSource
from models.training.synthetic.newspaper import INK, PAPER, make_puzzle, photograph, print_page

from .scoring import Score
from .truth import Truth

LOOK_ALIKES = {"1": "7", "7": "1", "4": "9", "9": "4", "3": "8", "8": "3", "5": "6", "6": "5"}
PLANTINGS = ("none", "any digit", "look-alike")


def planted(chance: Chance, planting: str) -> Truth:
    """A part-filled puzzle with three wrong entries, or none."""
    givens, solution = make_puzzle(chance, chance.randint(25, 34), symmetric=chance.happens(0.5))
    blanks = [cell for cell in range(81) if givens[cell] == "."]
    entries = {cell: solution[cell] for cell in chance.sample(blanks, chance.randint(20, len(blanks)))}
    if planting != "none":
        for cell in [cell for cell, digit in entries.items() if digit in LOOK_ALIKES][:3]:
            other = chance.choice([digit for digit in "123456789" if digit != solution[cell]])
            entries[cell] = LOOK_ALIKES[solution[cell]] if planting == "look-alike" else other
    return Truth(givens, "".join(entries.get(cell, ".") for cell in range(81)))


def score_planting(planting: str, writers: ScriptSource, photos: int) -> Score:
    score = Score()
    for seed in range(photos):
        chance = Chance(f"mistakes {planting} {seed}")
        truth = planted(chance, planting)
        player = replace(Player.random(chance, Hand.random(chance, writers(chance)), PAPER, INK), mess=0.03)
        page = print_page(chance, [Content.of(truth.givens, truth.entries)], player, Type(any_face(chance), INK))
        try:
            score.add(f"{planting} {seed}", sudokulens.check(photograph(chance, page, 800).photo), truth)
        except sudokulens.NoGridError as error:
            score.refused(f"{planting} {seed}", str(error))
    return score


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.mistakes", description=__doc__)
    parser.add_argument("digits", type=Path, help="the folder of digit sets that models/README.md lists")
    parser.add_argument("--photos", type=int, default=100, help="for each kind of planting")
    arguments = parser.parse_args()
    writers = held_out_writers(arguments.digits)
    for planting in PLANTINGS:
        print(f"planted: {planting}: {score_planting(planting, writers, arguments.photos).summary()}", flush=True)


if __name__ == "__main__":
    main()
