"""Game time: a count of ten-second rounds since 06:00 on the campaign's first day."""

import re

from rules.errors import RuleError
from rules.wording import counted

ROUND = 1
MINUTE = 6
TURN = 60
HOUR = 6 * TURN
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY
NIGHTS_SLEEP = 8 * HOUR
LONGEST_ADVANCE = 100 * YEAR
DAWN_HOUR = 6
DAYLIGHT = 12 * HOUR

UNITS = {"round": ROUND, "minute": MINUTE, "turn": TURN, "hour": HOUR, "day": DAY, "week": WEEK, "year": YEAR}
_SHORT_UNITS = {"r": "round", "min": "minute", "t": "turn", "h": "hour", "hr": "hour", "w": "week", "d": "day"}
_LENGTH = re.compile(r"(-?[0-9][0-9,]{0,15}) ?([a-z]*?)s?")
_NAMED_LENGTH = re.compile(r"(.*?)[\s,:]+(?:for )?(-?[0-9][0-9,]* ?[A-Za-z]*)")


def day(moment: int) -> int:
    """A day runs from dawn to dawn."""
    return moment // DAY + 1


def time_of_day(moment: int) -> str:
    minutes = (moment + DAWN_HOUR * HOUR) % DAY // MINUTE
    return f"{minutes // 60:02}:{minutes % 60:02}"


def stamp(moment: int) -> str:
    return f"Day {day(moment)}, {time_of_day(moment)}"


def is_daylight(moment: int) -> bool:
    return moment % DAY < DAYLIGHT


def start_of_turn(moment: int) -> int:
    return moment - moment % TURN


def end_of_turn(moment: int) -> int:
    return start_of_turn(moment) + TURN


def length(rounds: int) -> str:
    """A span in the largest unit that measures it exactly. Anything up to two hours reads in turns."""
    if rounds == 0:
        return "no time"
    unit = next(unit for unit in ("day", "hour", "turn", "round") if rounds % UNITS[unit] == 0)
    if unit == "hour" and rounds <= 2 * HOUR:
        unit = "turn"
    return counted(rounds // UNITS[unit], unit)


def remaining(rounds: int) -> str:
    """Time left, rounded up to a unit that suits its size."""
    unit = "round" if rounds < TURN else "turn" if rounds <= 6 * HOUR else "hour" if rounds <= 2 * DAY else "day"
    return counted(-(-rounds // UNITS[unit]), unit)


def parse_length(text: str) -> int:
    """Rounds in "3 turns", "4 hours" or "2 days". A bare number counts turns."""
    found = _LENGTH.fullmatch(" ".join(text.lower().split()))
    unit = _SHORT_UNITS.get(found[2], found[2] or "turn") if found else ""
    if not found or unit not in UNITS or not re.fullmatch(r"-?[0-9]+|-?[0-9]{1,3}(,[0-9]{3})+", found[1]):
        raise RuleError(f"“{text}” is not a length of time. Give a whole number of rounds, turns, hours or days.")
    rounds = int(found[1].replace(",", "")) * UNITS[unit]
    if rounds <= 0:
        raise RuleError("A length of time must be more than nothing. To go back, use Undo.")
    if rounds > LONGEST_ADVANCE:
        raise RuleError("A length of time can be at most 100 years.")
    return rounds


def parse_named_length(text: str) -> tuple[str, int]:
    """A name and its rounds, from "Bless 6 turns"."""
    found = _NAMED_LENGTH.fullmatch(" ".join(text.split()))
    if not found or not found[1]:
        raise RuleError("Give a name and then a length of time, such as “Bless 6 turns”.")
    return found[1], parse_length(found[2])
