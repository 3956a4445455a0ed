"""python -m benchmarks.doubts FOLDER...: switch off each doubt rule in turn, and show what it earns and costs."""

import argparse
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import sudokulens
from sudokulens.reading.decoding.doubts import DOUBT_RULES
from sudokulens.reading.decoding.photo import decode_evidence
from sudokulens.reading.recognition.evidence import Evidence

from .scoring import Score
from .truth import Truth, labelled_photos

Trial = tuple[sudokulens.Scan, Truth]


def score_without(trials: Iterable[Trial], switched_off: Collection[str]) -> Score:
    """Decode each scan again without some rules, and score its check."""
    score = Score()
    for scan, truth in trials:
        assert isinstance(scan.content, Evidence)
        reading = decode_evidence(scan.content, switched_off=switched_off)
        score.add(str(scan.place.source), replace(scan, reading=reading).check(), truth)
    return score


def print_earnings(trials: list[Trial]) -> None:
    """Print how many wrong readings each rule alone exposes, and how many exact ones it alone doubts."""
    with_all = score_without(trials, ()).counts
    print(f"{len(trials)} readings: {with_all['wrong without a doubt']} wrong without a doubt")
    print("| Rule | Wrong readings that only it exposes | Exact readings that only it doubts |")
    for name in DOUBT_RULES:
        counts = score_without(trials, [name]).counts
        earned = counts["wrong without a doubt"] - with_all["wrong without a doubt"]
        print(f"| {name} | {earned} | {with_all['exact with doubts'] - counts['exact with doubts']} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.doubts", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    trials = []
    for folder in parser.parse_args().folders:
        for path, truths in labelled_photos(folder):
            with suppress(sudokulens.NoGridError):
                trials.append((sudokulens.scan(path), truths[0]))
    print_earnings(trials)


if __name__ == "__main__":
    main()
