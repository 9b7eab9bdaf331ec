import os
import shutil

from playwright.sync_api import Browser, Playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def launch(playwright: Playwright) -> Browser:
    """The system's Chromium or Chrome if there is one, and otherwise Playwright's own."""
    names = (os.environ.get("TURNKEEPER_BROWSER", ""), "chromium", "chromium-browser", "google-chrome")
    return playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, names)), None), args=QUIET)
