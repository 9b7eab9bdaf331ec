"""The dungeon's figures: light, rest and wandering monsters."""

from dataclasses import dataclass
from functools import cache

from rules.bestiary.monsters import StatLine, bestiary
from rules.dice import Chance, Dice, Expression, parse_amount
from rules.rolls import D20, MEETS, Amount, Check, Result, pick, roll
from rules.tables.bands import Bands
from rules.tables.files import rows
from rules.time import DAY, TURN

REST_DUE_AFTER = 5 * TURN
WEARY_AFTER = 6 * TURN
DISTANCE = parse_amount("2d6x10")

TABLE_BY_LEVEL = Bands(
    "A dungeon level", (1, 1, "1"), (2, 2, "2"), (3, 3, "3"), (4, 5, "4-5"), (6, 7, "6-7"), (8, 8, "8+")
)


@dataclass(frozen=True)
class LightSource:
    label: str
    burns: int
    uses_up: str
    needs: str | None = None


LIGHTS = {
    "torch": LightSource("Torch", 6 * TURN, uses_up="torch"),
    "lantern": LightSource("Lantern", 24 * TURN, uses_up="oil", needs="lantern"),
}
LIGHT_IS_LOW_AT = TURN


@dataclass(frozen=True)
class Wanderer:
    name: str
    number: Expression
    monsters: tuple[str, ...]


@dataclass(frozen=True)
class Meeting:
    """Adventurers have no one stat line. `party` names their kind, and they are rolled one by one."""

    monster: StatLine | None
    count: int
    results: tuple[Result, ...]
    party: str = ""


@cache
def wandering_tables() -> dict[str, list[Wanderer]]:
    tables: dict[str, list[Wanderer]] = {}
    for row in rows("wandering.csv"):
        monsters = tuple(row["monsters"].split())
        tables.setdefault(row["table"], []).append(Wanderer(row["name"], parse_amount(row["number"]), monsters))
    return tables


def wandering_check(in_six: int) -> Check:
    return Check.of_chance("Wandering monsters", Chance(in_six, 6), MEETS)


def roll_wanderer(dice: Dice, table: str) -> Meeting:
    entries = wandering_tables()[table]
    which = roll(dice, Amount(f"Level {table} table", D20, reading=lambda face: entries[face - 1].name))
    entry = entries[which.total - 1]
    if not entry.monsters:
        return Meeting(None, 0, (which,), entry.name)
    monster = bestiary()[pick(dice, f"Which {entry.name}", entry.monsters)]
    number = roll(dice, Amount("Number appearing", entry.number, least=1))
    return Meeting(monster, number.total, (which, number))


def natural_healing(label: str, rested: int, wounds: int) -> Amount | None:
    """1d3 for each whole day of rest. No more dice are rolled than could be needed."""
    days = min(rested // DAY, wounds)
    return Amount(label, Expression.of(days, 3)) if days else None
