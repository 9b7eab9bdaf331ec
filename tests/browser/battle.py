"""Eight characters and six retainers, mustered in a running server's database."""

import json
import subprocess
import sys

from tests.browser.harness import ROOT

ARMED = {"chainmail": 1, "shield": 1, "sword": 1, "dagger": 1}
CHARACTERS = {
    "Brida Stonewall": ("human:fighter", {"plate-mail": 1, "shield": 1, "sword": 1, "hand-axe": 1, "oil": 2}),
    "Ketil": ("dwarf:fighter", ARMED),
    "Hob": ("halfling:fighter", {"chainmail": 1, "shield": 1, "short-sword": 1}),
    "Ulf the Tall": ("human:fighter", {"chainmail": 1, "battle-axe": 1}),
    "Brother Odo": ("human:cleric", {"chainmail": 1, "mace": 1, "holy-symbol": 1}),
    "Maelis": ("elf:fighter", {"leather": 1, "sword": 1}),
    "Linnet": ("human:thief", {"leather": 1, "sword": 1, "short-bow": 1, "arrows": 20}),
    "Sabeth": ("human:magic-user", {"dagger": 1}),
}
RETAINERS = ("Wat", "Dunstan", "Piers", "Edda", "Osric", "Mab")


def muster(server):
    """Returns the seat links by role. The player runs Linnet."""
    command = [sys.executable, "manage.py", "shell", "-v0", "-c", f"from {__name__} import fill; fill()"]
    printed = subprocess.run(command, cwd=ROOT, env=server.environment, capture_output=True, check=True).stdout
    return {role: server.url + path for role, path in json.loads(printed).items()}


def fill():
    """Runs in the server's own settings, which the test's process does not have."""
    from django.urls import reverse

    from campaign.people import links
    from rules.dice import GivenDice
    from tests.careers.helpers import employ
    from tests.game import Game

    game = Game(dice=GivenDice([]))
    company = [
        game.character(name, game.player if name == "Linnet" else None, calling=calling, level=5, hp=60, kit=kit)
        for name, (calling, kit) in CHARACTERS.items()
    ]
    for name, employer in zip(RETAINERS, company, strict=False):
        employ(game, name, employer, hp=6, kit={"leather": 1, "spear": 1})
    game.arrange(game.party, abreast=4)
    seats = (game.referee.seat, game.player.seat)
    print(json.dumps({seat.role: reverse("take_seat", args=[links.issue(links.Purpose.SEAT, seat)]) for seat in seats}))
