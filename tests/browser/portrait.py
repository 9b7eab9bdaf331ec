"""Photographs the referee's table beside a player's phone, in the same fight, for the README."""

from base64 import b64encode
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.harness import LAPTOP, PHONE, ROOT, launch, open_page, running_server
from tests.browser.tour import tour

FRAME = """<body style="margin: 0; padding: 20px; display: flex; gap: 20px; align-items: center; background: #3a2f24">
<img style="border-radius: 6px" src="data:image/png;base64,{}">
<img style="border-radius: 18px" src="data:image/png;base64,{}">"""


def photograph(browser, server, device, screen):
    pages = tour(server, lambda: open_page(browser, device, []))
    page = next(page for name, page in pages if name == screen)
    page.mouse.move(0, 0)
    return b64encode(page.screenshot(caret="hide")).decode()


if __name__ == "__main__":
    with TemporaryDirectory() as data, running_server(data) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        table = photograph(browser, server, LAPTOP, "table-fight")
        phone = photograph(browser, server, PHONE, "player-fight")
        frame = browser.new_page(viewport={"width": 1786, "height": 808})
        frame.set_content(FRAME.format(table, phone))
        frame.screenshot(path=ROOT / "docs" / "table.png")
