"""Prints each result, saves its pictures, and keeps the tally."""

import json
import os
from collections import Counter
from dataclasses import replace

from .. import api
from .console import Console
from .destinations import Destinations
from .tasks import Task, TaskResult

_TALLY_WORDS: dict[int, str] = {
    api.ExitStatus.OK: "fine",
    api.ExitStatus.MISTAKES: "with mistakes",
    api.ExitStatus.USAGE: "not suited to the options",
    api.ExitStatus.UNSURE: "unsure",
    api.ExitStatus.NO_SINGLE_SOLUTION: "without a single solution",
    api.ExitStatus.NO_GRID: "without a grid",
    api.ExitStatus.UNREADABLE: "unreadable",
    api.ExitStatus.CANNOT_FINISH: "not written",
}
_MAX_LABEL = 120


class Reporter:
    """Reports the results of one run. `style` is "report", or the name of an exchange format."""

    def __init__(self, console: Console, destinations: Destinations, options: api.ScanOptions, style: str) -> None:
        self._console, self._destinations, self._options, self._style = console, destinations, options, style
        self._position = 0
        self.statuses: Counter[int] = Counter()

    def report(self, task: Task, results: list[TaskResult], has_many_tasks: bool) -> None:
        """Report the results of one task."""
        if task.opens_input:
            # Counting from the chosen number keeps the overlay of --grid 3 from replacing that of --grid 2.
            grid = self._options.grid
            self._position = grid - 1 if isinstance(grid, int) and not self._destinations.suffix else 0
        for result in results:
            self._report_one(task, result, has_many_tasks)

    def write_tally(self) -> str:
        """Return the sentence that ends a run."""
        parts = [f"{count} {_TALLY_WORDS[status]}" for status, count in sorted(self.statuses.items())]
        return f"{api.count_noun(self.statuses.total(), 'result')}: {', '.join(parts) or 'none'}."

    def _report_one(self, task: Task, result: TaskResult, has_many_tasks: bool) -> None:
        if isinstance(result.outcome, api.Result):
            self._position += 1
        if self._options.corrections and self.statuses.total() == 1:
            self._console.warn("sudokulens: --set applies to every puzzle of this run. To correct one, run it alone.")
        try:
            outcome = self._save_pictures(task, result)
        except api.SudokuLensError as error:
            outcome = error
            if isinstance(result.outcome, api.Result) and self._style != "json":  # The answer is still worth having.
                self._print(task, result.outcome, has_many_tasks)
        if isinstance(outcome, api.Result):
            self._print(task, outcome, has_many_tasks)
        else:
            if self._style == "json":
                self._console.print(json.dumps(api.write_failure(task.part.source, task.part.page, outcome)))
            self._console.warn(f"sudokulens: {_label_part(task.part)}: {outcome}")
        self.statuses[outcome.exit_status] += 1

    def _save_pictures(self, task: Task, result: TaskResult) -> api.Result | api.SudokuLensError:
        for stage, content in result.stages:
            api.write_atomically(content, self._destinations.name_stage(task.name, self._position, stage))
        if isinstance(result.overlay, api.SudokuLensError):
            raise result.overlay
        if not result.overlay or not isinstance(result.outcome, api.Result):
            return result.outcome
        suffix, content = result.overlay
        path = self._destinations.name_overlay(task.name, self._position, suffix)
        api.write_atomically(content, path)
        return replace(result.outcome, overlay=str(path))

    def _print(self, task: Task, result: api.Result, has_many_tasks: bool) -> None:
        shares_page, listed = (result.grids or 1) > 1, task.part.listed
        among_others = has_many_tasks or listed or (shares_page and self._options.grid == "all")
        label = _label_part(task.part)
        if shares_page or listed:
            label += f", puzzle {result.grid}"
        warnings = []
        if self._style != "report":
            text = result.export(self._style)
            self._console.print(text + "\n" if among_others and "\n" in text else text)
            warnings = self._list_export_warnings(result)
        elif listed:
            self._console.print(api.write_one_line(result))
            warnings = api.list_cautions(result)
        elif among_others:
            self._console.print(f"== {api.escape_controls(label)}\n{_write_report(result)}\n")
        else:
            self._console.print(_write_report(result))
        if shares_page and self._options.grid is None:
            remedy = "For the others, use --grid N or --grid all."
            warnings.append(f"This is puzzle {result.grid} of {result.grids} on the page. {remedy}")
        for warning in warnings:
            self._console.warn(f"{label}: {warning}" if among_others else warning)

    def _list_export_warnings(self, result: api.Result) -> list[str]:
        if self._style == "json":
            return []
        findings = api.list_findings(result) if result.puzzle != "unique" or result.conflicts else []
        return [*findings, *api.list_cautions(result), *api.describe_losses(result.board, self._style)]


def _write_report(result: api.Result) -> str:
    lines = [api.draw_grid(result), ""]
    if sentences := result.text():
        lines.append(sentences)
    if result.overlay:
        lines.append(f"Overlay: {api.escape_controls(result.overlay)}")
    return "\n".join(lines)


def _label_part(part: api.Part) -> str:
    label = part.source or ""
    if len(label) >= _MAX_LABEL and not os.path.lexists(label):
        label = label[:100] + "..."
    return f"{label}, page {part.page}" if part.page > 1 else label
