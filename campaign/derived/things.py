"""What a creature's belongings do for it, and to it."""

from campaign.engine.table import Table
from campaign.models import Creature
from rules import load
from rules.equipment import armour_modifiers
from rules.rolls import Modifier


def armour_working(table: Table, creature: Creature) -> tuple[Modifier, ...]:
    if not creature.is_character:
        return ()
    worn = [item.gear for item in table.items_of(creature) if item.in_use]
    return armour_modifiers(worn, creature.character.dexterity)


def carried(table: Table, creature: Creature) -> list[load.Carried]:
    return [load.Carried(item.gear, item.quantity, item.in_use) for item in table.items_of(creature)]


def speed(table: Table, creature: Creature) -> int:
    if creature.stat_block:
        return creature.stat_block.line.speed
    return load.speed(carried(table, creature), load.Encumbrance(table.campaign.encumbrance))
