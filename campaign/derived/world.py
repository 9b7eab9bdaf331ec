"""How far behind the world someone is."""

from campaign.engine.table import Table
from campaign.models import Creature, Party
from rules import real_weeks


def is_in_the_field(party: Party) -> bool:
    """A hidden encounter in town is left out, since players can read this."""
    return bool(party.journey_id or party.delve_id)


def turns_due(table: Table, creature: Creature | None = None) -> int:
    """The downtime turns that are due for the party, or for one of its members. None are due in the field."""
    if (creature is None or creature.is_present) and is_in_the_field(table.party):
        return 0
    return real_weeks.turns_due(table.time_of(creature), table.campaign.world_time)
