"""Photographs the referee's table beside a player's phone, in the same fight, for the README."""

from base64 import b64encode
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.harness import LAPTOP, PHONE, ROOT, launch, open_page, running_server
from tests.browser.tour import tour

FRAME = """<body style="margin: 0; padding: 20px; display: flex; gap: 20px; align-items: center; background: #3a2f24">
<img style="border-radius: 6px" src="data:image/png;base64,{}">
<img style="border-radius: 18px" src="data:image/png;base64,{}">"""


def photograph(browser, server):
    devices = iter([LAPTOP, LAPTOP, PHONE])  # The tour opens a visitor's page, the referee's, and then a player's.
    pictures = []
    for name, page in tour(server, lambda: open_page(browser, next(devices), [])):
        if name in ("table-fight", "player-fight"):
            page.mouse.move(0, 0)
            page.evaluate("document.activeElement.blur()")
            pictures.append(b64encode(page.screenshot()).decode())
        if len(pictures) == 2:
            break
    return pictures


if __name__ == "__main__":
    with TemporaryDirectory() as data, running_server(data) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        table, phone = photograph(browser, server)
        frame = browser.new_page(viewport={"width": 1786, "height": 808})
        frame.set_content(FRAME.format(table, phone))
        frame.screenshot(path=ROOT / "docs" / "table.png")
