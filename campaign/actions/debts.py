"""Bills that have to be met, and the debts that they leave."""

from campaign.actions.money import pay
from campaign.derived import downtime, things
from campaign.engine.act import Act
from campaign.models import Creature
from campaign.models.downtime import Debt


def charge(act: Act, payer: Creature, cp: int, owed_for: str) -> int:
    """Takes what they have, and the rest becomes a debt. It never refuses and logs nothing. Returns what was paid."""
    if paid := min(cp, things.wealth(act.table, payer)):
        pay(act, payer, paid, owed_for)
    owe(act, payer, cp - paid, owed_for)
    return paid


def owe(act: Act, debtor: Creature, cp: int, owed_for: str) -> None:
    if not cp:
        return
    if debt := next((each for each in downtime.debts_of(act.table, debtor) if each.owed_for == owed_for), None):
        debt.change(cp=debt.cp + cp)
    else:
        act.table.add(Debt(creature=debtor, owed_for=owed_for, cp=cp))
