"""python -m benchmarks.rating DATA: fit the rating on the odd rows of each list, and measure it on the even rows."""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sudokulens import Board
from sudokulens.puzzle.difficulty import LOWEST_RATINGS, name_difficulty
from sudokulens.puzzle.rating import HALFWAY_SCARCITY, Rating, rate_puzzle

from .hints import read_table

_HALFWAY_CHOICES = (25, 50, 100, 200, 400, 800)


def correlate_ranks(first: Sequence[float], second: Sequence[float]) -> float:
    """Return Spearman's correlation. Equal values share the mean of their ranks."""
    ranks = []
    for values in (first, second):
        _, groups, counts = np.unique(values, return_inverse=True, return_counts=True)
        ranks.append((counts.cumsum() - counts / 2)[groups])
    return float(np.corrcoef(*ranks)[0, 1])


def rate_rows(name: str, rows: Sequence[dict[str, str]]) -> list[Rating]:
    """Rate the puzzles of some rows, and print how long that took."""
    ratings, seconds = [], []
    for board in (Board.parse(row["puzzle"]) for row in rows):
        start = time.process_time()
        ratings.append(rate_puzzle(board.layout, board.digits))
        seconds.append(time.process_time() - start)
    print(
        f"{name}: {len(rows)} rated, median {1000 * statistics.median(seconds):.1f} ms, "
        f"slowest {1000 * max(seconds):.0f} ms"
    )
    return ratings


def _list_scores(ratings: Sequence[Rating], halfway: float = HALFWAY_SCARCITY) -> list[float]:
    return [rating.compute_score(halfway) for rating in ratings]


def _get_column(rows: Sequence[dict[str, str]], name: str) -> list[float]:
    return [float(row[name]) for row in rows]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rating", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds puzzles/hints/")
    folder = parser.parse_args().data / "puzzles" / "hints"
    rated, human, times = (read_table(folder / f"{name}.tsv") for name in ("rated", "human", "nyt"))

    ratings, seconds = rate_rows("human, to fit on", human[::2]), _get_column(human[::2], "mean_seconds")
    for halfway in _HALFWAY_CHOICES:
        print(f"  halfway scarcity {halfway}: {correlate_ranks(_list_scores(ratings, halfway), seconds):.3f}")

    scores, seconds = _list_scores(rate_rows("human", human[1::2])), _get_column(human[1::2], "mean_seconds")
    theirs = correlate_ranks(_get_column(human[1::2], "se"), seconds)
    print(f"  with people's times: {correlate_ranks(scores, seconds):.3f}; Sudoku Explainer has {theirs:.3f}")
    scores = _list_scores(rate_rows("rated", rated[1::2]))
    print(f"  with Sudoku Explainer: {correlate_ranks(scores, _get_column(rated[1::2], 'se')):.3f}")

    words = map(name_difficulty, _list_scores(rate_rows("nyt", times[1::2])))
    counts = Counter(zip((row["label"] for row in times[1::2]), words, strict=True))
    for label in ("easy", "medium", "hard"):
        print(f"  the paper's {label}: " + ", ".join(f"{counts[label, word]} {word}" for word in LOWEST_RATINGS))


if __name__ == "__main__":
    main()
