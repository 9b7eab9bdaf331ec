"""The characters whom a seat can name: all of them for a referee, and their companions for a player."""

from itertools import starmap
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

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
    if seat.is_referee and _one_too_many(seat.campaign_id):
        return Cast(tuple(starmap(Option, _at_hand(seat.campaign_id, party, chosen))), is_whole=False)
    return Cast(character_options(seat))


def _named(*which: Q, **conditions: Any) -> QuerySet[Creature, tuple[UUID, str]]:
    found = Creature.objects.filter(*which, character__isnull=False, **conditions)
    return found.values_list("id", "name").order_by("name")


_characters = prepared(lambda campaign: _named(campaign=campaign))
_companions = prepared(lambda seat: _named(party__in=Creature.objects.filter(character__seat=seat).values("party")))
_at_hand = prepared(lambda campaign, party, chosen: _named(Q(party=party) | Q(id=chosen, campaign=campaign)))
_one_too_many = prepared(lambda campaign: _named(campaign=campaign).order_by()[SHORT_LIST : SHORT_LIST + 1])
