"""Handing out equipment, and using it up."""

from campaign.engine.act import Act, Kind
from campaign.engine.refusals import Refusal
from campaign.engine.registry import Who, action
from campaign.models import Creature, Item
from rules.equipment import EQUIPMENT

MOST_IN_A_STACK = 1_000_000_000


def new_item(holder: Creature, kind: str, quantity: int) -> Item:
    gear = EQUIPMENT[kind]
    in_use = gear.category in ("armour", "shield")
    return Item(creature=holder, name=gear.name, kind=kind, quantity=quantity, in_use=in_use)


def held(act: Act, holder: Creature, kind: str) -> Item | None:
    return next((item for item in act.table.items_of(holder) if item.kind == kind), None)


def use_up(act: Act, item: Item, quantity: int = 1) -> None:
    if quantity > item.quantity:
        raise Refusal(f"{item.known_as}: only {item.quantity:,} left, not {quantity:,}.")
    if quantity == item.quantity:
        act.table.remove(item)
    else:
        item.change(quantity=item.quantity - quantity)


@action(Who.REFEREE)
def give_item(act: Act, *, creature: str, kind: str, quantity: int) -> None:
    holder = act.find(act.table.members, creature, "character")
    if stack := held(act, holder, kind):
        if stack.quantity + quantity > MOST_IN_A_STACK:
            raise Refusal(f"A stack can hold at most {MOST_IN_A_STACK:,}.")
        stack.change(quantity=stack.quantity + quantity)
    else:
        act.table.add(new_item(holder, kind, quantity))
    act.announce(Kind.PARTY, f"{holder.name} gains: {EQUIPMENT[kind].name} ×{quantity:,}.", about=[holder])


@action(Who.PARTY)
def spend_item(act: Act, *, item: str, quantity: int) -> None:
    stack = act.find(act.table.items, item, "item")
    holder = act.creature(str(stack.creature_id))
    use_up(act, stack, quantity)
    act.announce(Kind.PARTY, f"{holder.name} uses up or parts with: {stack.known_as} ×{quantity:,}.", about=[holder])
