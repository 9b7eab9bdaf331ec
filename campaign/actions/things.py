"""Handing out equipment, and using it up."""

from campaign.actions.items import label, use_up
from campaign.actions.shopping import outfit
from campaign.engine.act import Act, Kind
from campaign.engine.registry import Who, action
from rules.equipment import EQUIPMENT


@action(Who.REFEREE)
def give_item(act: Act, *, creature: str, kind: str, quantity: int) -> None:
    holder = act.find(act.table.members, creature, "character")
    outfit(act, holder, {kind: quantity})
    act.announce(Kind.PARTY, f"{holder.name} gains: {EQUIPMENT[kind].name} ×{quantity:,}.", about=[holder])


@action(Who.PARTY)
def spend_item(act: Act, *, item: str, quantity: int) -> None:
    stack = act.find(act.table.items, item, "item")
    holder = act.creature(str(stack.creature_id))
    use_up(act, stack, quantity)
    act.announce(Kind.PARTY, f"{holder.name} uses up {label(stack, quantity)}.", about=[holder])
