"""Shopping, packing and sharing out a heap, on a phone."""

from playwright.sync_api import expect

from tests.browser.harness import open_panel, tap, type_in


def open_thing(page, name, within="body"):
    page.locator(within).get_by_role("link", name=name).first.click()
    page.wait_for_selector("dialog:modal")
