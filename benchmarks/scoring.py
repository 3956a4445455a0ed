"""How a result is counted against its truth."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from sudokulens import Board, Result
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.solver import solve

from .truth import Truth


@dataclass
class Score:
    """`counts` adds up over photos; `failures` says what went wrong in which."""

    counts: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)

    def refused(self, name: str, message: str, puzzles: int = 1) -> None:
        self.counts.update(puzzles=puzzles, refused=puzzles)
        self.failures.append(f"{name}: refused: {message}")

    def add(self, name: str, result: Result, truth: Truth, merged: bool = False) -> None:
        """`result` comes from `check`, or from `read_all` if nothing is handwritten.

        With `merged`, the truth does not tell entries from givens, as in a screenshot.
        """
        givens, entries = str(result.givens), str(result.entries)
        if merged:
            givens, entries = "".join(g if g != "." else e for g, e in zip(givens, entries, strict=True)), truth.entries
        differences = [*_differences("given", givens, truth.givens), *_differences("entry", entries, truth.entries)]
        wrong, named, doubted = _wrong_entries(truth), set(result.mistakes or ()), set(result.doubtful)
        illegible = {CLASSIC.name(cell) for cell, entry in enumerate(truth.entries) if entry == "?"}
        faults = {
            "silently wrong": result.puzzle == "unique" and not doubted and givens != truth.givens,
            "false accusations": bool(named - wrong - illegible) and not merged,
            "missed": len(wrong - named - doubted),
            "unsure": result.verdict == "unsure",
            "exact with doubts": not differences and bool(doubted),
        }
        written = [(read, true) for read, true in zip(entries, truth.entries, strict=True) if true not in ".?"]
        self.counts.update({fault: int(count) for fault, count in faults.items()})
        self.counts.update(
            {
                "puzzles": 1,
                "wrong without a doubt": int(bool(differences) and not doubted),
                "exact": int(not differences),
                "givens exact": int(givens == truth.givens),
                "entries": len(written),
                "entries right": sum(read == true for read, true in written),
                "entries right unaided": _right_unaided(result, truth),
                "wrong entries": len(wrong),
                "named": len(wrong & named),
                "doubted": len((wrong - named) & doubted),
            }
        )
        if differences or any(faults.values()):
            remarks = [fault for fault, count in faults.items() if count] + differences[:6]
            self.failures.append(
                f"{name}: {'; '.join(remarks)}" + f" (doubtful: {' '.join(result.doubtful[:8])})" * bool(doubted)
            )

    def summary(self) -> str:
        c = self.counts
        parts = [f"exact {c['exact']}/{c['puzzles']}"]
        parts += [f"{key} {c[key]}" for key in ("givens exact", "refused", "silently wrong", "exact with doubts")]
        if c["entries"]:
            parts += [f"{key} {c[key] / c['entries']:.2%}" for key in ("entries right", "entries right unaided")]
            parts += [f"{key} {c[key]}" for key in ("unsure", "false accusations")]
        if c["wrong entries"]:
            parts += [f"{key} {c[key]}" for key in ("wrong entries", "named", "doubted", "missed")]
        return ", ".join(parts)


def _differences(kind: str, read: str, truth: str) -> Iterator[str]:
    for cell, (seen, true) in enumerate(zip(read, truth, strict=True)):
        if true not in (seen, "?"):
            yield f"{CLASSIC.name(cell)} {kind} {true} read as {seen}"


def _wrong_entries(truth: Truth) -> set[str]:
    solution = solve(CLASSIC, Board.parse(truth.givens).digits).solution or ()
    pairs = enumerate(zip(truth.entries, solution, strict=False))
    return {CLASSIC.name(cell) for cell, (entry, right) in pairs if entry not in f".?{right}"}


def _right_unaided(result: Result, truth: Truth) -> int:
    """Entries that the reader had right, digit and kind, before the rules settled anything."""
    first = {repair.cell: repair.from_digit * (repair.from_kind == "entry") for repair in result.repaired}
    read = (first.get(CLASSIC.name(cell), digit) for cell, digit in enumerate(result.entries.digits))
    return sum(str(digit) == true for digit, true in zip(read, truth.entries, strict=True))
