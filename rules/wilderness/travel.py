"""Marching and the day's needs. Distances are in feet, in which a whole turn's march comes out exact."""

import math
from dataclasses import dataclass
from fractions import Fraction

from rules.names import Name
from rules.things import load
from rules.time import DAY, DAYLIGHT, HOUR
from rules.wilderness.terrain import ROAD_PACE, Terrain
from rules.wilderness.weather import Weather

WILDERNESS_TURN = 4 * HOUR
TURNS_A_DAY = DAY // WILDERNESS_TURN
MILE = 5280
HEX_MILES = 6
HEX = HEX_MILES * MILE

DAYS_MARCH = DAYLIGHT
LONGEST_MARCH = DAYS_MARCH * 3 // 2
TRAVEL_DAYS_A_WEEK = 6
# A day is rest with no more toil than the first, and sleepless with more than the second.
RESTFUL_TOIL = HOUR
SLEEPLESS_TOIL = DAY - WILDERNESS_TURN
STARVING_FROM_DAY = 3
RATIONS_A_HIT_DIE = 4

# In the order that they are eaten: fresh food first.
RATIONS = (FRESH_RATION, IRON_RATION) = ("standard-ration", "iron-ration")
WATERSKIN = "waterskin"


class Activity(Name):
    MARCH = "march"
    SEARCH = "search"
    FORAGE = "forage"
    HUNT = "hunt"
    BEARINGS = "bearings"
    REST = "rest"
    CAMP = "camp"

    @property
    def is_rest(self) -> bool:
        return self in (Activity.REST, Activity.CAMP)

    def ends(self, start: int) -> int:
        """A camp lasts until dawn and a hunt until dusk. Anything else takes what is left of the turn."""
        if self is Activity.CAMP:
            return next_dawn(start)
        dusk = next_dawn(start) - DAY + DAYLIGHT
        return max(dusk, end_of_turn(start)) if self is Activity.HUNT else end_of_turn(start)


def end_of_turn(moment: int) -> int:
    return moment - moment % WILDERNESS_TURN + WILDERNESS_TURN


def turn_of_day(moment: int) -> int:
    return moment % DAY // WILDERNESS_TURN + 1


def next_dawn(moment: int) -> int:
    return moment - moment % DAY + DAY


@dataclass(frozen=True)
class Going:
    """The way into a hex."""

    terrain: Terrain
    road: bool = False
    river: bool = False

    @property
    def pace(self) -> Fraction:
        return ROAD_PACE if self.road else self.terrain.pace

    @property
    def lost_in_six(self) -> int:
        return 0 if self.road or self.river else self.terrain.lost

    def obstacle(self, *, carts: bool) -> str:
        """Why it cannot be taken, if it cannot."""
        name = self.terrain.label.lower()
        if self.terrain.bars_walkers and not self.road:
            return f"The {name} bars the way."
        if carts and self.terrain.bars_carts and not self.road:
            return f"A cart cannot enter {name} without a road."
        return ""


def stride(speed: int, rounds: int, weather: Weather) -> Fraction:
    """The feet that this much marching would cover on open ground."""
    return Fraction(load.miles_a_day(speed) * MILE * rounds, DAYS_MARCH) * weather.pace


def marching_time(start: int, marched: int) -> int:
    """What is left of the turn, as far as a forced march allows. Past that, the referee has overruled the limit."""
    left = end_of_turn(start) - start
    return min(left, LONGEST_MARCH - marched) if marched < LONGEST_MARCH else left


class March:
    """Spends a stride on one hex after another. `carried` is the distance already made toward the next."""

    def __init__(self, stride: Fraction, carried: int) -> None:
        self.stride = stride
        self.carried = carried
        self.covered = Fraction()

    def enters(self, going: Going) -> bool:
        wanted = HEX - self.carried
        made = min(self.stride * going.pace, Fraction(wanted))
        self.stride -= made / going.pace
        self.covered += made
        self.carried = 0 if made == wanted else self.carried + math.floor(made)
        return made == wanted

    def halts(self) -> None:
        """Stops in a hex with miles to spare. They carry on, though never so many as to give a hex for nothing."""
        self.carried = min(math.floor(self.stride), HEX - MILE)


def miles(feet: Fraction | int) -> str:
    figure = f"{round(feet / MILE * 10) / 10:g}"
    return f"{figure} mile{'' if figure == '1' else 's'}"


def torches(count: int) -> str:
    return "1 torch" if count == 1 else f"{count:,} torches"
