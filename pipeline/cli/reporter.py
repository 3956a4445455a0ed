"""Prints each result, saves its pictures, and keeps the tally."""

import json
import os
from dataclasses import replace

from .. import api
from .console import Console
from .destinations import Destinations, names_pdf
from .pdf_output import PdfOutput
from .tally import Tally
from .tasks import Task, TaskResult

_MAX_LABEL, _CUT_LABEL = 120, 100


class Reporter:
    """Reports the results of one run. `style` is "report", "print", or the name of a format."""

    def __init__(
        self,
        console: Console,
        destinations: Destinations,
        pdf: PdfOutput | None,
        tally: Tally,
        options: api.ScanOptions,
        style: str,
    ) -> None:
        self._console, self._destinations, self._pdf = console, destinations, pdf
        self._options, self._style = options, style
        self._position = 0
        """How many puzzles of the current input have been reported, which numbers their overlays."""
        self._last_overlay = b""
        self._table = api.Table()
        self.tally = tally
        if style == "table":
            console.print(api.TABLE_HEADER)

    def begin_input(self, task: Task) -> None:
        """Prepare for the results of another input."""
        # Counting from the chosen number keeps the overlay of --grid 3 from replacing that of --grid 2.
        grid = self._options.grid
        self._position = 0
        if isinstance(grid, int) and not self._destinations.suffix:
            self._position = grid - 1
        if self._pdf:
            self._pdf.protect_input(task.part.source)

    def report(self, task: Task, results: list[TaskResult], has_many_tasks: bool) -> None:
        """Report the results of one task."""
        among_others = has_many_tasks or task.part.is_listed or len(results) > 1
        with self._console.gathering():
            for done in results:
                self._report_one(task, done, among_others)

    def report_book(self, task: Task, book: api.Book) -> None:
        """Say which pages of an input were passed over."""
        if sentence := self.tally.count_book(book):
            self._console.warn(f"{_label_source(task.part)}: {sentence}")

    def save_stages(self, task: Task, done: TaskResult) -> None:
        """Write a result's debugging pictures."""
        for stage, content in done.stages:
            api.write_atomically(content, self._destinations.name_stage(task.name, self._position, stage))

    def _report_one(self, task: Task, done: TaskResult, among_others: bool) -> None:
        if isinstance(done.outcome, api.Result):
            self._position += 1
        if self._options.corrections and self.tally.statuses.total() == 1:
            self._console.warn("sudokulens: --set applies to every puzzle of this run. To correct one, run it alone.")
        try:
            outcome = self._save_pictures(task, done)
        except api.SudokuLensError as error:
            outcome = error
            if isinstance(done.outcome, api.Result) and self._style != "json":  # The answer is still worth having.
                self._print(task, done.outcome, done, among_others)
        if isinstance(outcome, api.Result):
            self._print(task, outcome, done, among_others)
        else:
            failure = api.write_failure(task.part.source, task.part.page, outcome)
            if self._style == "json":
                self._console.print(json.dumps(failure))
            elif self._style == "table" and not isinstance(done.outcome, api.Result):
                self._console.print(self._table.write_failure(failure))
            self._console.warn(f"sudokulens: {_label_part(task.part)}: {outcome}")
        self.tally.statuses[outcome.exit_status] += 1

    def _save_pictures(self, task: Task, done: TaskResult) -> api.Result | api.SudokuLensError:
        self.save_stages(task, done)
        if isinstance(done.overlay, api.SudokuLensError):
            raise done.overlay
        if not isinstance(done.outcome, api.Result):
            return done.outcome
        if self._pdf and (done.page or done.step_pages):
            self._pdf.add_pages(done.page, done.step_pages)
            return replace(done.outcome, overlay=str(self._pdf.path))
        if not done.overlay:
            return done.outcome
        suffix, content = done.overlay
        path = self._destinations.name_overlay(task.name, self._position, suffix)
        if content is not self._last_overlay:  # The puzzles of a video share theirs.
            api.write_atomically(content, path)
            self._last_overlay = content
        step_paths = self._destinations.name_steps(path, len(done.steps))
        for step, step_path in zip(done.steps, step_paths, strict=True):
            api.write_atomically(step, step_path)
        return replace(done.outcome, overlay=str(path), step_overlays=tuple(map(str, step_paths)))

    def _print(self, task: Task, result: api.Result, done: TaskResult, among_others: bool) -> None:
        shares_page = (result.grids or 1) > 1
        label = _label_part(task.part)
        if shares_page or task.part.is_listed:
            label += f", puzzle {result.grid}"
        warnings = []
        if self._style != "report":
            self._export(result, done, among_others)
            warnings = self._list_export_warnings(result)
        elif task.part.is_listed:
            self._console.print(api.write_one_line(result))
            warnings = api.list_cautions(result)
        elif among_others:
            self._console.print(f"== {api.escape_controls(label)}\n{_write_report(result)}\n")
        else:
            self._console.print(_write_report(result))
        if shares_page and self._options.grid is None and done.is_alone:
            remedy = "For the others, use --grid N or --grid all."
            warnings.append(f"This is puzzle {result.grid} of {result.grids} on the page. {remedy}")
        for warning in warnings:
            self._console.warn(f"{label}: {warning}" if among_others else warning)

    def _export(self, result: api.Result, done: TaskResult, among_others: bool) -> None:
        if self._style == "print":
            assert self._pdf
            self._pdf.add_puzzle(result)
        elif self._style == "table":
            assert done.rated
            self._console.print(self._table.write_puzzle(result.to_dict(), done.rated.to_dict()))
        else:
            text = result.export(self._style)
            self._console.print(text + "\n" if among_others and "\n" in text else text)

    def _list_export_warnings(self, result: api.Result) -> list[str]:
        if self._style == "json":
            return list(result.warnings)
        if self._style == "print":
            # It was solved only to be judged and rated. What is said of it is what `read` says.
            result = replace(result, command="read", solution=None)
        findings = api.list_findings(result) if result.puzzle != "unique" or result.conflicts else []
        losses = () if self._style == "print" else result.losses(self._style)
        return [*findings, *api.list_cautions(result), *losses]


def _write_report(result: api.Result) -> str:
    lines = [api.draw_grid(result), ""]
    if sentences := result.text():
        lines.append(sentences)
    if result.overlay:
        lines.append(f"Overlay: {api.escape_controls(result.overlay)}")
    if steps := result.step_overlays:
        lines.append(api.escape_controls(f"A picture of each step: {steps[0]} to {steps[-1]}"))
    elif result.overlay and not names_pdf(result.overlay) and api.count_pictures(result) > 1:
        lines.append("For a picture of each step, add -o steps.pdf or -o steps/")
    return "\n".join(lines)


def _label_source(part: api.Part) -> str:
    """Return an input's name. A long typed puzzle or link is cut short, but a file's name never is."""
    label = part.source or ""
    if len(label) >= _MAX_LABEL and not os.path.lexists(label):
        return label[:_CUT_LABEL] + "..."
    return label


def _label_part(part: api.Part) -> str:
    if part.page > 1 or part.is_in_book:
        return f"{_label_source(part)}, page {part.page}"
    return _label_source(part)
