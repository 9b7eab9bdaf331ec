"""A level as plain values, and the line of text in which a referee keys a room."""

import re
from dataclasses import dataclass, replace
from difflib import get_close_matches

from rules.dungeons.layout import BEARINGS, Point
from rules.dungeons.ways import LONGEST, USUAL_LENGTH, WayKind
from rules.errors import RuleError

MOST_ROOMS = 2_000
HIGHEST_NUMBER = 9_999
DEEPEST_LEVEL = 99
LONGEST_NAME = 80


@dataclass(frozen=True)
class RoomPlan:
    """`at` and `size` are in squares. Without `at`, the room is placed beside one that it joins."""

    number: int
    name: str
    description: str = ""
    notes: str = ""
    monsters: str = ""
    treasure: str = ""
    traps: tuple[str, ...] = ()
    is_lit: bool = False
    at: Point | None = None
    size: Point | None = None


@dataclass(frozen=True)
class WayPlan:
    """Its ends are room numbers. With `level`, it ends on that level; with neither that nor `end`, it leads outside."""

    start: int
    end: int | None
    kind: WayKind = WayKind.DOOR
    feet: int = USUAL_LENGTH
    bearing: str = ""
    name: str = ""
    level: int | None = None


@dataclass(frozen=True)
class LevelPlan:
    rooms: tuple[RoomPlan, ...] = ()
    ways: tuple[WayPlan, ...] = ()


_KINDS = {kind.label: kind for kind in WayKind} | {kind.value: kind for kind in WayKind}
_KINDS |= dict.fromkeys(("corridor", "arch", "tunnel"), WayKind.OPEN) | {"stair": WayKind.STAIRS}
_BEARINGS = {
    said: name
    for name in BEARINGS
    for said in (name, name.replace("-", ""), "".join(word[0] for word in name.split("-")))
}
_FEET = r"([0-9]{1,6}) ?(?:'|′|’|ft|feet)"
_WAY = re.compile(
    rf"(?:(?P<before>{'|'.join(_BEARINGS)}) )?(?P<kind>{'|'.join(_KINDS)})(?: (?P<after>{'|'.join(_BEARINGS)}))?"
    r"(?: (?P<going>from|to) (?P<other>.+))?"
)
_END = re.compile(r"(?:level ([0-9]{1,2}))?,? ?(?:room )?([0-9]{1,4})?")
_PARTS = {"monster": "monsters", "treasure": "treasure", "trap": "traps", "note": "notes"}
_PARTS |= {"loot": "treasure", "secret": "notes"}
_TELLS_A_SECRET = re.compile(rf"(?:an? )?(?:(?:{'|'.join(_BEARINGS)}) )?secret door\b")


def read_key(text: str, next_number: int, beside: int | None = None) -> LevelPlan:
    """One room a line: "7. Guardroom; north stuck door 40' from 3; monsters: 4 goblins; A cold hearth."

    A way that names no other room leads from `beside`, or else from the room keyed before it.
    """
    rooms: list[RoomPlan] = []
    ways: list[WayPlan] = []
    for line in filter(str.strip, text.splitlines()):
        room, its_ways = _read_line(
            line, next_number, beside or (rooms[-1].number if rooms else next_number - 1) or None
        )
        rooms.append(room)
        ways += its_ways or ([WayPlan(beside, room.number)] if beside else [])
        next_number = max(next_number, room.number + 1)
    return LevelPlan(tuple(rooms), tuple(ways))


def read_end(text: str) -> tuple[int | None, int | None] | None:
    """The level and room of "12", "level 2" or "level 2, room 5". "Outside" has neither."""
    text = " ".join(text.lower().split())
    if text in ("outside", "out"):
        return None, None
    if not (text and (found := _END.fullmatch(text))):
        return None
    level, number = (int(figure) if figure else None for figure in found.groups())
    if level == 0 or number == 0:
        raise RuleError("Levels and rooms are numbered from 1.")
    return (level, number) if level or number else None


def _read_line(line: str, number: int, beside: int | None) -> tuple[RoomPlan, list[WayPlan]]:
    name, *parts = (" ".join(part.split()) for part in line.split(";"))
    if numbered := re.fullmatch(r"([0-9]{1,9})(?:[.):] ?(.*))?", name):
        number, name = int(numbered[1]), numbered[2] or ""
    said: dict[str, list[str]] = {field: [] for field in (*_PARTS.values(), "description")}
    ways = []
    for part in filter(None, parts):
        heading, colon, rest = part.partition(":")
        if colon and (field := _PARTS.get(heading.lower().removesuffix("s"))):
            said[field].append(rest.strip())
        elif way := _read_way(part, number, beside):
            ways.append(way)
        else:
            _check_fit_to_read_out(part)
            said["description"].append(part)
    room = RoomPlan(
        number,
        name or "Chamber",
        description="; ".join(said["description"]),
        notes=" ".join(said["notes"]),
        monsters=", ".join(said["monsters"]),
        treasure="\n".join(said["treasure"]),
        traps=tuple(said["traps"]),
    )
    return room, ways


def _check_fit_to_read_out(part: str) -> None:
    """Whatever is not understood goes to the players, so a near miss is refused."""
    heading, colon, _ = part.partition(":")
    if colon and (meant := get_close_matches(heading.lower().strip(), _PARTS, n=1, cutoff=0.8)):
        raise RuleError(f"“{heading}:” would be read out to the players. Did you mean “{meant[0]}:”?")
    if _TELLS_A_SECRET.match(part.lower()):
        raise RuleError(
            f"“{part[:60]}” would be read out to the players. "
            "Write it as a way, such as “north secret door 10' to 4”, or after “note:”."
        )


def _read_way(part: str, room: int, beside: int | None) -> WayPlan | None:
    length = re.search(_FEET, part.lower())
    words = re.sub(_FEET, "", part.lower()).replace(",", " ").split()
    found = _WAY.fullmatch(" ".join(words))
    if not found or (other := read_end(found["other"]) if found["other"] else (None, beside)) is None:
        return None
    feet = int(length[1]) if length else USUAL_LENGTH
    if feet > LONGEST:
        raise RuleError(f"A way can be at most {LONGEST:,} feet long.")
    level, number = other
    bearing = _BEARINGS.get(found["before"] or found["after"], "")
    way = WayPlan(room, number, _KINDS[found["kind"]], feet, bearing, level=level)
    return way if found["going"] == "to" or level or number is None else replace(way, start=number, end=room)
