"""Which items belong at a table, and who has each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from uuid import UUID

from campaign.models import Creature, Item, Party


def load(party: Party, members: Sequence[Creature]) -> Iterable[Item]:
    return Item.objects.filter(creature__in=members)


def by_creature(items: Sequence[Item]) -> dict[UUID | None, list[Item]]:
    held = defaultdict(list)
    for item in items:
        held[item.creature_id].append(item)
    return held
