"""How a record is counted against its truth. docs/figures.md defines the terms."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from sudokulens.puzzle.layout import Layout

from .truth import Truth, read_layout


@dataclass
class Score:
    """`counts` adds up over photos; `failures` says what went wrong in which."""

    counts: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)

    def add_refusal(self, name: str, message: str, truth: Truth) -> None:
        """Count a puzzle that got no answer. Its wrong entries are neither named nor missed."""
        self.counts.update({"puzzles": 1, "refused": 1, "slips": len(truth.find_slips())})
        self.failures.append(f"{name}: refused: {message}")

    def add(self, name: str, record: Mapping[str, Any], truth: Truth, merged: bool = False) -> None:
        """Count a record of `check`, or of `read` if nothing is handwritten.

        With `merged`, the truth does not tell entries from givens, as in a screenshot.
        """
        if "error" in record:
            return self.add_refusal(name, record["error"]["message"], truth)
        layout, read = truth.layout, read_layout(record)
        if read != layout:
            return self.add_refusal(name, f"a {read} in {' '.join(read.symbols)} was read instead", truth)
        givens, entries = record["givens"], record["entries"]
        if merged:
            givens, entries = "".join(g if g != "." else e for g, e in zip(givens, entries, strict=True)), truth.entries
        differences = [
            *_differences(layout, "given", givens, truth.givens),
            *_differences(layout, "entry", entries, truth.entries),
        ]
        slips, named, doubted = truth.find_slips(), set(record.get("mistakes") or ()), set(record["doubtful"])
        illegible = {layout.name(cell) for cell, entry in enumerate(truth.entries) if entry == "?"}
        accused = set() if merged else named - slips - illegible
        misread = {difference.split()[0] for difference in differences}
        faults = {
            "silently wrong": bool(misread - doubted),
            "silently wrong puzzle": record["puzzle"] == "unique" and not doubted and givens != truth.givens,
            "false accusations": len(accused),
            "missed": len(slips - named - doubted),
            "unsure": record.get("verdict") == "unsure",
            "exact with doubts": not differences and bool(doubted),
        }
        has_right_verdict = merged or record.get("verdict") in (None, truth.find_verdict())
        written = [(read, true) for read, true in zip(entries, truth.entries, strict=True) if true not in ".?"]
        self.counts.update({fault: int(count) for fault, count in faults.items()})
        self.counts.update(
            {
                "puzzles": 1,
                "plain": int(has_right_verdict and not doubted and not accused and slips <= named),
                "questions": len(doubted),
                "exact": int(not differences),
                "exact with no question": int(not differences and not doubted),
                "givens exact": int(givens == truth.givens),
                "entries": len(written),
                "entries right": sum(read == true for read, true in written),
                "slips": len(slips),
                "named": len(slips & named),
            }
        )
        if truth.notes is not None:
            differences += self._count_notes(record["notes"], truth.notes)
        if differences or doubted or any(faults.values()):
            remarks = [fault for fault, count in faults.items() if count] + differences[:6]
            if doubted:
                remarks.append("doubtful: " + " ".join(f"{d['cell']}({d['reason']})" for d in record["doubts"][:8]))
            self.failures.append(f"{name}: {'; '.join(remarks)}")
        return None

    def _count_notes(self, read: Mapping[str, str], truth: Mapping[str, str]) -> list[str]:
        noted = truth.keys() | read.keys()
        wrong = sorted(name for name in noted if truth.get(name) != read.get(name))
        self.counts.update({"noted cells": len(noted), "notes exact": len(noted) - len(wrong)})
        return [f"{name} notes {truth.get(name)} read as {read.get(name)}" for name in wrong]

    def summary(self) -> str:
        """Return the counts on one line."""
        counts = self.counts
        keys = ["exact with no question", "plain", "questions", "silently wrong", "false accusations", "refused"]
        if counts["slips"]:
            keys += ["slips", "named", "missed"]
        parts = [f"exact {counts['exact']}/{counts['puzzles']}", *(f"{key} {counts[key]}" for key in keys)]
        if counts["noted cells"]:
            parts.append(f"noted cells exact {counts['notes exact']}/{counts['noted cells']}")
        return ", ".join(parts)


def _differences(layout: Layout, kind: str, read: str, truth: str) -> Iterator[str]:
    for cell, (seen, true) in enumerate(zip(read, truth, strict=True)):
        if true not in (seen, "?"):
            yield f"{layout.name(cell)} {kind} {true} read as {seen}"
