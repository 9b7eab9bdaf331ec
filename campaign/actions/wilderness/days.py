"""Each dawn of a journey, however the clock came to it: sleep, the need for rest, and breakfast."""

from collections.abc import Iterator, Sequence
from functools import partial

from campaign.actions.table import rest
from campaign.actions.wilderness import ailments, meals
from campaign.engine.act import Act, Kind
from campaign.engine.clock import Event, Span, on_clock
from campaign.models import Creature
from campaign.models.wilderness import Journey
from rules import time
from rules.wilderness import travel


def is_travel_worn(act: Act) -> bool:
    return all(ailments.has(act, each, ailments.TRAVEL_WORN) for each in act.table.adventurers)


def wear_out(act: Act) -> None:
    if worn := ailments.put_on(act, act.table.adventurers, ailments.TRAVEL_WORN):
        line = "The party has missed its day of rest: −1 to hit and damage, until it takes one."
        act.announce(Kind.TIME, line, about=worn)


@on_clock
def _passing(act: Act, span: Span) -> Iterator[Event]:
    journey = act.table.journey
    if journey is None or not span.whole_party:
        return
    # Days that are all alike pass in one step, so that a long wait is no slower than a short one.
    is_uneventful = not (journey.marched or journey.toil) and span.end - span.start > time.DAY
    days = max(meals.days_provided_for(act, journey), 1) if is_uneventful else 1
    until = travel.next_dawn(journey.tallied_until) + (days - 1) * time.DAY
    last_dawn = span.end - span.end % time.DAY
    at = min(until, last_dawn if last_dawn > span.start else span.end)
    yield Event(max(at, span.start + 1), partial(_tally, act, journey, resting=span.resting))


def _tally(act: Act, journey: Journey, *, resting: bool) -> None:
    """A short encounter is no toil, and even a long, busy wait is taken to have its nights."""
    now, since = act.table.now, journey.tallied_until
    if not resting and (act.table.delve or now - since > time.TURN):
        journey.toil += min(now - since, time.DAYLIGHT)
        journey.resting_since = now
    journey.tallied_until = now
    if (dawns := time.day(now) - time.day(since)) > 0:
        _close_the_day(act, journey)
        meals.breakfast(act, journey, dawns)
    journey.save()


def _close_the_day(act: Act, journey: Journey) -> None:
    now = act.table.now
    if journey.spent_until == now:
        # Other ways of passing time finish their own rests.
        rest.finish_resting(act, min(now - journey.resting_since, time.DAY))
    if journey.toil > travel.SLEEPLESS_TOIL and (
        tired := ailments.put_on(act, act.table.adventurers, ailments.SLEEPLESS)
    ):
        act.announce(Kind.TIME, "A night without sleep leaves the party exhausted, until it sleeps.", about=tired)
    if not journey.marched and journey.toil <= travel.RESTFUL_TOIL:
        journey.travel_days, journey.was_forced = 0, False
        ailments.take_off(act, act.table.present, ailments.TRAVEL_WORN)
    else:
        if journey.was_forced:
            wear_out(act)
        journey.travel_days += bool(journey.marched)
        journey.was_forced = journey.marched > travel.DAYS_MARCH
        if journey.was_forced or (journey.marched and journey.travel_days == travel.TRAVEL_DAYS_A_WEEK):
            act.announce(Kind.TIME, "A day of rest is due.")
    journey.marched = journey.toil = 0
    journey.has_foraged = journey.has_hunted = False


@rest.on_rest
def _recover(act: Act, living: Sequence[Creature], rounds: int) -> None:
    if rounds >= time.NIGHTS_SLEEP:
        ailments.take_off(act, living, ailments.SLEEPLESS)
    if rounds >= time.DAY:
        ailments.take_off(act, living, ailments.TRAVEL_WORN)
        if journey := act.table.journey:
            journey.change(resting_since=act.table.now, travel_days=0, was_forced=False)
