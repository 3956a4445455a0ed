"""Starts Chromium as a phone's owner has it."""

from benchmarks.pictures import QUIET_CHROMIUM
from tests.support import program

PHONE = {"width": 390, "height": 720}


def open_phone(playwright, executable=None, **options):
    """Return a browser with a new profile on disk. Playwright's usual one, in memory, stores photos differently."""
    return playwright.chromium.launch_persistent_context(
        user_data_dir="",
        executable_path=executable or program("chromium"),
        args=[*QUIET_CHROMIUM, "--disable-gpu"],
        viewport=PHONE,
        reduced_motion="reduce",
        **options,
    )
