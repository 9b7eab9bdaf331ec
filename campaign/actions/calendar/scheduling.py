"""The calendar, what is scheduled on it, and the world's date."""

from collections.abc import Iterable, Iterator
from functools import partial

from campaign.engine.act import Act, Kind
from campaign.engine.clock import Event, Span, on_clock
from campaign.engine.refusals import Refusal, Stale
from campaign.engine.registry import Who, action
from campaign.engine.table import Table, loads
from campaign.models.calendar import Occasion
from rules import time
from rules.calendar.real_weeks import World
from rules.calendar.reckoning import calendar


@action(Who.REFEREE)
def set_calendar(act: Act, *, months: str, weekdays: str, first_date: str) -> None:
    """No clock moves: the days are only named afresh, from the date of the campaign's first."""
    draft = calendar(months, weekdays, act.campaign.first_year, 0)
    dawn = draft.dawn_of(first_date, after=0)
    first_day = dawn // time.DAY % draft.days_in_a_year
    act.campaign.change(months=months, weekdays=weekdays, first_year=draft.date(dawn).year, first_day=first_day)
    line = f"The calendar is set. The campaign began on {act.campaign.calendar.date(0)}."
    act.announce(Kind.RULING, line, to=act.everyone)


@action(Who.REFEREE)
def schedule(act: Act, *, name: str, text: str, date: str, yearly: bool, secret: bool) -> None:
    reckoning = act.campaign.calendar
    dawn = reckoning.dawn_of(date, after=act.table.now)
    occasion = act.table.add(Occasion(name=name, text=text, at=dawn, yearly=yearly, secret=secret))
    when = f"{reckoning.date(dawn).short}, every year" if yearly else reckoning.date(dawn)
    _tell(act, occasion, f"On the calendar for {when}: {name}.")


@action(Who.REFEREE)
def unschedule(act: Act, *, occasion: str) -> None:
    found = act.find(act.table.rows(Occasion), occasion, "event")
    _tell(act, found, f"Taken off the calendar: {found.name}.")
    act.table.remove(found)


@action(Who.REFEREE)
def set_world_pace(act: Act, *, follows_real_weeks: bool, time_zone: str) -> None:
    campaign = act.campaign
    was_on_holiday = campaign.follows_real_weeks and campaign.counting_since is None
    banked = campaign.world.paused(campaign.today)
    campaign.change(follows_real_weeks=follows_real_weeks, time_zone=time_zone)
    _keep(act, banked.running(campaign.today) if follows_real_weeks and not was_on_holiday else banked)
    pace = f"with each real week, by {time_zone} time" if follows_real_weeks else "only when the referee says"
    act.announce(Kind.RULING, f"The world gains a week {pace}.", to=act.everyone)


@action(Who.REFEREE)
def pause_world(act: Act, *, paused: bool) -> None:
    campaign = act.campaign
    if not campaign.follows_real_weeks or paused == (campaign.counting_since is None):
        raise Stale("That is how the world stands already.")
    _keep(act, campaign.world.paused(campaign.today) if paused else campaign.world.running(campaign.today))
    line = "The world is paused: real weeks do not count." if paused else "Real weeks count again."
    act.announce(Kind.TIME, line, to=act.everyone)


@action(Who.REFEREE)
def move_world(act: Act, *, date: str) -> None:
    """With no date, it gains a week."""
    campaign, now = act.campaign, act.campaign.world_time
    moment = campaign.calendar.dawn_of(date, after=now) if date else now + time.WEEK
    if not 0 <= moment <= now + time.LONGEST_ADVANCE:
        raise Refusal("The world's date can be set from the campaign's first day up to 100 years ahead.")
    _keep(act, campaign.world.set_to(moment, campaign.today))
    act.announce(Kind.TIME, f"The world's date is {campaign.calendar.date(moment)}.", to=act.everyone)


def _keep(act: Act, world: World) -> None:
    act.campaign.change(world_base=world.base, real_days_counted=world.days_counted, counting_since=world.since)


def _tell(act: Act, occasion: Occasion, line: str) -> None:
    if occasion.secret:
        act.log(Kind.TIME, line)
    else:
        act.announce(Kind.TIME, line, to=act.everyone)


@loads(Occasion)
def _occasions(table: Table) -> Iterable[Occasion]:
    return Occasion.objects.filter(campaign=table.campaign)


@on_clock
def _coming_round(act: Act, span: Span) -> Iterator[Event]:
    """Everything is scheduled for a dawn, so most turns need not look."""
    if not span.whole_party or time.day(span.start) == time.day(span.end):
        return
    for occasion in act.table.rows(Occasion):
        line = f"Today: {occasion.name}. {occasion.text}".strip()
        for moment in occasion.times(span.start + 1, span.end + 1, act.campaign.calendar.year)[:1]:
            yield Event(moment, partial(act.report, Kind.TIME, line, openly=not occasion.secret))
