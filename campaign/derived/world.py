"""How far behind the world someone is."""

from collections.abc import Iterable

from campaign.engine.table import Table, parties
from campaign.models import Campaign, Creature, Party, Seat
from rules import real_weeks


def is_in_the_field(party: Party) -> bool:
    """A hidden encounter in town is left out, since players can read this."""
    return bool(party.journey_id or party.delve_id)


def turns_due(table: Table, creature: Creature | None = None) -> int:
    """The downtime turns that are due for the party, or for one of its members. None are due in the field."""
    if (creature is None or creature.is_present) and is_in_the_field(table.party):
        return 0
    return real_weeks.turns_due(table.time_of(creature), table.campaign.world_time)


def tables(campaign: Campaign, player: Seat | None = None) -> list[Table]:
    """Every party's, or only those in which that player has a character."""
    every = parties(campaign)
    known = every.filter(id__in=player.characters.values("creature__party")) if player else every
    return [Table(campaign, party) for party in known]


def behind(table: Table) -> dict[Creature | None, int]:
    """The turns due for each clock that has any: the party's, under None, and those of the living who are away."""
    away = [each for each in table.members if not each.is_present and not each.is_dead]
    clocks: list[Creature | None] = [*away] if table.encounter else [None, *away]
    return {each: due for each in clocks if (due := turns_due(table, each))}


def standing(campaign: Campaign, every_table: Iterable[Table]) -> str:
    """Changes whenever a turn is taken or falls due. A page sends it back, to show that it was current."""
    return f"{campaign.world_time}.{sum(sum(behind(table).values()) for table in every_table)}"
