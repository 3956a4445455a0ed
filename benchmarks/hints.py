"""python -m benchmarks.hints DATA [LIST...]: explain lists of puzzles to the end, check every step, and time it."""

import argparse
import csv
import statistics
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import sudokulens
from sudokulens import Board, Hint

LISTS = {
    "rated": "hints/rated.tsv",
    "top95": "top95.txt",
    "killer": "variants/killer.jsonl",
    "jigsaw": "variants/jigsaw.jsonl",
    "diagonal": "variants/diagonal.jsonl",
    "windoku": "variants/windoku.jsonl",
    "top1465": "top1465.txt",
    "forum-hardest": "forum_hardest_1106.txt",
    "killer-hard": "variants/killer-hard.jsonl",
}
KILLER_PHOTOS = "killer-photos"
"""The list of the killers in photos/eval, which are read from their truth."""
_DEFAULT_LISTS = [*list(LISTS)[:6], KILLER_PHOTOS]
SHORT_HINT = 5
"""A hint of at most this many steps is short."""
_EASIER_RATING = 7


@dataclass
class Tally:
    """What the hints for a list came to. `easier` counts only the puzzles that Sudoku Explainer rates under 7."""

    puzzles: int = 0
    explained: int = 0
    forced: int = 0
    easier: int = 0
    easier_forced: int = 0
    unsound_steps: int = 0
    forcing_chains: int = 0
    repeats: int = 0
    lengths: list[int] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    def add(self, hints: Sequence[Hint], solution: Board, rating: float | None) -> None:
        """Count one puzzle's hints."""
        techniques = {step.technique for hint in hints for step in hint.steps}
        self.puzzles += 1
        self.explained += "reveal" not in techniques
        self.forced += "forcing chain" in techniques
        self.unsound_steps += count_unsound_steps(hints, solution)
        self.forcing_chains += sum(step.technique == "forcing chain" for hint in hints for step in hint.steps)
        self.repeats += sum(map(count_repeated_steps, hints))
        self.lengths += [len(hint.steps) for hint in hints]
        if rating is not None and rating < _EASIER_RATING:
            self.easier += 1
            self.easier_forced += "forcing chain" in techniques

    @property
    def short_share(self) -> float:
        """The share of the hints that are short."""
        return sum(length <= SHORT_HINT for length in self.lengths) / len(self.lengths)

    def describe(self) -> str:
        """Return the counts and the times in a line."""
        easier = f" ({self.easier_forced} of the {self.easier} rated under {_EASIER_RATING})" if self.easier else ""
        milliseconds = sorted(1000 * each for each in self.seconds)
        percentile = milliseconds[len(milliseconds) * 99 // 100]
        return (
            f"{self.explained} of {self.puzzles} explained, {self.forced} with a forcing chain{easier}, "
            f"{self.forcing_chains} forcing chains, {self.unsound_steps} unsound steps; {len(self.lengths)} hints, "
            f"{self.short_share:.1%} of at most {SHORT_HINT} steps, longest {max(self.lengths)}, "
            f"{self.repeats} repeated steps; median {statistics.median(milliseconds):.1f} ms, "
            f"mean {statistics.mean(milliseconds):.1f} ms, 99% within {percentile:.0f} ms, "
            f"slowest {milliseconds[-1]:.0f} ms"
        )


def read_table(path: Path) -> list[dict[str, str]]:
    """Return the rows of a tab-separated file with a header."""
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def read_list(path: Path) -> Iterator[tuple[bytes, float | None]]:
    """Yield each puzzle of a file, with Sudoku Explainer's rating where the file has it."""
    if path.suffix == ".tsv":
        yield from ((row["puzzle"].encode(), float(row["se"])) for row in read_table(path))
    else:
        yield from ((line, None) for line in path.read_bytes().splitlines() if not line.startswith(b"#"))


def read_killer_photos(folder: Path) -> list[tuple[bytes, float | None]]:
    """Return the puzzles of a folder of killer photos, from their truth."""
    return [(path.read_bytes(), None) for path in sorted(folder.glob("*.json"))]


def count_repeated_steps(hint: Hint) -> int:
    """Count the eliminations that use the same technique on the same cells as an earlier one of their hint."""
    eliminations = hint.steps[:-1]
    return len(eliminations) - len({(step.technique, frozenset(step.cells)) for step in eliminations})


def count_unsound_steps(hints: Iterable[Hint], solution: Board) -> int:
    """Count the steps that remove a true candidate, and the hints that give a wrong digit."""
    truth = {(solution.layout.name(cell), digit) for cell, digit in enumerate(solution.digits)}
    return sum(
        ((hint.cell, hint.digit) not in truth) + sum(not truth.isdisjoint(step.removes) for step in hint.steps)
        for hint in hints
    )


def follow_hints(scan: sudokulens.Scan, seconds: list[float]) -> Iterator[Hint]:
    """Ask for a hint and enter its digit, again and again. Each hint starts afresh from the digits alone."""
    while True:
        start = time.process_time()
        hint = scan.hint().hint
        if hint is None:
            return
        seconds.append(time.process_time() - start)
        yield hint
        scan = scan.corrected(f"{hint.cell}={hint.digit}:entry")


def measure_list(puzzles: Iterable[tuple[bytes, float | None]], *, one_by_one: bool) -> Tally:
    """Explain each puzzle, as one walkthrough or hint by hint. One that the solver gives up on is passed over."""
    tally = Tally()
    for text, rating in puzzles:
        try:
            scan = sudokulens.scan(text)
        except sudokulens.TooLargeError:
            continue
        solution = scan.solve().solution
        assert solution is not None
        if one_by_one:
            hints = tuple(follow_hints(scan, tally.seconds))
        else:
            start = time.process_time()
            hints = scan.hint(walkthrough=True).walkthrough or ()
            tally.seconds.append(time.process_time() - start)
        assert len(hints) == scan.read().board.digits.count(0)
        tally.add(hints, solution, rating)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hints", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds puzzles/ and photos/")
    parser.add_argument(
        "lists", nargs="*", default=_DEFAULT_LISTS, metavar="LIST", help=", ".join([*LISTS, KILLER_PHOTOS])
    )
    parser.add_argument("--one-by-one", action="store_true", help="ask for each hint afresh, and time single hints")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth puzzle")
    arguments = parser.parse_args()
    for name in arguments.lists:
        if name == KILLER_PHOTOS:
            puzzles = read_killer_photos(arguments.data / "photos" / "eval" / "killer")
        else:
            puzzles = list(read_list(arguments.data / "puzzles" / LISTS[name]))
        tally = measure_list(puzzles[:: arguments.every], one_by_one=arguments.one_by_one)
        print(f"{name}: {tally.describe()}", flush=True)


if __name__ == "__main__":
    main()
