"""Counts what a run gave, and says so at its end."""

from collections import Counter
from collections.abc import Collection
from itertools import groupby

from .. import api

_STATUS_WORDS: dict[int, str] = {
    api.ExitStatus.OK: "fine",
    api.ExitStatus.MISTAKES: "with mistakes",
    api.ExitStatus.USAGE: "not suited to the options",
    api.ExitStatus.UNSURE: "unsure",
    api.ExitStatus.NO_SINGLE_SOLUTION: "without a single solution",
    api.ExitStatus.NO_GRID: "without a grid",
    api.ExitStatus.UNREADABLE: "unreadable",
    api.ExitStatus.CANNOT_FINISH: "not written",
}
_EMPTY, _SOLUTIONS = "without a puzzle", "of solutions"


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
        for kind, pages in ((_EMPTY, book.empty_pages), (_SOLUTIONS, book.solution_pages)):
            if pages:
                self._passed_over[kind] += len(pages)
                named.append(f"{_write_pages(pages)} ({'no puzzle' if kind == _EMPTY else 'solutions'})")
        return f"Passed over {api.join_words(named)}. To read one anyway, use --page N." if named else None

    def write(self) -> str:
        """Return the sentences that end a run."""
        parts = [f"{count} {_STATUS_WORDS[status]}" for status, count in sorted(self.statuses.items())]
        text = f"{api.count_noun(self.statuses.total(), 'result')}: {', '.join(parts) or 'none'}."
        if pages := [f"{api.count_noun(count, 'page')} {kind}" for kind, count in self._passed_over.items()]:
            text += f" Passed over: {api.join_words(pages)}."
        return text


def _write_pages(numbers: Collection[int]) -> str:
    """Return such as "pages 1, 5-9"."""
    spans = []
    for _, pairs in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in pairs)
        spans.append(f"{first}-{rest[-1]}" if rest else str(first))
    return f"{'page' if len(numbers) == 1 else 'pages'} {', '.join(spans)}"
