"""Which rows belong at a table, for the models that every subject uses. Subjects register loaders for their own."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign.engine.table import Table, loads, loads_for_party
from campaign.models import Creature, Deed, Effect, Item, Remark, RollCall, Side, StatBlock
from campaign.models.prepared import prepared


@loads(Creature)
def _creatures(table: Table) -> list[Creature]:
    """The party's members, here or not, and everyone on another side of its encounter."""
    found = _creatures_at(table.party.id, table.party.encounter_id)
    if monsters := [each for each in found if each.stat_block_id]:
        blocks: dict[UUID | None, StatBlock] = {
            block.id: block for block in _stat_blocks_at(table.party.id, table.party.encounter_id)
        }
        for each in monsters:  # One object a group, so that a change shows on all.
            Creature.stat_block.field.set_cached_value(each, blocks[each.stat_block_id])
    return found


def _at(party: UUID, encounter: UUID) -> QuerySet[Creature]:
    return Creature.objects.filter(Q(party=party) | Q(side__in=Side.objects.filter(encounter=encounter)))


_creatures_at = prepared(lambda *keys: _at(*keys).select_related("character__employment"))
_stat_blocks_at = prepared(lambda *keys: StatBlock.objects.filter(id__in=_at(*keys).values("stat_block")))
_effects_at = prepared(lambda party, fight: Effect.objects.filter(Q(party=party) | Q(creature__in=_at(party, fight))))
_sides_in = prepared(lambda encounter: Side.objects.filter(encounter=encounter))
_deeds_in = prepared(lambda encounter, number: Deed.objects.filter(encounter=encounter, round=number))


@loads(Side)
def _sides(table: Table) -> Iterable[Side]:
    return _sides_in(table.encounter.id) if table.encounter else []


@loads(Deed)
def _deeds(table: Table) -> Iterable[Deed]:
    encounter = table.encounter
    return _deeds_in(encounter.id, max(encounter.round, 1)) if encounter else []


@loads(Effect)
def _effects(table: Table) -> Iterable[Effect]:
    return _effects_at(table.party.id, table.party.encounter_id)


@loads(Item)
def _items(table: Table) -> Iterable[Item]:
    return table.load_all_things()


@loads_for_party(Remark)
def _remarks(party: UUID) -> QuerySet[Remark]:
    return Remark.objects.filter(creature__party=party)


@loads_for_party(RollCall)
def _calls(party: UUID) -> QuerySet[RollCall]:
    return RollCall.objects.filter(creature__party=party)
