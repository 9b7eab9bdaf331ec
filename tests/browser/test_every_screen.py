import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.harness import LAPTOP, PHONE, open_panel, tap
from tests.browser.tour import tour

OVERFLOW = "() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]"


@pytest.mark.parametrize(("device", "theme"), [(LAPTOP, "light"), (PHONE, "dark")], ids=["laptop-light", "phone-dark"])
def test_no_screen_scrolls_sideways_or_fails_axe(server, person, device, theme):
    faults = []
    for name, page in tour(server, lambda: person(device, color_scheme=theme)):
        if page.evaluate(OVERFLOW)[0] > device["viewport"]["width"]:
            faults.append(f"{name}: scrolls sideways")
        violations = Axe().run(page).response["violations"]
        faults += [f"{name}: {each['id']} at {each['nodes'][0]['target']}" for each in violations]
    assert faults == []


def test_fourteen_fit_on_the_referees_table_with_no_scrolling(referee):
    for _ in range(9):
        open_panel(referee, "Add")
        tap(referee, "Let the dice choose", exact=False)
    assert referee.locator("#company .combatant").count() == 14
    assert referee.evaluate(OVERFLOW) == [1366, 768]
    assert referee.locator("#company").evaluate("list => list.scrollHeight <= list.clientHeight")
