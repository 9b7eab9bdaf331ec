from playwright.sync_api import expect

from tests.browser.helpers import (
    PHONE,
)


def test_the_odds_follow_what_is_typed_and_come_before_the_roll(server, person):
    page = person(PHONE)
    page.goto(f"{server.url}/rules/roller/")
    dice = page.get_by_role("textbox", name="Dice").first
    dice.fill("2d6+1")
    expect(page.locator("main")).to_contain_text("2d6+1 · average 8")
    expect(dice).to_be_focused()

    page.get_by_label("Real dice").fill("6 5")
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator(".roll")).to_contain_text("= 12")
