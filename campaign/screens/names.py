"""The people and places that a seat knows by name, for searching and for links in notes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from campaign.models import Character, Knowledge, Place, Seat
from campaign.models.log import folded


@dataclass(frozen=True)
class Named:
    """`path` follows the campaign's address, and is empty for what has no page."""

    name: str
    kind: str
    path: str = ""


def known_to(seat: Seat) -> list[Named]:
    return [*_characters(seat), *_places(seat)]


def matching(known: Sequence[Named], words: Sequence[str]) -> list[Named]:
    return [each for each in known if all(word in folded(each.name) for word in words)]


def path_of(known: Sequence[Named], name: str) -> str:
    """A name with no page, or one that the reader does not know, leads to a search for it."""
    paths = (each.path for each in known if each.path and folded(each.name) == folded(name))
    return next(paths, f"notebook/?{urlencode({'q': name})}")


def _characters(seat: Seat) -> Iterator[Named]:
    characters = Character.objects.filter(campaign=seat.campaign_id, creature__party__isnull=False)
    if not seat.is_referee:
        characters = characters.filter(creature__party__in=seat.characters.values("creature__party"))
    for creature, name in characters.order_by("creature__name").values_list("creature", "creature__name"):
        yield Named(name, "character", f"characters/{creature}/")


def _places(seat: Seat) -> Iterator[Named]:
    places = Place.objects.filter(campaign=seat.campaign_id).exclude(kind=Place.Kind.PILE)
    if not seat.is_referee:
        places = places.filter(id__in=Knowledge.objects.filter(character__seat=seat).values("place"))
    for name, kind in places.order_by("name").values_list("name", "kind"):
        yield Named(name, kind)
