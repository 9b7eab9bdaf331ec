import os
import shutil

from playwright.sync_api import Browser, Playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def launch(playwright: Playwright, *options: str) -> Browser:
    """The system's Chromium or Chrome if there is one, and otherwise Playwright's own."""
    names = (os.environ.get("TURNKEEPER_BROWSER", ""), "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=program, args=[*QUIET, *options])
