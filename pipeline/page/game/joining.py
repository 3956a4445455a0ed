"""Recognises a puzzle that the page has stored, and lets a later reading of it continue that one."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from ...answers.answer import Place
from ...answers.findings import list_findings
from ...errors import SudokuLensError
from ...formats.record import parse_record
from ...reading.options import ScanOptions
from ...reading.since.earlier import Earlier
from ...scan import Scan, continue_scan, find_earlier, recall, scan_typed
from ...text import findings


def find_stored(scan: Scan, records: Sequence[Mapping[str, Any]]) -> int | None:
    """Return the index of the first record that is of a Scan's puzzle. One that cannot be opened is passed over."""
    for index, record in enumerate(records):
        with suppress(SudokuLensError):
            if find_earlier(scan, [_recall_record(record)]):
                return index
    return None


def continue_records(scan: Scan, records: Sequence[Mapping[str, Any]]) -> Scan:
    """Return a Scan decoded again in the light of its earlier record. If none is its own, raise OtherPuzzleError."""
    return continue_scan(scan, list(map(_recall_record, records)))


def describe_join(scan: Scan) -> dict[str, Any]:
    """Return the record of a Scan that continues an earlier one, with the sentence on what has changed."""
    read = scan.read()
    (changes,) = (each for each in list_findings(read) if each.kind == findings.SINCE)
    return {"record": read.to_dict(), "changes": changes.word("page")}


def _recall_record(record: Mapping[str, Any]) -> Earlier:
    return recall(scan_typed(parse_record(record), Place(), ScanOptions()))
