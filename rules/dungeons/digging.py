"""Digs a level at random: connected, with loops, and flat enough that no way crosses another."""

import random
from itertools import pairwise

from rules.dungeons.dressing import ROOMS, TOUCHES
from rules.dungeons.layout import BEARINGS, PITCH, Point
from rules.dungeons.plans import MOST_ROOMS, LevelPlan, RoomPlan, WayPlan
from rules.dungeons.ways import WayKind
from rules.errors import RuleError

FEWEST_ROOMS = 4
ROOMS_TO_A_LOOP = 4
# New rooms mostly open off the latest few, which makes wings and not a blob.
LATEST = 6

_STEPS = {step: bearing for bearing, step in BEARINGS.items() if 0 in step}
_FIRST_LOOP = ((0, 0), (0, -1), (1, -1), (1, 0))
# Only a way that closes a loop is ever locked, secret or one-way, so no room hangs on one roll.
_NEEDED_WAYS = (WayKind.OPEN, WayKind.OPEN, WayKind.DOOR, WayKind.DOOR, WayKind.STUCK)
_SPARE_WAYS = (WayKind.OPEN, WayKind.DOOR, WayKind.LOCKED, WayKind.SECRET, WayKind.SECRET, WayKind.ONE_WAY)


def dig(chance: random.Random, size: int) -> LevelPlan:
    """Room 1 is the way in, and has nothing to its south."""
    if not FEWEST_ROOMS <= size <= MOST_ROOMS:
        raise RuleError(f"A generated level has {FEWEST_ROOMS} to {MOST_ROOMS:,} rooms, not {size:,}.")
    numbers = {cell: number for number, cell in enumerate(_FIRST_LOOP, start=1)}
    needed = list(pairwise(_FIRST_LOOP))
    growing = list(_FIRST_LOOP)
    while len(numbers) < size:
        cell = chance.choice(growing[-LATEST:] if chance.random() < 0.6 else growing)
        if free := [each for each in _around(cell) if each not in numbers and each[1] <= 0]:
            new = chance.choice(free)
            numbers[new] = len(numbers) + 1
            growing.append(new)
            needed.append((cell, new))
        else:
            growing.remove(cell)
    joined = set(needed)
    spare = [(a, b) for a in numbers for b in _around(a) if numbers.get(b, 0) > numbers[a] and (a, b) not in joined]
    loops = chance.sample(spare, min(len(spare), size // ROOMS_TO_A_LOOP))

    def way(start: Point, end: Point, kinds: tuple[WayKind, ...]) -> WayPlan:
        bearing = _STEPS[end[0] - start[0], end[1] - start[1]]
        return WayPlan(numbers[start], numbers[end], chance.choice(kinds), 10 * chance.randint(2, 8), bearing)

    ways = [way(*pair, _NEEDED_WAYS) for pair in needed] + [way(*pair, _SPARE_WAYS) for pair in loops]
    names = chance.sample(list(ROOMS), len(ROOMS))
    rooms = (_room(chance, number, names[number % len(names)], cell) for cell, number in numbers.items())
    return LevelPlan(tuple(rooms), tuple(ways))


def _around(cell: Point) -> list[Point]:
    return [(cell[0] + across, cell[1] + down) for across, down in _STEPS]


def _room(chance: random.Random, number: int, name: str, cell: Point) -> RoomPlan:
    description = f"{ROOMS[name]} {chance.choice(TOUCHES)}"
    return RoomPlan(number, name, description, at=(cell[0] * PITCH[0], cell[1] * PITCH[1]))
