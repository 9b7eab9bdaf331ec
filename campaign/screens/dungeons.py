"""The dungeon turn, on the referee's table."""

from dataclasses import dataclass

from campaign.derived import creatures, delving
from campaign.engine.table import Table
from campaign.models import Place
from rules import dungeon, time


@dataclass(frozen=True)
class Delving:
    turn: int
    wandering: delving.Wandering
    checked: bool
    turns_since_rest: int
    rest_due: bool
    weary: bool

    @property
    def hour(self) -> list[bool]:
        """The six turns of an hour, filled in as far as they have gone without rest."""
        return [turn < self.turns_since_rest for turn in range(dungeon.WEARY_AFTER // time.TURN)]


def dungeon_names(table: Table) -> list[str]:
    return list(Place.objects.filter(campaign=table.campaign, kind=Place.Kind.DUNGEON).values_list("name", flat=True))


def delve(table: Table) -> Delving | None:
    if table.delve is None:
        return None
    longest = max((creatures.time_exploring(table, each) for each in table.present if not each.is_dead), default=0)
    turn, wandering = delving.turn_number(table.delve, table.now), delving.wandering(table.campaign, table.delve)
    rest_due, weary = longest >= dungeon.REST_DUE_AFTER, longest >= dungeon.WEARY_AFTER
    return Delving(turn, wandering, wandering.is_checked_on(turn), longest // time.TURN, rest_due, weary)
