"""Saves that are still to be rolled."""

from dataclasses import dataclass
from uuid import UUID

from campaign.derived.checks import save_against
from campaign.engine.table import Table
from campaign.models import Seat
from campaign.models.magic import Peril
from rules.magic.mechanisms import Power
from rules.rolls import Check


@dataclass(frozen=True)
class Danger:
    id: UUID
    name: str
    cause: str
    stakes: str
    check: Check


def dangers(seat: Seat, table: Table) -> tuple[Danger, ...]:
    """A player sees those of everyone that they run."""
    found = []
    for peril in table.rows(Peril):
        victim = table.creature(peril.creature_id)
        if seat.is_referee or table.seat_of(victim) == seat.id:
            check = save_against(table, victim, peril.power, {}, peril.alignment)
            found.append(Danger(peril.id, victim.name, peril.cause, _stakes(peril.power), check))
    return tuple(found)


def _stakes(power: Power) -> str:
    return "A save halves the damage." if power.half else "A save, and it does nothing."
