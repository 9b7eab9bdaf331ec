"""Walks through every kind of screen, and yields each with its name."""

from tests.browser.harness import open_panel, send, set_wandering_chance, take_seat, tap, throw, type_in


def tour(server, new_page):
    yield from _before_play(server, new_page())
    links = server.demo()
    referee = new_page()
    referee.goto(links["referee"])
    yield "seat-link", referee
    take_seat(referee, links["referee"])
    player = take_seat(new_page(), links["player"])
    yield from _exploring(referee, player)
    yield from _fighting(referee, player)
    yield from _other_pages(referee, new_page())


def _before_play(server, page):
    public = {"welcome": "", "sign-in": "sign-in/", "rules": "rules/", "roller": "rules/roller/", "not-found": "no/"}
    for name, path in public.items():
        page.goto(f"{server.url}/{path}")
        yield name, page


def _exploring(referee, player):
    set_wandering_chance(referee, 0)
    tap(referee, "Next turn")
    type_in(referee, "A timer's name and length", "The ceiling lowers 4 turns")
    tap(referee, "Listen")
    player.get_by_label("What you do or ask").fill("Is the chalk still wet?")
    tap(player, "Ask")
    open_panel(referee, "Call for a roll")
    referee.get_by_label("Which roll").select_option("save:death")
    referee.locator("dialog").get_by_text("Advantages and hindrances").click()
    yield "panel-call", referee
    tap(referee, "Ask them to roll")
    yield "table-dungeon", referee
    player.wait_for_selector(".called")
    yield "player-now", player
    for tab in ("sheet", "party", "log"):
        player.goto(f"{player.url.partition('?')[0]}?tab={tab}")
        yield f"player-{tab}", player
    player.goto(player.url.partition("?")[0])
    tap(referee, "Roll for them")
    for name, link in {
        "time": "Pass time",
        "level": "Level",
        "recruit": "Add",
        "encounter": "Start an encounter",
    }.items():
        open_panel(referee, link)
        yield f"panel-{name}", referee
        _close_panel(referee)
    referee.locator("#company .who").first.click()
    referee.wait_for_selector("dialog:modal")
    yield "panel-creature", referee
    _close_panel(referee)


def _fighting(referee, player):
    open_panel(referee, "Start an encounter")
    type_in(referee, "What they meet", "6 goblins")
    yield "table-encounter", referee
    tap(referee, "Real dice")
    tap(referee, "Roll surprise and distance")
    yield "real-dice", referee
    throw(referee, 15, 3, 1, 1)
    tap(referee, "Reveal and roll initiative")
    throw(referee, 15, 2)
    tap(referee, "Real dice")
    yield "table-response", referee
    tap(referee, "Fight")
    tap(referee, "Close in")
    tap(referee, "Melee")
    send(referee, referee.locator("#targets button").first.click)
    type_in(referee, "Damage or heal Goblin 6", "8")
    type_in(referee, "Damage or heal Ketil", "3")
    yield "table-fight", referee
    type_in(referee, "Damage or heal Ketil", "lots")
    yield "refusal", referee
    player.wait_for_selector("#board")
    yield "player-fight", player
    open_panel(referee, "In melee")
    yield "panel-sides", referee
    _close_panel(referee)


def _other_pages(referee, newcomer):
    base = referee.url.partition("?")[0]
    for name in ("log", "settings", "delete", "party"):
        referee.goto(f"{base}{name}/")
        yield name, referee
    referee.get_by_role("link", name="Brother Odo").click()
    referee.wait_for_selector(".sheet-page")
    yield "sheet", referee
    referee.goto(f"{base}people/")
    yield "people", referee
    newcomer.goto(referee.get_by_label("The link").input_value())
    yield "join", newcomer
    newcomer.get_by_label("Your name").fill("Ἀλεξάνδρα of the Very Long and Winding Name")
    newcomer.get_by_role("button", name="Join the game").click()
    newcomer.wait_for_selector("#screen")
    yield "first-character", newcomer


def _close_panel(page):
    page.get_by_role("link", name="Close").click()
    page.wait_for_selector("dialog", state="detached")
