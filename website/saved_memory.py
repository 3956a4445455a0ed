"""Cuts a WebAssembly memory down to the pages that static/saved-memory.js has to put back."""

_PAGE = 2**16


def keep_changed_pages(before: bytes, after: bytes) -> tuple[list[int], bytes]:
    """Return the numbers of the pages that differ, and what those hold afterwards. A new page begins as zeros."""
    before = before.ljust(len(after), b"\0")
    pages = [page for page in range(len(after) // _PAGE) if _cut_page(before, page) != _cut_page(after, page)]
    return pages, b"".join(_cut_page(after, page) for page in pages)


def _cut_page(memory: bytes, page: int) -> bytes:
    return memory[page * _PAGE : (page + 1) * _PAGE]
