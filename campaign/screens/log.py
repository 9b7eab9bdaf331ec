"""The log, as one seat may read it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, starmap
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign.engine.chronicle import unpack
from campaign.models import Creature, LogEntry, Seat
from campaign.models.log import folded
from campaign.models.prepared import prepared
from campaign.screens.frame import Option
from rules import time
from rules.rolls import Result

PAGE = 50
RECENT = 25
MOST_SEARCH_WORDS = 10


@dataclass(frozen=True)
class Line:
    """Most lines have been drawn before, so their rolls stay as JSON until they are wanted."""

    kind: str
    time: str
    text: str
    rolls_json: str
    secret: str = ""
    secret_rolls_json: str = "[]"

    @property
    def rolls(self) -> tuple[Result, ...]:
        return unpack(json.loads(self.rolls_json))

    @property
    def secret_rolls(self) -> tuple[Result, ...]:
        return unpack(json.loads(self.secret_rolls_json))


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


@dataclass(frozen=True)
class Page:
    """Newest first. `older` is the `before` of the next page."""

    passages: tuple[Passage, ...]
    older: UUID | None


def page(seat: Seat, wanted: Filter, size: int = PAGE) -> Page:
    entries = list(_matching(seat, wanted)[: size + 1])
    return Page(tuple(_newest_first(seat, entries[:size])), entries[size - 1].key if entries[size:] else None)


def whole(seat: Seat, wanted: Filter) -> Iterator[Passage]:
    """Oldest first."""
    entries = _matching(seat, wanted).reverse().iterator()
    return (_passage(seat, list(group)) for _, group in groupby(entries, key=attrgetter("act")))


def recent(seat: Seat, party: UUID) -> Iterator[Passage]:
    """The party must be one of the seat's campaign."""
    return _newest_first(seat, _recent(party) if seat.is_referee else _recently_witnessed(seat.id, party))


def of_act(seat: Seat, act: UUID) -> tuple[Passage, ...]:
    """The act must be the seat's own."""
    return tuple(_newest_first(seat, _act(act) if seat.is_referee else _witnessed_act(seat.id, act)))


def search_words(search: str) -> list[str]:
    return folded(search).split()[:MOST_SEARCH_WORDS]


def character_options(seat: Seat) -> tuple[Option, ...]:
    found = _characters(seat.campaign_id) if seat.is_referee else _companions(seat.id)
    return tuple(starmap(Option, found))


def _named(**conditions: Any) -> QuerySet[Creature, tuple[UUID, str]]:
    return Creature.objects.filter(character__isnull=False, **conditions).values_list("id", "name").order_by("name")


_characters = prepared(lambda campaign: _named(campaign=campaign))
_companions = prepared(lambda seat: _named(party__in=Creature.objects.filter(character__seat=seat).values("party")))


def _entries(**conditions: Any) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(**conditions).defer("searchable", "secret_searchable").order_by("-id")


def _witnessed(seat: UUID, **conditions: Any) -> QuerySet[LogEntry]:
    entries = _entries(witnesses__seat=seat, **conditions).exclude(reveals=True, undone_by__isnull=False)
    # The same order, but one that the seat's index gives without sorting all that it has ever seen.
    return entries.defer("secret", "secret_rolls").order_by("-witnesses__entry_id")


def _readable(seat: Seat) -> QuerySet[LogEntry]:
    return _entries(campaign=seat.campaign_id) if seat.is_referee else _witnessed(seat.id)


# Each names only its narrowest condition, since SQLite might otherwise pick the campaign's index and read it all.
_recent = prepared(lambda party: _entries(party=party)[:RECENT])
_recently_witnessed = prepared(lambda seat, party: _witnessed(seat, party=party)[:RECENT])
_act = prepared(lambda act: _entries(act=act)[:PAGE])
_witnessed_act = prepared(lambda seat, act: _witnessed(seat, id__in=_entries(act=act).values("id"))[:PAGE])


def _matching(seat: Seat, wanted: Filter) -> QuerySet[LogEntry]:
    conditions = {"party": wanted.party, "mentions__creature": wanted.character, "kind": wanted.kind}
    entries = _readable(seat).filter(**{name: value for name, value in conditions.items() if value})
    column = "secret_searchable" if seat.is_referee else "searchable"
    if words := search_words(wanted.search):
        # The campaign and this order lead SQLite to the search index, for a player too.
        has_each = (Q(**{f"{column}__contains": word}) for word in words)
        entries = entries.filter(*has_each, campaign=seat.campaign_id).order_by("-id")
    if wanted.without:
        entries = entries.exclude(kind=wanted.without)
    if wanted.before:
        entries = entries.filter(id__lt=LogEntry.objects.filter(key=wanted.before).values("id"))
    return entries


def _newest_first(seat: Seat, entries: Sequence[LogEntry]) -> Iterator[Passage]:
    return (_passage(seat, list(group)[::-1]) for _, group in groupby(entries, key=attrgetter("act")))


def _passage(seat: Seat, entries: Sequence[LogEntry]) -> Passage:
    first, names = entries[0], seat.campaign.seat_names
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
    later = ""
    if time.day(at) != time.day(began):
        later = seat.campaign.calendar.stamp(at)
    elif at != began and time.time_of_day(at) != time.time_of_day(began):
        later = time.time_of_day(at)
    if not seat.is_referee:
        return Line(entry.kind, later, entry.text, json.dumps(entry.rolls))
    return Line(entry.kind, later, entry.text, json.dumps(entry.rolls), entry.secret, json.dumps(entry.secret_rolls))
