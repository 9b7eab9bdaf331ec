"""The taps by which a character claims land, builds a tower on it, and collects its tax."""

from playwright.sync_api import expect

from tests.browser.harness import open_panel, tap, type_in


def order_a_tower(referee, player, base, where="0505"):
    """The player's fighter needs 15,000 gp for it, and 750 gp a month for its engineer. It then awaits a ruling."""
    player.goto(f"{base}domains/")
    player.get_by_label("Its name").fill("Fordwatch")
    type_in(player, "Where", where)
    player.get_by_role("link", name="Open Fordwatch").click()
    player.get_by_label("Add a part").select_option("Small tower")
    tap(player, "Add to the plan")
    expect(player.locator("#quote")).to_contain_text("15,000 gp, and takes 30 days (5 downtime turns)")
    tap(player, "Hire 1 engineer", exact=False)

    referee.goto(player.url)
    tap(referee, "It is cleared")
    open_panel(referee, "Settlers, tax and terms")
    type_in(referee, "Settlers", "120")
    expect(player.locator("#figures")).to_contain_text("1,200 gp")
    tap(player, "Build this plan")
    expect(player.locator("#works")).to_contain_text("Awaits a ruling")


def see_the_tower_and_its_tax(player, base):
    """For once it is agreed to, and five weeks have passed."""
    player.goto(f"{base}domains/")
    player.get_by_role("link", name="Open Fordwatch").click()
    expect(player.get_by_role("table", name="Standing")).to_contain_text("Small tower")
    expect(player.locator("#ledger")).to_contain_text("Tax for")
    expect(player.locator("#ledger")).to_contain_text("Building: small tower")
