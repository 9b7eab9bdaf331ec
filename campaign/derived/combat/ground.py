"""How far apart the sides of an encounter stand."""

from campaign.derived.creatures import side_of
from campaign.engine.table import Table
from campaign.models import Creature, Side
from rules.combat import engagement
from rules.combat.engagement import REACH


def unit(table: Table) -> str:
    return engagement.unit(outdoors=table.is_outdoors)


def from_party(table: Table, side: Side) -> int:
    """Allies stand with the party, and the rest together, unless they have been put somewhere else."""
    if side.distance is not None:
        return side.distance
    return 0 if side.is_friendly or table.encounter is None else table.encounter.distance or 0


def gap(table: Table, one: Side, other: Side) -> int:
    """Sides are taken to be in melee until someone says how far apart they are."""
    return max(abs(from_party(table, one) - from_party(table, other)), REACH)


def between(table: Table, one: Creature, other: Creature) -> int:
    first, second = side_of(table, one), side_of(table, other)
    return gap(table, first, second) if first and second else REACH


def worded(table: Table, distance: int) -> str:
    return "in melee" if distance <= REACH else f"{distance:,} {unit(table)} away"
