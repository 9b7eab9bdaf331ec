"""The log, as one seat may read it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from uuid import UUID

from django.db.models import QuerySet

from campaign.engine.chronicle import unpack
from campaign.models import Character, LogEntry, Seat
from campaign.models.log import folded
from campaign.screens.frame import Option
from rules import time
from rules.rolls import Result

PAGE = 50
RECENT = 25
MOST_SEARCH_WORDS = 10


@dataclass(frozen=True)
class Line:
    kind: str
    time: str
    text: str
    rolls: tuple[Result, ...]
    secret: str = ""
    secret_rolls: tuple[Result, ...] = ()


@dataclass(frozen=True)
class Passage:
    """The lines of one action, in the order written."""

    act: UUID
    game_time: str
    real_time: datetime
    author: str
    undone_by: str
    lines: tuple[Line, ...]

    @property
    def is_slight(self) -> bool:
        """It only moves the round along."""
        return all(line.kind == LogEntry.Kind.STEP for line in self.lines)


@dataclass(frozen=True)
class Filter:
    party: str = ""
    character: str = ""
    kind: str = ""
    search: str = ""
    before: str = ""
    without: str = ""
    act: UUID | None = None


@dataclass(frozen=True)
class Page:
    """Newest first. `older` is the `before` of the next page."""

    passages: tuple[Passage, ...]
    older: UUID | None


def page(seat: Seat, wanted: Filter, size: int = PAGE) -> Page:
    found = _matching(seat, wanted).defer("searchable", "secret_searchable").order_by("-id")
    entries = list(found[: size + 1])
    shown = entries[:size]
    names = dict(seat.campaign.seats.values_list("id", "name")) if shown else {}
    passages = (_passage(seat, list(group)[::-1], names) for _, group in groupby(shown, key=lambda entry: entry.act))
    return Page(tuple(passages), shown[-1].key if entries[size:] else None)


def whole(seat: Seat, wanted: Filter) -> Iterator[Passage]:
    """Oldest first."""
    names = dict(seat.campaign.seats.values_list("id", "name"))
    entries = _matching(seat, wanted).defer("searchable", "secret_searchable").order_by("id").iterator()
    return (_passage(seat, list(group), names) for _, group in groupby(entries, key=lambda entry: entry.act))


def recent(seat: Seat, party: UUID) -> Page:
    return page(seat, Filter(party=str(party)), RECENT)


def search_words(search: str) -> list[str]:
    return folded(search).split()[:MOST_SEARCH_WORDS]


def character_options(seat: Seat) -> tuple[Option, ...]:
    characters = Character.objects.filter(campaign=seat.campaign)
    if not seat.is_referee:
        characters = characters.filter(creature__party__in=seat.characters.values("creature__party"))
    return tuple(
        Option(*row) for row in characters.order_by("creature__name").values_list("creature", "creature__name")
    )


def _readable(seat: Seat) -> QuerySet[LogEntry]:
    if seat.is_referee:
        return LogEntry.objects.filter(campaign=seat.campaign_id)
    return LogEntry.objects.filter(witnesses__seat=seat).exclude(reveals=True, undone_by__isnull=False)


def _matching(seat: Seat, wanted: Filter) -> QuerySet[LogEntry]:
    conditions = {"party": wanted.party, "mentions__creature": wanted.character, "kind": wanted.kind, "act": wanted.act}
    entries = _readable(seat).filter(**{name: value for name, value in conditions.items() if value})
    column = "secret_searchable" if seat.is_referee else "searchable"
    for word in search_words(wanted.search):
        entries = entries.filter(**{f"{column}__contains": word})
    if wanted.without:
        entries = entries.exclude(kind=wanted.without)
    if wanted.before:
        entries = entries.filter(id__lt=LogEntry.objects.filter(key=wanted.before).values("id"))
    return entries


def _passage(seat: Seat, entries: Sequence[LogEntry], names: dict[UUID, str]) -> Passage:
    first = entries[0]
    return Passage(
        act=first.act,
        game_time=seat.campaign.calendar.stamp(first.game_time),
        real_time=first.created_at,
        author=names[first.author_id],
        undone_by=names[first.undone_by_id] if first.undone_by_id else "",
        lines=tuple(_line(seat, entry, first.game_time) for entry in entries),
    )


def _line(seat: Seat, entry: LogEntry, began: int) -> Line:
    """A line shows its own time only where that differs from its passage's."""
    at = entry.game_time
    later = seat.campaign.calendar.stamp(at) if time.day(at) != time.day(began) else time.time_of_day(at)
    later = "" if later == time.time_of_day(began) else later
    if not seat.is_referee:
        return Line(entry.kind, later, entry.text, unpack(entry.rolls))
    return Line(entry.kind, later, entry.text, unpack(entry.rolls), entry.secret, unpack(entry.secret_rolls))
