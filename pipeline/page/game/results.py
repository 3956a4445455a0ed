"""What the public routes reply with: a result as plain data, or its overlay."""

from typing import Any

from ...answers.cautions import list_cautions
from ...answers.findings import list_findings
from ...formats.writers import FORMAT_NAMES, can_write
from ...outputs.saving import write_data_url
from ...outputs.seals import seal
from ...result import Result, choose_overlay_suffix, draw_result, encode_overlay, get_backdrop

_PREVIEW_SIDE = 1400
_BOARD_CELL, _BOARD_MARGIN = 96, 24


def describe_result(result: Result) -> dict[str, Any]:
    """Return the reply to `POST /api/COMMAND`."""
    return {
        "record": result.to_dict(),
        "findings": list_findings(result),
        "cautions": [*list_cautions(result), *result.warnings],
        "formats": {
            name: result.export(name) for name in FORMAT_NAMES if name != "json" and can_write(result.layout, name)
        },
        "photo": _describe_photo(result),
    }


def encode_for_browser(result: Result) -> tuple[bytes, str]:
    """Return the overlay as a file that any browser shows, and its media type."""
    suffix, media_type = (".jpg", "image/jpeg") if choose_overlay_suffix(result) == ".jpg" else (".png", "image/png")
    return seal(encode_overlay(result, suffix), suffix), media_type


def _describe_photo(result: Result) -> dict[str, Any] | None:
    """Return the `photo` of a route's reply: its size and pages, a reduced overlay, and the flattened grid."""
    backdrop = get_backdrop(result)
    if backdrop is None:
        return None
    from ...reading.detection.flattening import flatten

    photo = backdrop.page.load()
    preview = write_data_url(draw_result(result, _PREVIEW_SIDE), photo.profile)
    board = write_data_url(flatten(photo.shown, backdrop.mesh, _BOARD_CELL, _BOARD_MARGIN), photo.profile)
    return {
        "size": photo.size,
        "pages": backdrop.page.count,
        "preview": preview,
        "board": {"picture": board, "cell": _BOARD_CELL, "margin": _BOARD_MARGIN},
    }
