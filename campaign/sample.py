"""The sample campaign. It is made by playing, so its log and its undo are real."""

import random
from typing import Any
from uuid import uuid4

from django.db import transaction

from campaign.engine.perform import Order, perform
from campaign.models import Party, Seat, User
from campaign.people import seats
from rules.dice import Dice, GivenDice, RandomDice
from rules.systems import SystemName

# Chosen because it rolls a party that stands a chance.
SEED = 1
NO_WANDERER = 6

COMPANY = (
    ("Brida Stonewall", "human:fighter"),
    ("Ketil", "dwarf:fighter"),
    ("Brother Odo", "human:cleric"),
    ("Linnet", "human:thief"),
    ("Maelis", "elf:fighter"),
)
THE_PLAYERS_OWN = "Linnet"

AT_THE_DOOR = (
    "The path ends at a door of black oak, sunk into the side of the barrow. Someone has chalked a tally on it, "
    "eleven strokes, and the last is still sharp. Cold air leaks from under the sill and leans on your torch."
)


@transaction.atomic
def build(user: User | None = None) -> tuple[Seat, Seat]:
    """Returns the referee's seat, and an empty one for a player."""
    referee = seats.start_campaign(user, "The Tally Barrow", SystemName.TARGET_NUMBERS.value)
    player = seats.add_seat(referee.campaign, "Sample player", Seat.Role.PLAYER)
    party = Party.objects.get(campaign=referee.campaign)
    seeded = RandomDice(random.Random(SEED))

    def play(seat: Seat, action: str, dice: Dice = seeded, **values: Any) -> None:
        perform(seat, Order(action, str(party.id), uuid4().hex, values), dice)

    play(referee, "rename_party", name="The Lamplighters")
    for name, calling in COMPANY:
        play(player if name == THE_PLAYERS_OWN else referee, "roll_character", calling=calling, name=name)
    play(referee, "set_formation", abreast=2)
    play(referee, "kindle", source="torch", creature="")
    play(referee, "enter_dungeon", GivenDice([NO_WANDERER]), name="The Tally Barrow", level=1)
    play(referee, "describe", text=AT_THE_DOOR)
    return referee, player
