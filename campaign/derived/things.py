"""Where belongings are, and what they do for a creature and to it."""

from collections import Counter
from collections.abc import Collection, Iterable

from campaign.engine import holdings
from campaign.engine.table import Table
from campaign.models import Creature, Item, Party, Place
from rules import load, money, mounts
from rules.equipment import armour_modifiers
from rules.rolls import Modifier, modifiers
from rules.shopping import second_hand

Holder = Creature | Item | Party | Place


def in_the_field(table: Table) -> bool:
    return table.party.delve_id is not None or table.party.journey_id is not None


def encumbrance(table: Table) -> load.Encumbrance:
    return load.Encumbrance(table.campaign.encumbrance)


def common_stock(table: Table) -> list[Item]:
    """What the party has with it and nobody owns, containers' contents included."""
    return holdings.by_creature(table.items)[table.party.id]


def on_the_ground(table: Table) -> list[Item]:
    return holdings.by_creature(table.items)[table.party.ground_id] if table.party.ground_id else []


def inside(table: Table, container: Item) -> list[Item]:
    """At any depth."""
    contents = [item for item in table.items if item.container_id == container.id]
    return contents + [deeper for item in contents if item.gear.capacity for deeper in inside(table, item)]


def outermost(table: Table, item: Item) -> Item:
    return holdings.outermost(table.items)[item.id]


def bearer(table: Table, item: Item) -> Creature | None:
    """Whose it is, unless it is in the common stock or on the ground."""
    creature_id = outermost(table, item).creature_id
    return table.creature(creature_id) if creature_id else None


def within_reach(table: Table, owner: Creature | Party) -> list[Item]:
    """What they have with them and then, if they are there, what they keep in town."""
    outer = holdings.outermost(table.items)
    owned = [item for item in table.items if outer[item.id].holder_id == owner.id]
    stored = [] if in_the_field(table) else [item for item in owned if outer[item.id].in_town]
    return [item for item in owned if not outer[item.id].in_town] + stored


def purse(items: Iterable[Item]) -> dict[str, int]:
    coins: Counter[str] = Counter()
    for item in items:
        if item.kind in money.COINS:
            coins[item.kind] += item.quantity
    return dict(coins)


def wealth(table: Table, owner: Creature | Party) -> int:
    """The coins that they can spend here, in copper pieces."""
    return money.worth(purse(within_reach(table, owner)))


def going_price(item: Item, quantity: int) -> int | None:
    """What it fetches as players know it, in copper pieces. None where the referee must name a price."""
    if item.is_identified and (item.value_cp or item.is_magic):
        return item.value_cp * quantity or None
    return second_hand(item.gear, quantity) if item.gear.cost_gp else None


def supply_stacks(table: Table, kinds: Collection[str]) -> list[Item]:
    """In the order that they are used up: by kind as given, and the common stock first."""
    at_hand = common_stock(table) + [item for each in table.present for item in table.items_of(each)]
    return [item for kind in kinds for item in at_hand if item.kind == kind]


def supplies(table: Table, kinds: Collection[str]) -> int:
    return sum(item.quantity for item in supply_stacks(table, kinds))


def armour_working(table: Table, creature: Creature) -> tuple[Modifier, ...]:
    """As players know it. `hidden_armour` is the rest."""
    worn = [item for item in table.items_of(creature) if item.in_use]
    magic = _armour_magic(item for item in worn if item.is_identified)
    if creature.is_character:
        return armour_modifiers([item.gear for item in worn], creature.character.dexterity) + magic
    bare = (creature.stat_block and creature.stat_block.ac) or 0
    barding = [Modifier("barding", max(bare - item.gear.ac, 0)) for item in worn if item.gear.ac is not None]
    return modifiers(*barding) + magic


def hidden_armour(table: Table, creature: Creature) -> tuple[Modifier, ...]:
    """Unidentified bonuses, which count, and show only to referees."""
    return _armour_magic(item for item in table.items_of(creature) if item.in_use and not item.is_identified)


