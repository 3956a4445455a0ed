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
        if result.size != truth.layout.size:
            self.refused(name, f"a {result.layout} grid was read instead")
            return
        givens, entries = str(result.givens), str(result.entries)
        if merged:
            givens, entries = "".join(g if g != "." else e for g, e in zip(givens, entries, strict=True)), truth.entries
        differences = [*_differences("given", givens, truth.givens), *_differences("entry", entries, truth.entries)]
        wrong, named, doubted = _find_wrong_entries(truth), set(result.mistakes or ()), set(result.doubtful)
        illegible = {CLASSIC.name(cell) for cell, entry in enumerate(truth.entries) if entry == "?"}
        misread = {difference.split()[0] for difference in differences}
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
                "wrong without a doubt": int(bool(misread - doubted)),
                "exact": int(not differences),
                "givens exact": int(givens == truth.givens),
                "entries": len(written),
                "entries right": sum(read == true for read, true in written),
                "entries right unaided": sum(
                    read == true != "." for read, true in zip(list_first_entries(result), truth.entries, strict=True)
                ),
                "wrong entries": len(wrong),
                "named": len(wrong & named),
                "doubted": len((wrong - named) & doubted),
            }
        )
        if truth.notes is not None:
            noted = truth.notes.keys() | result.notes.keys()
            wrong_notes = sorted(name for name in noted if truth.notes.get(name) != result.notes.get(name))
            self.counts.update({"noted cells": len(noted), "notes exact": len(noted) - len(wrong_notes)})
            differences += [
                f"{name} notes {truth.notes.get(name)} read as {result.notes.get(name)}" for name in wrong_notes
            ]
        if differences or any(faults.values()):
            remarks = [fault for fault, count in faults.items() if count] + differences[:6]
            if doubted:
                remarks.append("doubtful: " + " ".join(f"{doubt.cell}({doubt.reason})" for doubt in result.doubts[:8]))
            self.failures.append(f"{name}: {'; '.join(remarks)}")

    def summary(self) -> str:
        c = self.counts
        parts = [f"exact {c['exact']}/{c['puzzles']}"]
        parts += [f"{key} {c[key]}" for key in ("givens exact", "refused", "silently wrong", "exact with doubts")]
        if c["entries"]:
            parts += [f"{key} {c[key] / c['entries']:.2%}" for key in ("entries right", "entries right unaided")]
            parts += [f"{key} {c[key]}" for key in ("unsure", "false accusations")]
        if c["wrong entries"]:
            parts += [f"{key} {c[key]}" for key in ("wrong entries", "named", "doubted", "missed")]
        if c["noted cells"]:
            parts.append(f"noted cells exact {c['notes exact']}/{c['noted cells']}")
        return ", ".join(parts)


def _differences(kind: str, read: str, truth: str) -> Iterator[str]:
    for cell, (seen, true) in enumerate(zip(read, truth, strict=True)):
        if true not in (seen, "?"):
            yield f"{CLASSIC.name(cell)} {kind} {true} read as {seen}"


def _find_wrong_entries(truth: Truth) -> set[str]:
    solution = solve(truth.layout, Board.parse(truth.givens).digits).solution or ()
    pairs = enumerate(zip(truth.entries, solution, strict=False))
    return {CLASSIC.name(cell) for cell, (entry, right) in pairs if entry not in f".?{right}"}


def list_first_entries(result: Result) -> str:
    """Return the entries as the reader had them, digit and kind, before the rules settled anything."""
    first = {repair.cell: repair.from_digit if repair.from_kind == "entry" else 0 for repair in result.repaired}
    return "".join(str(first.get(CLASSIC.name(cell), digit) or ".") for cell, digit in enumerate(result.entries.digits))
