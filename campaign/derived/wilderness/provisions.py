"""Who needs food and water, and how long what is carried will last."""

from collections.abc import Iterable

from campaign.derived import things
from campaign.engine.table import Table
from campaign.models import Creature
from campaign.models.wilderness import Journey
from rules.wilderness import travel


def mouths(creatures: Iterable[Creature], *, dry: bool) -> list[Creature]:
    """Animals graze and drink on the way, except in dry land. There only a camel does without."""
    return [each for each in creatures if not each.is_dead and (each.is_character or (dry and not _is_camel(each)))]


def rations(table: Table) -> int:
    return things.supplies(table, travel.RATIONS)


def full_skins(table: Table, journey: Journey) -> int:
    return max(things.supplies(table, [travel.WATERSKIN]) - journey.skins_drunk, 0)


def _is_camel(creature: Creature) -> bool:
    return creature.stat_block is not None and "camel" in creature.stat_block.name.lower()
