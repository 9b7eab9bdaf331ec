"""Who is met out of doors: a d8 for the kind of creature, a d12 for which, and then how many."""

from dataclasses import dataclass
from functools import cache

from rules.bestiary.monsters import Group, bestiary
from rules.dice import Dice, Expression, parse_amount
from rules.rolls import Amount, Result, pick, roll
from rules.tables.files import rows
from rules.wilderness.terrain import Terrain

GAME = ("small-herd-animal-1-hd", "small-herd-animal-2-hd", "medium-herd-animal", "boar")
GAME_IN_RANGE = Amount("Game in range", Expression.of(1, 4))
# The bestiary counts these by the ship, so this is one small crew.
_CREW = "2d10"


@dataclass(frozen=True)
class Entry:
    """It names another table, or some monsters to pick from. With neither, it is a party of adventurers."""

    name: str
    monsters: tuple[str, ...]


@dataclass(frozen=True)
class Met:
    """With no groups, `name` is a kind of adventuring party that has yet to be rolled."""

    name: str
    groups: tuple[Group, ...]
    results: tuple[Result, ...]


@cache
def tables() -> dict[str, list[Entry]]:
    found: dict[str, list[Entry]] = {}
    for row in rows("wilderness.csv"):
        found.setdefault(row["table"], []).append(Entry(row["name"], tuple(row["monsters"].split())))
    return found


def roll_encounter(dice: Dice, terrain: Terrain) -> Met:
    kind, first = _roll_on(dice, terrain.label, terrain.table)
    entry, second = _roll_on(dice, _title(kind.name).capitalize(), kind.name)
    if not entry.monsters:
        return Met(entry.name, (), (first, second))
    line = bestiary()[pick(dice, f"Which {entry.name}", entry.monsters)]
    number = roll(dice, Amount("Number appearing", parse_amount(line.number_in_lair or _CREW), least=1))
    return Met(entry.name, ((line, number.total),), (first, second, number))


def roll_game(dice: Dice) -> Met:
    line, number = bestiary()[pick(dice, "Which game", GAME)], roll(dice, GAME_IN_RANGE)
    return Met(line.name, ((line, number.total),), (number,))


def _roll_on(dice: Dice, label: str, table: str) -> tuple[Entry, Result]:
    entries = tables()[table]
    names = [_title(entry.name) if entry.name in tables() else entry.name for entry in entries]
    result = roll(dice, Amount(f"{label} table", Expression.of(1, len(entries)), reading=lambda face: names[face - 1]))
    return entries[result.total - 1], result


def _title(table: str) -> str:
    return table.partition("-")[2]
