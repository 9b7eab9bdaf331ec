"""A creature's armour, speed and state."""

from campaign.derived import things
from campaign.engine.table import Table
from campaign.models import Creature, Effect, Side
from rules import dungeon
from rules.conditions import CONDITIONS, Condition
from rules.equipment import UNARMOURED
from rules.rolls import Modifier, bonus, modifiers


def armour_working(table: Table, creature: Creature) -> tuple[Modifier, ...]:
    return modifiers(*things.armour_working(table, creature), Modifier("referee's ruling", creature.ac_ruling))


def armour_class(table: Table, creature: Creature) -> int | None:
    """None for a thing that cannot be missed."""
    base = creature.stat_block.ac if creature.stat_block else UNARMOURED
    return None if base is None else base - bonus(armour_working(table, creature))


def speed(table: Table, creature: Creature) -> int:
    return things.speed(table, creature) if creature.speed_ruling is None else creature.speed_ruling


def slowest(table: Table, creatures: list[Creature]) -> int:
    return min((speed(table, each) for each in creatures if not each.is_dead), default=0)


def conditions(table: Table, creature: Creature) -> list[Condition]:
    running = (effect for effect in table.effects_on(creature) if not effect.is_paused)
    return [CONDITIONS[effect.code] for effect in running if effect.code in CONDITIONS]


def is_helpless(table: Table, creature: Creature) -> bool:
    return any(condition.helpless for condition in conditions(table, creature))


def able_members(table: Table) -> list[Creature]:
    """Those of the party who are here and can do things."""
    return [each for each in table.present if not each.is_dead and not is_helpless(table, each)]


def time_exploring(table: Table, creature: Creature) -> int:
    return 0 if creature.exploring_since is None else table.time_of(creature) - creature.exploring_since


def is_weary(table: Table, creature: Creature) -> bool:
    return time_exploring(table, creature) >= dungeon.WEARY_AFTER


def side_of(table: Table, creature: Creature) -> Side | None:
    if creature.side_id:
        return next(side for side in table.sides if side.id == creature.side_id)
    return next((side for side in table.sides if side.party_id == creature.party_id), None)


def is_known(table: Table, creature: Creature) -> bool:
    """Whether players know that it is there."""
    return creature.side_id is None or any(side.revealed for side in table.sides if side.id == creature.side_id)


def health(creature: Creature) -> str:
    """As much as players can tell of a foe."""
    return "down" if creature.is_dead else "hurt" if creature.hp < creature.max_hp else "unhurt"


def burning_lights(table: Table) -> list[Effect]:
    here = {each.id for each in table.present}
    lights = (effect for effect in table.effects if effect.kind == Effect.Kind.LIGHT and not effect.is_paused)
    return [light for light in lights if light.creature_id in here]


def is_dark(table: Table) -> bool:
    return table.delve is not None and not table.delve.lit and not burning_lights(table)


def cannot_see(table: Table, creature: Creature) -> bool:
    return creature.is_present and is_dark(table) and not creature.figures.infravision
