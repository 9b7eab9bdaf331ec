"""Retainers in service: their loyalty, their wages and their leaving."""

from collections.abc import Iterable

from campaign.derived import retainers
from campaign.engine.act import Act, Kind
from campaign.models import Creature
from rules.rolls import roll_all


def check_loyalty(act: Act, creatures: Iterable[Creature], why: str) -> list[Creature]:
    """Tries the retainers among them in peril. Those who fail flee, and are returned. `why` is as in "first death"."""
    table, tried = act.table, set(creatures)
    checked = [(each, job) for each, job in retainers.employed(table) if each in tried and each.is_present]
    results = roll_all(act.secret_dice, [retainers.loyalty_check(table, *pair) for pair in checked])
    fled = []
    for (creature, _), result in zip(checked, results, strict=True):
        if not result.success:
            creature.change(own_clock=act.read_clock())
            fled.append(creature)
        line = f"{creature.name} {'stands firm' if result.success else 'loses heart and flees'}"
        act.announce(Kind.PARTY, f"{line} ({why})." if why else f"{line}.", secret_rolls=[result], about=[creature])
    return fled
