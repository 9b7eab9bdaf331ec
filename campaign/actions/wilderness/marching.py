"""One turn's march, hex by hex."""

from fractions import Fraction

from campaign.actions.bestiary.treasure import leave_spoils
from campaign.actions.things.items import leave_ground
from campaign.actions.wilderness import days, fog, sights, tasks
from campaign.actions.wilderness.story import Story
from campaign.derived.wilderness import course, land
from campaign.engine.act import Act
from campaign.models.wilderness import Journey, as_hexes
from rules import time
from rules.wilderness import travel
from rules.wilderness.grid import Way
from rules.wilderness.hexes import Direction, Hex, sides_of
from rules.wilderness.travel import Going, March
from rules.wilderness.weather import Weather


def march(act: Act, journey: Journey, way: Going, story: Story, *, by_route: bool) -> None:
    """`way` is the first step. What was last described is left behind."""
    table = act.table
    rounds = travel.marching_time(table.now, journey.marched)
    stride = travel.stride(course.speed(table), rounds, Weather(journey.weather))
    if journey.believed is None:
        story.told.append(_on_paper(journey, stride, way))
    else:
        regardless = bool(course.obstacle(table, way))
        story.told.append(_Marcher(act, journey, stride, by_route=by_route, regardless=regardless).go())
    story.told.append(leave_ground(act))
    leave_spoils(act, [])
    table.party.change(scene="")
    if journey.marched <= travel.DAYS_MARCH < journey.marched + rounds:
        story.told.append("This is a forced march, so tomorrow must be a day of rest.")
    journey.marched += rounds
    if journey.travel_days >= travel.TRAVEL_DAYS_A_WEEK:
        days.wear_out(act)
    if journey.foraging and not journey.has_foraged and time.is_daylight(table.now):
        tasks.forage(act, journey, story)


def _on_paper(journey: Journey, stride: Fraction, way: Going) -> str:
    march, hexes = March(stride, journey.carried), 0
    while march.enters(way):
        hexes += 1
    journey.carried = march.carried
    by = " by road" if way.road else " along the river" if way.river else ""
    reached = {0: "still in the same hex", 1: "1 hex"}.get(hexes, f"{hexes} hexes")
    heading = f" {journey.heading}" if journey.heading else ""
    return (
        f"The party marches {travel.miles(march.covered)}{heading}{by}, through {way.terrain.label.lower()}: {reached}."
    )


class _Marcher:
    """Steers by what the party believes, and walks on what is really there."""

    def __init__(self, act: Act, journey: Journey, stride: Fraction, *, by_route: bool, regardless: bool) -> None:
        """`regardless` goes on where carts or walkers could not, as when the referee has given them a boat."""
        self.act, self.table, self.journey = act, act.table, journey
        self.march = March(stride, journey.carried)
        self.by_route, self.regardless = by_route, regardless
        self.trodden: list[Hex] = []
        self.glimpsed: list[Hex] = []
        self.news: list[str] = []

    def go(self) -> str:
        journey, set_off = self.journey, self.journey.heading
        while self._step():
            pass
        journey.carried = self.march.carried
        fog.see(self.act, journey, self.trodden, self.glimpsed)
        return " ".join([self._story(set_off), *self.news])

    def _step(self) -> bool:
        """Whether the march goes on."""
        journey, direction = self.journey, self.journey.direction
        assert direction
        assert journey.believed
        way, ahead = course.going(self.table, journey, direction), journey.believed.step(direction)
        if (barred := course.obstacle(self.table, way)) and not self.regardless:
            self.glimpsed.append(ahead)
            return self._stop(barred, keeping_miles=False)
        if not self.march.enters(way):
            return False
        if not self.trodden:
            sights.leave_sites(self.act, journey)
        journey.col, journey.row = ahead
        journey.terrain = way.terrain.key
        if not land.is_dry(self.table, journey):
            journey.skins_drunk = 0
        return self._arrive(ahead) and self._steer(way, direction)

    def _arrive(self, here: Hex) -> bool:
        act, journey = self.act, self.journey
        is_familiar = bool(journey.veer) and sights.is_familiar(act, journey)
        known = sights.sites_known_here(act, journey)
        self.trodden.append(here)
        self.glimpsed += sights.in_view(act, journey)
        if is_familiar:
            return self._find_the_way([site.place.name for site in known])
        has_arrived = self._tick_off(here)
        if found := sights.notice_sites(act, journey):
            return self._stop(found)
        if has_arrived and self.by_route:
            return self._stop(
                f"The party reaches {known[0].place.name if known else 'the end of its route'}.", keeping_miles=False
            )
        return self._stop(f"The party reaches {known[0].place.name}.") if known and not self.by_route else True

    def _find_the_way(self, names: list[str]) -> bool:
        act, journey = self.act, self.journey
        fog.see(act, journey, self.trodden, self.glimpsed)
        self.trodden, self.glimpsed = [], []
        landmark = f"The party reaches {names[0] if names else 'a place that it knows'}."
        said = [landmark, sights.recover(act, journey), sights.notice_sites(act, journey)]
        return self._stop(" ".join(filter(None, said)), keeping_miles=False)

    def _tick_off(self, here: Hex) -> bool:
        """Notes progress along the plan's route, and returns whether this is its end."""
        plan = course.plan(self.table)
        if plan is None or here not in (ahead := as_hexes(plan.route)[plan.walked + 1 :]):
            return False
        plan.change(walked=plan.walked + 1 + ahead.index(here))
        return plan.walked == len(plan.route) - 1

    def _steer(self, came_by: Going, direction: Direction) -> bool:
        """Keeps to the route, or to the bends of the road or river that the party is on."""
        journey, truth = self.journey, land.grid(self.table)
        if self.by_route:
            journey.heading = course.by_the_route(self.table, journey) or ""
            return bool(journey.heading)
        if not (came_by.road or came_by.river) or truth is None or journey.at is None:
            return True
        way: Way = "roads" if came_by.road else "rivers"
        exits = sides_of(journey.drift.seeming_sides(truth.read(way, journey.at)) & ~direction.opposite.bit)
        if len(exits) == 1:
            journey.heading = exits[0]
        elif direction not in exits:
            return self._stop(f"The {way.removesuffix('s')} {'forks' if exits else 'ends'} here.")
        return True

    def _stop(self, why: str, *, keeping_miles: bool = True) -> bool:
        self.news.append(why)
        self.journey.halt, self.journey.heading = why, ""
        self.march.halts()
        if not keeping_miles:
            self.march.carried = 0
        return False

    def _story(self, heading: str) -> str:
        if not self.march.covered:
            return f"The party tries to go {heading}."
        ground = land.terrain(self.table, self.journey).label.lower()
        reached = f", to {ground} in hex {self.trodden[-1]}" if self.trodden else ""
        way = "along its route" if self.by_route else heading
        return f"The party marches {travel.miles(self.march.covered)} {way}{reached}."
