"""The referee's checks in each turn, which are a d20 in both dice systems, and what the party may attempt."""

import re

from rules.dice import Chance
from rules.errors import RuleError
from rules.rolls import D6, D20, Amount, Check, Modifier, modifiers
from rules.wilderness.weather import Weather

# For terrain whose daily chance in B/X is 1, 2 and 3 in 6.
Targets = tuple[int, ...]
NEVER = 21
LEFT, RIGHT = -1, 1

BEARINGS = Chance(3, 6)
SEARCH = Chance(3, 6)
FORAGE = Chance(1, 6)
HUNT = Chance(1, 6)

VEER = Amount("Veering", D6, reading=lambda face: side_name(veer(face)))
FORAGED = Amount("People fed", D6)


def parse_targets(text: str) -> Targets:
    words = text.replace(",", " ").split()
    if len(words) != 3 or not all(re.fullmatch("[0-9]{1,2}", word) and 1 <= int(word) <= NEVER for word in words):
        raise RuleError(f"Give three targets from 1 to {NEVER}, such as “20 19 18”. {NEVER} is never.")
    return tuple(map(int, words))


def losing_direction(targets: Targets, in_six: int, weather: Weather) -> Check | None:
    """It succeeds when the party strays. None where no check is made."""
    if not in_six or targets[in_six - 1] == NEVER:
        return None
    applied = modifiers(Modifier(weather.value, weather.misleads))
    return Check("Losing direction", D20, targets[in_six - 1], applied, outcomes=("lost", "on course"))


def encounter(targets: Targets, in_six: int) -> Check | None:
    if targets[in_six - 1] == NEVER:
        return None
    return Check("Encounter", D20, targets[in_six - 1], outcomes=("something comes", "all quiet"))


def veer(face: int) -> int:
    return LEFT if face <= 3 else RIGHT


def side_name(sides: int) -> str:
    return "left" if sides == LEFT else "right"
