"""Finding a way over a chart, and what a trip along it will take."""

import heapq
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rules.dungeon import LIGHTS
from rules.errors import RuleError
from rules.time import HOUR
from rules.wilderness import travel
from rules.wilderness.grid import Grid
from rules.wilderness.hexes import LONGEST_LINE, Direction, Hex
from rules.wilderness.terrain import GRASSLAND, ROAD_PACE, Terrain
from rules.wilderness.travel import Going
from rules.wilderness.weather import Weather


def going(grid: Grid, here: Hex, direction: Direction, otherwise: Terrain = GRASSLAND) -> Going:
    return Going(
        grid.terrain_at(here.step(direction)) or otherwise,
        road=bool(grid.read("roads", here) & direction.bit),
        river=bool(grid.read("rivers", here) & direction.bit),
    )


def route_through(chart: Grid, stops: Sequence[Hex], *, carts: bool) -> list[Hex]:
    route = list(stops[:1])
    for start, goal in pairwise(stops):
        if chart.terrain_at(goal) is None:
            raise RuleError(f"Hex {goal} is not on the party's map. A route can cross only hexes that it knows.")
        route += _quickest(chart, start, goal, carts)[1:]
        if len(route) > LONGEST_LINE:
            raise RuleError(f"A route can cross at most {LONGEST_LINE:,} hexes.")
    return route


def _quickest(chart: Grid, start: Hex, goal: Hex, carts: bool) -> list[Hex]:
    came_from: dict[Hex, Hex] = {}
    frontier = [(0.0, 0.0, start, start)]
    while frontier and goal not in came_from:
        _, spent, here, previous = heapq.heappop(frontier)
        if here in came_from:
            continue
        came_from[here] = previous
        for direction, there in zip(Direction, here.neighbours, strict=True):
            if there in came_from or chart.terrain_at(there) is None:
                continue
            if not (way := going(chart, here, direction)).obstacle(carts=carts):
                total = spent + 1 / float(way.pace)
                heapq.heappush(frontier, (total + there.distance(goal) / float(ROAD_PACE), total, there, here))
    if goal not in came_from:
        raise RuleError(f"The party knows no way from {start} to {goal}{' that a cart can take' if carts else ''}.")
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]


def goings(chart: Grid, route: Sequence[Hex]) -> list[Going]:
    return [going(chart, here, here.towards(there)) for here, there in pairwise(route)]


def next_on(route: Sequence[Hex], walked: int, here: Hex) -> int:
    """The place in the route to make for. From off it, that is the furthest along of the nearest hexes."""
    ahead = range(walked, len(route))
    on_it = next((place for place in ahead if route[place] == here), None)
    return min(reversed(ahead), key=lambda place: here.distance(route[place])) if on_it is None else on_it + 1


@dataclass(frozen=True)
class Leg:
    """One way of a trip, in fair weather. `dry_days` is the longest run of days with no water."""

    miles: int
    turns: int
    days: int
    dry_days: int


def leg(way: Sequence[Going], speed: int) -> Leg:
    turn = travel.stride(speed, travel.WILDERNESS_TURN, Weather.FAIR)
    if not turn:
        raise RuleError("Someone who is going carries too much to move.")
    spent = [travel.HEX / step.pace / turn for step in way]
    longest = run = 0 * turn
    for step, turns in zip(way, spent, strict=True):
        run = run + turns if step.terrain.dry and not step.river else 0 * turn
        longest = max(longest, run)
    a_day = travel.DAYS_MARCH // travel.WILDERNESS_TURN
    total = math.ceil(sum(spent))
    return Leg(len(way) * travel.HEX_MILES, total, math.ceil(total / a_day), math.ceil(longest / a_day))


@dataclass(frozen=True)
class Trip:
    out: Leg
    back: Leg | None
    days_there: int
    # Whether the destination itself has no water.
    dry_there: bool

    @property
    def marching_days(self) -> int:
        return self.out.days + (self.back.days if self.back else 0)

    @property
    def rest_days(self) -> int:
        """A day after every six of travel, unless the trip is over by then."""
        return max(self.marching_days - 1, 0) // travel.TRAVEL_DAYS_A_WEEK

    @property
    def days(self) -> int:
        return self.marching_days + self.days_there + self.rest_days

    @property
    def dry_days(self) -> int:
        """The most days for which water must be carried at once."""
        back = self.back.dry_days if self.back else 0
        return self.out.dry_days + self.days_there + back if self.dry_there else max(self.out.dry_days, back)


def hours_of_light(source: str) -> int:
    return LIGHTS[source].burns // HOUR
