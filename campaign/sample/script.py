"""Plays the sample campaign's actions."""

from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from campaign.engine.orders import Order
from campaign.engine.perform import perform
from campaign.engine.table import Table, parties
from campaign.models import Party, Seat
from rules.dice import Dice


@dataclass(frozen=True)
class Script:
    referee: Seat
    party: Party
    dice: Dice

    @property
    def table(self) -> Table:
        return Table(self.referee.campaign, parties(self.referee.campaign).get(id=self.party.id))

    def play(self, action: str, *, by: Seat | None = None, rolling: Dice | None = None, **values: Any) -> None:
        seat = by or self.referee
        order = Order(action, str(self.party.id), uuid4().hex, values, self.table.moment_for(seat))
        perform(seat, order, rolling or self.dice)
