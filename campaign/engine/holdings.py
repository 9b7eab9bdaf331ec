"""Which items belong at a table, and who has each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign.models import Creature, Item, Party
from campaign.models.prepared import prepared

# Coins may be in a sack on a cart, and no deeper, so that one query finds everything.
DEEPEST = 2


def load(party: Party) -> list[Item]:
    """What the members have, the common stock, and what is on the ground."""
    return _in_order(_around(party.id, party.ground_id))


def load_for_one(party: Party, creature: Creature) -> list[Item]:
    """The same, without the ground and what the other characters have."""
    return _in_order(_around_one(party.id, creature.id))


def load_own(creature: Creature) -> list[Item]:
    return _in_order(_own(creature.id))


def with_contents(outermost: Q) -> list[Item]:
    return _in_order(_nested(outermost))


@prepared
def _around(party: UUID, ground: UUID) -> QuerySet[Item]:
    return _nested(Q(creature__in=Creature.objects.filter(party=party)) | Q(party=party) | Q(place=ground))


@prepared
def _around_one(party: UUID, creature: UUID) -> QuerySet[Item]:
    animals = Creature.objects.filter(party=party, stat_block__isnull=False)
    return _nested(Q(creature=creature) | Q(creature__in=animals) | Q(party=party))


@prepared
def _own(creature: UUID) -> QuerySet[Item]:
    return _nested(Q(creature=creature))


def _nested(outermost: Q) -> QuerySet[Item]:
    wanted = outermost
    for _ in range(DEEPEST):
        wanted = outermost | Q(container__in=Item.objects.filter(wanted).values("id"))
    return Item.objects.filter(wanted).order_by()


def _in_order(items: Iterable[Item]) -> list[Item]:
    """By what players call them, since the order of their true names would be a clue."""
    return sorted(items, key=lambda item: (item.known_as.lower(), item.quantity, item.id.int))


def outermost(items: Sequence[Item]) -> dict[UUID, Item]:
    """For each item's id, the container that it is in at last, or else itself."""
    return {item.id: outer for item, outer in with_outermost(items)}


def by_holder(items: Sequence[Item]) -> dict[int, list[Item]]:
    """What each creature, party or place has with it, containers' contents included, by its id as a number."""
    held = defaultdict(list)
    for item, outer in with_outermost(items):
        if not outer.in_town and (holder := outer.holder_id):
            held[holder.int].append(item)
    return held


def with_outermost(items: Sequence[Item]) -> Iterator[tuple[Item, Item]]:
    by_id = {item.id.int: item for item in items}
    for item in items:
        outer = item
        while (container := outer.container_id) and container.int in by_id:
            outer = by_id[container.int]
        yield item, outer
