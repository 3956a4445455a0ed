"""Prints each result, saves its pictures, and keeps the tally."""

import json
import os
from dataclasses import replace

from ..answers.answer import write_failure
from ..answers.cautions import list_cautions
from ..answers.findings import list_findings
from ..errors import MismatchError, SudokuLensError
from ..formats.writers import can_write, describe_losses, write_board
from ..inputs.parts import Part
from ..outputs.overlays.answer_marks import count_pictures
from ..outputs.saving import remove_overlay, write_atomically
from ..outputs.terminal import write_one_line, write_report
from ..reading.options import ScanOptions
from ..result import Result, list_messages
from ..sources.books import Book
from ..text import runs as say
from ..text.controls import escape_controls
from ..text.message import Message, quote
from .advice import advises_option, spell_choice
from .destinations import Destinations, names_pdf
from .pdf_output import PdfOutput
from .tally import Tally
from .tasks import Task, TaskResult
from .terminal import Terminal

_MAX_LABEL, _CUT_LABEL = 120, 100


class Reporter:
    """Reports the results of one run. `style` is "report", "print", "candidates", or the name of a format."""

    def __init__(
        self,
        console: Terminal,
        destinations: Destinations,
        pdf: PdfOutput | None,
        tally: Tally,
        options: ScanOptions,
        style: str,
        verbose: bool,
    ) -> None:
        self._console, self._destinations, self._pdf = console, destinations, pdf
        self._options, self._style, self._verbose = options, style, verbose
        self._position = 0
        """How many puzzles of the current input have been reported, which numbers their overlays."""
        self._last_overlay = b""
        self._input_count = 0
        self._has_advised_option = False
        self.tally = tally
        if style == "table":
            from ..formats.table import TABLE_HEADER, Table  # It comes with the parsers of text.

            self._table = Table()
            console.print(TABLE_HEADER)

    def begin_input(self, task: Task) -> None:
        """Prepare for the results of another input."""
        # Counting from the chosen number keeps the overlay of --grid 3 from replacing that of --grid 2.
        grid = self._options.grid
        self._position = 0
        self._input_count += 1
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

    def report_book(self, task: Task, book: Book) -> None:
        """Say which pages of an input were passed over."""
        if sentence := self.tally.count_book(book):
            self._console.warn(say.ABOUT(label=_label_source(task.part), message=sentence))

    def finish(self) -> None:
        """Say what holds for the advice of the whole run."""
        if self._has_advised_option and self._input_count > 1:
            self._console.warn(say.ADVICE_FOR_ONE_INPUT())

    def save_stages(self, task: Task, done: TaskResult) -> None:
        """Write a result's debugging pictures."""
        for stage, content in done.stages:
            write_atomically(content, self._destinations.name_stage(task.name, self._position, stage))

    def _report_one(self, task: Task, done: TaskResult, among_others: bool) -> None:
        if isinstance(done.outcome, Result):
            self._position += 1
        if self._options.corrections and self.tally.statuses.total() == 1:
            self._console.warn(say.SET_FOR_EVERY_PUZZLE())
        if isinstance(done.outcome, Result) and not can_write(done.outcome.layout, self._style):
            done = replace(done, outcome=MismatchError(describe_losses(done.outcome.board, self._style)[0]))
        try:
            outcome = self._save_pictures(task, done)
        except SudokuLensError as error:
            outcome = error
            if isinstance(done.outcome, Result) and self._style != "json":  # The answer is still worth having.
                self._print(task, done.outcome, done, among_others)
        if isinstance(outcome, Result):
            self._print(task, outcome, done, among_others)
        else:
            failure = write_failure(task.part.source, task.part.page, outcome, "terminal")
            if self._style == "json":
                self._console.print(json.dumps(failure))
            elif self._style == "table" and not isinstance(done.outcome, Result):
                self._console.print(self._table.write_failure(failure))
            (message,) = self._aim_advice([outcome.message], spell_choice(task.part, done.number, done.is_alone))
            self._console.warn(say.FROM_PROGRAM(message=say.ABOUT(label=_label_part(task.part), message=message)))
        self.tally.statuses[outcome.exit_status] += 1

    def _save_pictures(self, task: Task, done: TaskResult) -> Result | SudokuLensError:
        self.save_stages(task, done)
        if isinstance(done.overlay, SudokuLensError):
            raise done.overlay
        if not isinstance(done.outcome, Result):
            return done.outcome
        if self._pdf and (done.page or done.step_pages):
            self._pdf.add_pages(done.page, done.step_pages)
            return replace(done.outcome, overlay=str(self._pdf.path))
        if not done.overlay:
            return done.outcome
        suffix, content = done.overlay
        path = self._destinations.name_overlay(task.name, self._position, suffix)
        # An earlier hint's further steps would look like part of this one.
        earlier_steps = self._destinations.list_earlier_steps(path) if done.outcome.command == "hint" else []
        if content is not self._last_overlay:  # The puzzles of a video share theirs.
            write_atomically(content, path)
            self._last_overlay = content
        step_paths = self._destinations.name_steps(path, len(done.steps))
        for step, step_path in zip(done.steps, step_paths, strict=True):
            write_atomically(step, step_path)
        for stale in set(earlier_steps) - set(step_paths):
            remove_overlay(stale)
        return replace(done.outcome, overlay=str(path), step_overlays=tuple(map(str, step_paths)))

    def _print(self, task: Task, result: Result, done: TaskResult, among_others: bool) -> None:
        shares_page = (result.grids or 1) > 1
        label = _label_part(task.part)
        if shares_page or task.part.is_listed:
            label += f", puzzle {result.grid}"
        choice = spell_choice(task.part, result.grid, done.is_alone)
        warnings = []
        if self._style != "report":
            self._export(result, done, among_others)
            warnings = self._list_export_warnings(result)
        elif task.part.is_listed:
            self._console.print(write_one_line(result))
            # The lines on standard output stay a list of puzzles.
            warnings = [*self._list_cautions(result), *_describe_pictures(result)]
        else:
            messages = self._aim_advice(list_messages(result, self._verbose), choice)
            report = write_report(result, [*messages, *_describe_pictures(result)])
            self._console.print(f"== {escape_controls(label)}\n{report}\n" if among_others else report)
        if shares_page and self._options.grid is None and done.is_alone:
            warnings.append(say.ONE_OF_SEVERAL(number=result.grid, count=result.grids))
        for warning in self._aim_advice(warnings, choice):
            self._console.warn(say.ABOUT(label=label, message=warning) if among_others else warning)

    def _aim_advice(self, messages: list[Message], choice: list[Message]) -> list[Message]:
        self._has_advised_option |= any(map(advises_option, messages))
        return [message.add_choice(choice) if choice else message for message in messages]

    def _export(self, result: Result, done: TaskResult, among_others: bool) -> None:
        if self._style == "print":
            assert self._pdf
            self._pdf.add_puzzle(result)
        elif self._style == "candidates":
            self._console.print(write_board(result.board, self._style) + ("\n" if among_others else ""))
        elif self._style == "table":
            assert done.rated
            self._console.print(self._table.write_puzzle(result.to_dict(), done.rated.to_dict()))
        else:
            text = result.export(self._style)
            self._console.print(text + "\n" if among_others and "\n" in text else text)

    def _list_export_warnings(self, result: Result) -> list[Message]:
        if self._style == "json":
            return list(map(quote, result.warnings))
        if self._style == "print":
            # It was solved only to be judged and rated. What is said of it is what `read` says.
            result = replace(result, command="read", solution=None)
        findings = list_findings(result) if result.puzzle != "unique" or result.conflicts else []
        return [*findings, *self._list_cautions(result), *self._list_losses(result)]

    def _list_losses(self, result: Result) -> list[Message]:
        if self._style == "print":
            return [say.BOOKLET_LOSES_DOUBTS()] if result.doubts else []
        return list(map(quote, describe_losses(result.board, self._style, bool(result.doubts))))

    def _list_cautions(self, result: Result) -> list[Message]:
        return [*list_cautions(result, self._verbose), *map(quote, result.warnings)]


def _describe_pictures(result: Result) -> list[Message]:
    messages = []
    if result.overlay:
        messages.append(say.OVERLAY_WRITTEN(path=escape_controls(result.overlay)))
    if steps := list(map(escape_controls, result.step_overlays)):
        messages.append(say.STEPS_WRITTEN(first=steps[0], last=steps[-1]))
    elif result.overlay and not names_pdf(result.overlay) and count_pictures(result) > 1:
        messages.append(say.STEPS_ON_OFFER())
    return messages


def _label_source(part: Part) -> str:
    """Return an input's name. A long typed puzzle or link is cut short, but a file's name never is."""
    label = part.source or ""
    if len(label) >= _MAX_LABEL and not os.path.lexists(label):
        return label[:_CUT_LABEL] + "..."
    return label


def _label_part(part: Part) -> str:
    if part.page > 1 or part.is_in_book:
        return f"{_label_source(part)}, page {part.page}"
    return _label_source(part)
