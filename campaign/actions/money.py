"""Paying and being paid. Coins are items, so each of these changes stacks."""

from campaign.actions.items import holder_of, new_item, receive, use_up
from campaign.derived import things
from campaign.derived.things import Holder
from campaign.engine.act import Act
from campaign.engine.refusals import Refusal
from campaign.models import Creature, Party
from rules import money


def pay(act: Act, payer: Creature | Party, cp: int, what: str) -> None:
    """Takes the coins and gives change, and logs nothing. A referee who overrules a shortfall takes all there is."""
    if cp < 0:
        raise Refusal("A sum of money cannot be less than nothing.")
    stacks = [item for item in things.within_reach(act.table, payer) if item.kind in money.COINS]
    has = money.worth(things.purse(stacks))
    who = payer.name if isinstance(payer, Creature) else "The common stock"
    act.hold_to(cp <= has, f"{who} has {money.text(has)}, and needs {money.text(cp)} for {what}.")
    if not (cp := min(cp, has)):
        return
    # Coins kept in town go first, if there are enough, so that nobody's load changes for the worse.
    stored = [item for item in stacks if things.outermost(act.table, item).in_town]
    stacks = stored if money.worth(things.purse(stored)) >= cp else stacks
    before = things.purse(stacks)
    after = money.after_paying(before, cp)
    holder, in_town = holder_of(stacks[0]), stacks[0].in_town
    for stack in stacks:
        if (spent := min(stack.quantity, before[stack.kind] - after.get(stack.kind, 0))) > 0:
            before[stack.kind] -= spent
            use_up(act, stack, spent)
    change = {coin: count - before.get(coin, 0) for coin, count in after.items()}
    add_coins(act, holder, change, in_town=in_town)


def earn(act: Act, holder: Holder, cp: int) -> None:
    """Adds a sum in gold, silver and copper, and logs nothing."""
    add_coins(act, holder, money.in_coins(cp))


def add_coins(act: Act, holder: Holder, purse: money.Purse, *, in_town: bool = False) -> None:
    receive(act, holder, [new_item(None, coin, count) for coin, count in purse.items() if count], in_town=in_town)
