"""What a load does to speed. Weights are in coins, and speeds in feet a turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.equipment import Gear
from rules.errors import RuleError
from rules.names import Name
from rules.tables.bands import Bands

SPEED_BY_LOAD = Bands("A load", (0, 400, 120), (401, 600, 90), (601, 800, 60), (801, 1600, 30), (1601, 1601, 0))
FULL_SPEED = 120
SUNDRY_GEAR_WEIGHT = 80
SPEED_BY_ARMOUR = {"light": 90, "heavy": 60}


class Encumbrance(Name):
    DETAILED = "detailed"
    BASIC = "basic"
    OFF = "off"


@dataclass(frozen=True)
class Carried:
    gear: Gear
    quantity: int = 1
    in_use: bool = False


def movement_rate(coins_carried: int) -> int:
    if coins_carried < 0:
        raise RuleError(f"A load cannot weigh less than nothing, and {coins_carried} does.")
    return SPEED_BY_LOAD.capped(coins_carried)


def weight(things: Sequence[Carried], encumbrance: Encumbrance) -> int:
    """The part of a load that counts under this way of reckoning."""
    if encumbrance is not Encumbrance.DETAILED:
        return sum(thing.gear.weight * thing.quantity for thing in things if thing.gear.category == "coin")
    sundries = SUNDRY_GEAR_WEIGHT if any(thing.gear.category == "gear" for thing in things) else 0
    return sundries + sum(thing.gear.weight * thing.quantity for thing in things)


def speed(things: Sequence[Carried], encumbrance: Encumbrance) -> int:
    if encumbrance is Encumbrance.OFF:
        return FULL_SPEED
    by_weight = movement_rate(weight(things, encumbrance))
    if encumbrance is Encumbrance.DETAILED or by_weight == 0:
        return by_weight
    worn = [thing.gear for thing in things if thing.in_use]
    limits = [SPEED_BY_ARMOUR.get(quality, FULL_SPEED) for gear in worn for quality in gear.qualities]
    return min(limits, default=FULL_SPEED)


def per_round(feet_a_turn: int) -> int:
    return feet_a_turn // 3


def miles_a_day(feet_a_turn: int) -> int:
    return feet_a_turn // 5
