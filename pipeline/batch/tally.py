"""Counts what a run gave, and says so at its end."""

from collections import Counter
from collections.abc import Collection

from ..errors import ExitStatus
from ..sources.books import Book
from ..text import runs as say
from ..text.message import Message, Template

_STATUS_COUNTS: dict[int, Template] = {
    ExitStatus.OK: say.COUNT_OK,
    ExitStatus.MISTAKES: say.COUNT_MISTAKES,
    ExitStatus.USAGE: say.COUNT_USAGE,
    ExitStatus.UNSURE: say.COUNT_UNSURE,
    ExitStatus.NO_SINGLE_SOLUTION: say.COUNT_NO_SINGLE_SOLUTION,
    ExitStatus.NO_GRID: say.COUNT_NO_GRID,
    ExitStatus.UNREADABLE: say.COUNT_UNREADABLE,
    ExitStatus.CANNOT_FINISH: say.COUNT_CANNOT_FINISH,
}


class Tally:
    """The results of a run by their exit status, and the pages that it passed over."""

    def __init__(self) -> None:
        self.statuses: Counter[int] = Counter()
        self._passed_over: Counter[Template] = Counter()

    @property
    def is_worth_telling(self) -> bool:
        """Whether it says more than a single result does."""
        return self.statuses.total() > 1 or self._passed_over.total() > 0

    def count_book(self, book: Book) -> Message | None:
        """Count the pages of a book that were passed over, and return a sentence that names them."""
        named = []
        if book.empty_pages:
            self._passed_over[say.EMPTY_PAGE_COUNT] += len(book.empty_pages)
            named.append(say.EMPTY_PAGES(pages=_write_pages(book.empty_pages)))
        if book.solution_pages:
            self._passed_over[say.SOLUTION_PAGE_COUNT] += len(book.solution_pages)
            named.append(say.SOLUTION_PAGES(pages=_write_pages(book.solution_pages)))
        return say.PAGES_PASSED_OVER(pages=named) if named else None

    def describe(self) -> Message:
        """Return the sentences that end a run."""
        parts = [_STATUS_COUNTS[status](count=count) for status, count in sorted(self.statuses.items())]
        results = say.RESULTS(count=self.statuses.total(), parts=", ".join(parts) or "none")
        pages = [template(count=count) for template, count in self._passed_over.items()]
        return say.RESULTS_AND_PAGES(results=results, pages=pages) if pages else results


def _write_pages(numbers: Collection[int]) -> str:
    """Return a phrase such as "pages 1, 5-9"."""
    firsts = sorted(number for number in numbers if number - 1 not in numbers)
    lasts = sorted(number for number in numbers if number + 1 not in numbers)
    spans = [str(first) if first == last else f"{first}-{last}" for first, last in zip(firsts, lasts, strict=True)]
    return f"{'page' if len(numbers) == 1 else 'pages'} {', '.join(spans)}"
