"""The characters whom a seat can name: all of them for a referee, and their companions for a player."""

from itertools import starmap
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Case, Q, QuerySet, When

from campaign.models import Creature, Seat
from campaign.models.prepared import prepared
from campaign.screens.frame import Option

SHORT_LIST = 40


class Cast(NamedTuple):
    options: tuple[Option, ...]
    is_whole: bool = True


def character_options(seat: Seat) -> tuple[Option, ...]:
    found = _characters(seat.campaign_id) if seat.is_referee else _companions(seat.id)
    return tuple(starmap(Option, found))


def short_list(seat: Seat, party: UUID, chosen: UUID | None) -> Cast:
    """In a campaign of very many characters, only the chosen one and those of this party."""
    if not seat.is_referee:
        return Cast(character_options(seat))
    found = _nearest_first(seat.campaign_id, party, chosen)
    is_whole = len(found) <= SHORT_LIST
    listed = (Option(key, name) for key, name, own in found if is_whole or own == party or key == chosen)
    return Cast(tuple(sorted(listed, key=lambda each: each.name)), is_whole)


def _named(**conditions: Any) -> QuerySet[Creature, tuple[UUID, str]]:
    return Creature.objects.filter(character__isnull=False, **conditions).values_list("id", "name").order_by("name")


_characters = prepared(lambda campaign: _named(campaign=campaign))
_companions = prepared(lambda seat: _named(party__in=Creature.objects.filter(character__seat=seat).values("party")))


@prepared
def _nearest_first(campaign: UUID, party: UUID, chosen: UUID) -> QuerySet[Creature, tuple[UUID, str, UUID | None]]:
    characters = Creature.objects.filter(campaign=campaign, stat_block__isnull=True)
    nearness = Case(When(Q(id=chosen), then=0), When(Q(party=party), then=1), default=2)
    return characters.order_by(nearness).values_list("id", "name", "party")[: SHORT_LIST + 1]
