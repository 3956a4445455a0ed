"""Made-up evidence, with which each policy of decoding is tested at known odds."""

import math

import numpy as np

import sudokulens
from sudokulens.answers.answer import Place
from sudokulens.outputs.terminal import draw_grid
from sudokulens.reading.decoding.photo import decode_evidence
from sudokulens.reading.recognition.evidence import TURNS, CellClass, Evidence

KINDS = {
    "g": CellClass.PRINT,
    "e": CellClass.HANDWRITING,
    ".": CellClass.EMPTY,
    "n": CellClass.NOTES,
    "s": CellClass.STRUCK,
    "x": CellClass.HIDDEN,
    "?": CellClass.UNCLEAR,
}


def seen(givens, entries=None, **unclear):
    """Certain evidence, except in cells given as {"g5": 0.7, "e6": 0.2, ".": 0.1}."""
    count, layout = len(givens), sudokulens.Layout.of_size(math.isqrt(len(givens)))
    kinds, numbers = np.full((count, len(CellClass)), 1e-9), np.full((count, 9), 1e-9)
    for cell, (given, entry) in enumerate(zip(givens, entries or "." * count, strict=True)):
        plain = {f"g{given}" if given != "." else f"e{entry}" if entry != "." else ".": 1}
        for option, chance in unclear.get(layout.name(cell), plain).items():
            kinds[cell, KINDS[option[0]]] += chance
            if option[1:]:
                numbers[cell, int(option[1]) - 1] += chance
    turns = np.eye(TURNS)[0] + 1e-9
    return Evidence(kinds, numbers / numbers.sum(axis=1, keepdims=True), turns, np.zeros(1))


def scan_of(evidence):
    place = Place(corners=((0, 0),) * 4, centres=((0, 0),) * len(evidence.classes))
    return sudokulens.Scan(place, evidence, decode_evidence(evidence))


def ask(command, evidence, *corrections, **options):
    return getattr(scan_of(evidence).corrected(*corrections), command)(**options)


def report(result):
    return draw_grid(result) + result.text()
