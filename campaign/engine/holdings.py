"""Which items belong at a table, and who has each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db.models import Q

from campaign.models import Creature, Item, Party

# Coins may be in a sack on a cart, and no deeper, so that one query finds everything.
DEEPEST = 2


def load(party: Party, members: Sequence[Creature]) -> Iterable[Item]:
    """What the members have, the common stock, and what is on the ground."""
    outermost = Q(creature__in=members) | Q(party=party)
    return with_contents(outermost | Q(place=party.ground_id) if party.ground_id else outermost)


def with_contents(outermost: Q) -> list[Item]:
    """In the order of what players call them, since that of their true names would be a clue."""
    wanted = outermost
    for _ in range(DEEPEST):
        wanted = outermost | Q(container__in=Item.objects.filter(wanted).values("id"))
    return sorted(Item.objects.filter(wanted).order_by("id"), key=lambda item: (item.known_as.lower(), item.quantity))


def outermost(items: Sequence[Item]) -> dict[UUID, Item]:
    """For each item's id, the container that it is in at last, or else itself."""
    by_id = {item.id: item for item in items}
    found = {}
    for item in items:
        outer = item
        while outer.container_id in by_id:
            outer = by_id[outer.container_id]
        found[item.id] = outer
    return found


def by_creature(items: Sequence[Item]) -> dict[UUID | None, list[Item]]:
    """What each creature, party or place has with it, containers' contents included."""
    held, outer = defaultdict(list), outermost(items)
    for item in items:
        if not outer[item.id].in_town:
            held[outer[item.id].holder_id].append(item)
    return held
