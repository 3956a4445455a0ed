"""Counts what a run gave, and says so at its end."""

from collections import Counter
from collections.abc import Collection

from .. import api

_STATUS_WORDS: dict[int, str] = {
    api.ExitStatus.OK: "fine",
    api.ExitStatus.MISTAKES: "with mistakes",
    api.ExitStatus.USAGE: "not suited to the options",
    api.ExitStatus.UNSURE: "unsure",
    api.ExitStatus.NO_SINGLE_SOLUTION: "without a single solution",
    api.ExitStatus.NO_GRID: "without a grid or with unknown rules",
    api.ExitStatus.UNREADABLE: "unreadable",
    api.ExitStatus.CANNOT_FINISH: "not written",
}


class Tally:
    """The results of a run by their exit status, and the pages that it passed over."""

    def __init__(self) -> None:
        self.statuses: Counter[int] = Counter()
        self._passed_over: Counter[str] = Counter()

    @property
    def is_worth_telling(self) -> bool:
        """Whether it says more than a single result does."""
        return self.statuses.total() > 1 or self._passed_over.total() > 0

    def count_book(self, book: api.Book) -> str | None:
        """Count the pages of a book that were passed over, and return a sentence that names them."""
        named = []
        if book.empty_pages:
            self._passed_over["without a puzzle"] += len(book.empty_pages)
            named.append(f"{_write_pages(book.empty_pages)} (no puzzle)")
        if book.solution_pages:
            self._passed_over["of solutions"] += len(book.solution_pages)
            named.append(f"{_write_pages(book.solution_pages)} (solutions)")
        return f"Passed over {api.join_words(named)}. To read one anyway, use --page N." if named else None

    def write(self) -> str:
        """Return the sentences that end a run."""
        parts = [f"{count} {_STATUS_WORDS[status]}" for status, count in sorted(self.statuses.items())]
        text = f"{api.count_noun(self.statuses.total(), 'result')}: {', '.join(parts) or 'none'}."
        if pages := [f"{api.count_noun(count, 'page')} {kind}" for kind, count in self._passed_over.items()]:
            text += f" Passed over: {api.join_words(pages)}."
        return text


def _write_pages(numbers: Collection[int]) -> str:
    """Return a phrase such as "pages 1, 5-9"."""
    firsts = sorted(number for number in numbers if number - 1 not in numbers)
    lasts = sorted(number for number in numbers if number + 1 not in numbers)
    spans = [str(first) if first == last else f"{first}-{last}" for first, last in zip(firsts, lasts, strict=True)]
    return f"{'page' if len(numbers) == 1 else 'pages'} {', '.join(spans)}"
