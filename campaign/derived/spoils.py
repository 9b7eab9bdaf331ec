"""The treasure that a party's last encounter left to be rolled."""

from collections.abc import Iterable

from campaign.engine.table import Table, loads
from campaign.models.bestiary import Spoils
from rules.treasure import EXPERT_FROM_LEVEL


@loads(Spoils)
def _spoils(table: Table) -> Iterable[Spoils]:
    return Spoils.objects.filter(party=table.party).select_related("stat_block")


def is_expert(table: Table) -> bool:
    """Whether the party has outgrown the Basic lists of magic items."""
    return any(each.is_character and each.character.level >= EXPERT_FROM_LEVEL for each in table.present)
