"""A month of the calendar, with what each subject has set down on it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from uuid import UUID

from campaign.models import Seat
from campaign.models.calendar import Occasion
from rules.time import DAY


@dataclass(frozen=True)
class Mark:
    """Something on the calendar from `start` to `end`, both included."""

    label: str
    icon: str
    start: int
    end: int
    secret: bool = False
    occasion: UUID | None = None


Marker = Callable[[Seat, int, int], Iterable[Mark]]
_markers: list[Marker] = []


def on_calendar(marker: Marker) -> Marker:
    """Registers what a subject shows this seat between two times."""
    _markers.append(marker)
    return marker


@dataclass(frozen=True)
class Day:
    number: int
    date: str
    marks: tuple[Mark, ...]
    is_the_partys: bool
    is_the_worlds: bool


@dataclass(frozen=True)
class Listed:
    when: str
    mark: Mark


@dataclass(frozen=True)
class MonthPage:
    """`earlier` and `later` are days, counted from the campaign's first, in the months either side."""

    title: str
    season: str
    weekdays: tuple[str, ...]
    weeks: tuple[tuple[Day | None, ...], ...]
    listed: tuple[Listed, ...]
    earlier: int
    later: int


def month(seat: Seat, moment: int, party_time: int | None) -> MonthPage:
    calendar, world_time = seat.campaign.calendar, seat.campaign.world_time
    start = calendar.start_of_month(moment)
    first = calendar.date(start)
    end = start + first.month.days * DAY
    found = (mark for marker in _markers for mark in marker(seat, start, end) if mark.start < end and mark.end >= start)
    marks = sorted(found, key=lambda mark: (mark.start, mark.label))

    def day(dawn: int) -> Day:
        date, today = calendar.date(dawn), range(dawn, dawn + DAY)
        on_it = tuple(mark for mark in marks if mark.start < today.stop and mark.end >= dawn)
        return Day(date.day, str(date), on_it, party_time is not None and party_time in today, world_time in today)

    def listed(mark: Mark) -> Listed:
        return Listed(" to ".join(dict.fromkeys(calendar.date(each).short for each in (mark.start, mark.end))), mark)

    width = len(calendar.weekdays)
    cells = [*[None] * calendar.weekdays.index(first.weekday), *map(day, range(start, end, DAY))]
    cells += [None] * (-len(cells) % width)
    return MonthPage(
        title=f"{first.month.name} {first.year}",
        season=first.month.season.value,
        weekdays=calendar.weekdays,
        weeks=tuple(tuple(cells[at : at + width]) for at in range(0, len(cells), width)),
        listed=tuple(map(listed, marks)),
        earlier=start // DAY - 1,
        later=end // DAY,
    )


@on_calendar
def _occasions(seat: Seat, start: int, end: int) -> Iterator[Mark]:
    occasions = Occasion.objects.filter(campaign=seat.campaign_id)
    for each in occasions if seat.is_referee else occasions.filter(secret=False):
        for moment in each.times(start, end, seat.campaign.calendar.year):
            yield Mark(each.name, "bell" if each.yearly else "flag", moment, moment, each.secret, each.id)
