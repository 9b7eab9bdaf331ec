"""The rumours and the record of deeds, as one seat may read them."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from campaign.derived.world import hearsay
from campaign.engine.table import Table
from campaign.models import Seat
from campaign.models.world import Bystander, Consequence, Hearing, Rumour
from rules.wording import listed

Audience = Consequence.Audience


@dataclass(frozen=True)
class Whisper:
    """A rumour as it was heard."""

    text: str
    heard_by: str
    when: str
    verdict: str


@dataclass(frozen=True)
class Listing:
    """A rumour on the referee's list."""

    rumour: Rumour
    heard_by: str
    is_news_here: bool


@dataclass(frozen=True)
class Recorded:
    id: UUID
    text: str
    doer: str
    when: str
    is_secret: bool
    is_famous: bool


def whispers(seat: Seat) -> tuple[Whisper, ...]:
    """The latest heard come first, since their order on the list would hint at those between."""
    hearings = Hearing.objects.filter(creature__in=hearsay.companions(seat)).select_related("rumour", "creature")
    heard = defaultdict(list)
    for hearing in hearings.order_by("at", "rumour__text", "creature__name"):
        heard[hearing.rumour].append(hearing)
    date = seat.campaign.calendar.date
    return tuple(
        Whisper(rumour.text, _names(theirs), str(date(theirs[0].at)), hearsay.verdict(rumour))
        for rumour, theirs in reversed(heard.items())
    )


def rumour_list(table: Table) -> list[Listing]:
    heard = defaultdict(list)
    for hearing in Hearing.objects.filter(campaign=table.campaign).select_related("creature").order_by("creature"):
        heard[hearing.rumour_id].append(hearing)
    here = {each.id for each in table.adventurers}
    return [
        Listing(rumour, _names(heard[rumour.id]), bool(here - {each.creature_id for each in heard[rumour.id]}))
        for rumour in table.rows(Rumour)
    ]


def record(seat: Seat) -> tuple[Recorded, ...]:
    entries, date = Consequence.objects.filter(campaign=seat.campaign_id), seat.campaign.calendar.date
    if not seat.is_referee:
        witnessed = Bystander.objects.filter(creature__in=hearsay.companions(seat)).values("consequence")
        entries = entries.filter(Q(audience=Audience.EVERYONE) | Q(audience=Audience.PARTY, id__in=witnessed))
    return tuple(
        Recorded(
            each.id,
            each.text,
            each.doer,
            str(date(each.at)),
            is_secret=each.audience == Audience.REFEREE,
            is_famous=each.audience == Audience.EVERYONE,
        )
        for each in entries
    )


def _names(hearings: list[Hearing]) -> str:
    return listed([each.creature.name for each in hearings])
