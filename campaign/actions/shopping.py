"""Buying and selling."""

from campaign.actions.items import new_item, receive, take_up
from campaign.actions.money import pay
from campaign.actions.mounts import add_animals
from campaign.derived import things
from campaign.engine.act import Act
from campaign.models import Creature, Item
from rules import money, shopping
from rules.equipment import EQUIPMENT, clash, class_limit
from rules.wording import listed


def buy(act: Act, buyer: Creature, basket: shopping.Basket, *, common: bool = False) -> str:
    """Pays, from the `common` stock or the buyer's own coins, and hands over. Returns a sentence for the log."""
    cost, goods = shopping.price(basket), shopping.goods(basket)
    pay(act, act.table.party if common else buyer, cost, "that basket")
    outfit(act, buyer, goods)
    names = [EQUIPMENT[kind].name + (f" ×{count:,}" if count > 1 else "") for kind, count in goods.items()]
    paid = money.text(cost) + (" from the common stock" if common else "")
    return f"{buyer.name} buys {listed(names)} for {paid}." if goods else ""


def outfit(act: Act, owner: Creature, goods: dict[str, int]) -> None:
    """Hands over single things by their keys: animals are led, tack goes on them, and better armour is put on."""
    new: list[Item] = []
    for kind, count in goods.items():
        gear = EQUIPMENT[kind]
        if gear.category == "mount":
            add_animals(act, owner, kind, count)
        else:
            new += [new_item(None, kind, each) for each in ([count] if gear.stacks else [1] * count)]
    for_animals = [item for item in new if item.gear.category in ("tack", "vehicle")]
    for item in for_animals:
        _harness(act, owner, item)
    receive(act, owner, [item for item in new if item not in for_animals])
    kept = [item for item in act.table.items_of(owner) if item in new]
    for item in sorted(kept, key=lambda item: (item.gear.is_worn, item.gear.cost_gp), reverse=True):
        if owner.is_character and _is_worth_taking_up(act, owner, item):
            take_up(act, item)


def _is_worth_taking_up(act: Act, owner: Creature, item: Item) -> bool:
    gear = item.gear
    if not (gear.is_worn or "melee" in gear.qualities) or gear.category not in ("armour", "shield", "weapon"):
        return False
    rivals = [each.gear for each in act.table.items_of(owner) if each.in_use and clash(each.gear, gear)]
    is_better = all(gear.ac is not None and gear.ac < (rival.ac or 0) for rival in rivals)
    return is_better and not class_limit(owner.character.hero.calling, gear)


def _harness(act: Act, owner: Creature, item: Item) -> None:
    """It goes on the first of the owner's animals that lacks one. A cart with nothing to pull it is the party's."""
    kept = [each for each in things.animals(act.table) if owner.id in (each.keeper_id, each.id)]
    lacking = [each for each in kept if all(has.kind != item.kind for has in act.table.items_of(each))]
    item.in_use = bool(lacking) and item.gear.is_worn
    receive(act, lacking[0] if lacking else act.table.party if item.gear.category == "vehicle" else owner, [item])