def _armour_magic(worn: Iterable[Item]) -> tuple[Modifier, ...]:
    return modifiers(*(Modifier(f"magic ({item.name})", item.bonus) for item in worn if item.gear.is_worn))


def wards(table: Table, creature: Creature, *, identified: bool) -> tuple[Modifier, ...]:
    """What worn rings and cloaks add to saves."""
    worn = (item for item in table.items_of(creature) if item.in_use and item.gear.category == "magic")
    return modifiers(*(Modifier(item.name, item.bonus) for item in worn if item.is_identified == identified))


def as_load(items: Iterable[Item]) -> list[load.Carried]:
    return [load.Carried(item.gear, item.quantity, item.in_use) for item in items]


def carried(table: Table, creature: Creature) -> list[load.Carried]:
    """What is on a cart is pulled, not carried."""
    items = table.items_of(creature)
    pulled = {each.id for item in items if item.kind in mounts.VEHICLES for each in inside(table, item)}
    return as_load(item for item in items if item.id not in pulled)


def weight(table: Table, creature: Creature) -> int:
    """An animal's includes its rider, with all that the rider carries."""
    own = load.weight(carried(table, creature), encumbrance(table))
    rider = rider_of(table, creature)
    return own + mounts.RIDER_WEIGHT + weight(table, rider) if rider else own


def most_carried(creature: Creature) -> int:
    return mounts.loads(creature.stat_block.line)[1] if creature.stat_block else load.MOST_CARRIED


def bulk(items: Iterable[Item]) -> int:
    """What these take up in a container, however loads are reckoned."""
    return sum(item.gear.weight * item.quantity for item in items)


def capacity(table: Table, container: Item) -> int:
    if container.kind in mounts.VEHICLES and teams(table) >= 2:
        return mounts.VEHICLES[container.kind].heavy_load * container.quantity
    return container.gear.capacity * container.quantity


def room_in(table: Table, holder: Creature | Item) -> int:
    if isinstance(holder, Item):
        return capacity(table, holder) - bulk(inside(table, holder))
    return most_carried(holder) - weight(table, holder)


def animals(table: Table) -> list[Creature]:
    """The party's, if they are alive and here."""
    return [each for each in table.present if not each.is_character and not each.is_dead]


def hitched(table: Table) -> list[str]:
    """The kind of each vehicle that is being pulled."""
    return [item.kind for each in animals(table) for item in table.items_of(each) if item.kind in mounts.VEHICLES]


def has_vehicle(table: Table) -> bool:
    return bool(hitched(table))


def teams(table: Table) -> int:
    """How many times over the party's animals can draw what is hitched to them."""
    return mounts.teams([each.stat_block.line for each in animals(table) if each.stat_block], hitched(table))


def mount_of(table: Table, rider: Creature) -> Creature | None:
    """Out of doors, a character rides the first saddled animal that they keep."""
    if not (table.is_outdoors and rider.is_present) or rider.is_dead:
        return None
    kept = (each for each in animals(table) if each.keeper_id == rider.id)
    return next((each for each in kept if any(i.kind == "saddle" and i.in_use for i in table.items_of(each))), None)


def is_mounted(table: Table, creature: Creature) -> bool:
    return mount_of(table, creature) is not None


def rider_of(table: Table, animal: Creature) -> Creature | None:
    keeper = next((each for each in table.creatures if each.id == animal.keeper_id), None) if animal.keeper_id else None
    return keeper if keeper and mount_of(table, keeper) == animal else None


def speed(table: Table, creature: Creature) -> int:
    if creature.stat_block is None:
        if mount := mount_of(table, creature):
            return speed(table, mount) if mount.speed_ruling is None else mount.speed_ruling
        return load.speed(carried(table, creature), encumbrance(table), haul=creature.has_haul)
    line = creature.stat_block.line
    if creature.party_id is None:
        return line.speed
    laden = line.speed if encumbrance(table) is load.Encumbrance.OFF else mounts.speed(line, weight(table, creature))
    if any(item.kind in mounts.VEHICLES for item in table.items_of(creature)):
        return min(laden, mounts.VEHICLE_SPEED if teams(table) else 0)
    return laden
