"""What a creature can attack with, and how an attack stands before it is rolled."""

from dataclasses import dataclass

from campaign.derived import creatures
from campaign.derived.checks import Picks, circumstances
from campaign.engine.table import Table
from campaign.models import Creature, Deed
from rules import monsters
from rules.dungeon import MELEE_REACH
from rules.equipment import UNARMED, Gear
from rules.errors import RuleError
from rules.monsters import Blow
from rules.situation import Fact, range_fact
from rules.systems import Strike


@dataclass(frozen=True)
class Arm:
    """A weapon used one way, or one of a monster's routines."""

    key: str
    label: str
    blows: tuple[Blow, ...]
    missile: bool = False
    ranges: tuple[int, ...] = ()
    thrown: bool = False

    @property
    def reaches_afar(self) -> bool:
        return self.missile or all(blow.is_power for blow in self.blows)


def arms(table: Table, creature: Creature) -> list[Arm]:
    """The heaviest come first."""
    if creature.stat_block:
        return [
            Arm(str(index), monsters.describe(routine), routine, all(blow.is_missile for blow in routine))
            for index, routine in enumerate(creature.stat_block.line.routines)
        ]
    weapons = {item.kind: item.gear for item in table.items_of(creature) if item.gear.category == "weapon"}
    heaviest = sorted(weapons.values(), key=lambda gear: -int(gear.damage.rpartition("d")[2]))
    melee = [_arm(gear, missile=False) for gear in heaviest if "melee" in gear.qualities]
    missiles = [_arm(gear, missile=True) for gear in heaviest if "missile" in gear.qualities]
    return [*melee, *sorted(missiles, key=lambda arm: arm.thrown), _arm(UNARMED, missile=False)]


def _arm(gear: Gear, *, missile: bool) -> Arm:
    thrown = missile and "melee" in gear.qualities
    return Arm(
        key=f"{gear.key}.{'missile' if missile else 'melee'}",
        label=f"{gear.name}, thrown" if thrown else gear.name,
        blows=(Blow(gear.name.lower(), gear.damage),),
        missile=missile,
        ranges=gear.ranges if missile else (),
        thrown=thrown,
    )


def arm_of(table: Table, creature: Creature, key: str) -> Arm:
    for arm in arms(table, creature):
        if arm.key == key:
            return arm
    raise RuleError(f"{creature.name} no longer has that attack.")


def distance(table: Table) -> int:
    """Sides are taken to be in melee until someone says how far apart they are."""
    return max((table.encounter and table.encounter.distance) or 0, MELEE_REACH)


def in_range(table: Table, arm: Arm) -> bool:
    if arm.ranges:
        return distance(table) <= arm.ranges[-1]
    return arm.reaches_afar or distance(table) == MELEE_REACH


def deed_of(table: Table, creature: Creature) -> Deed | None:
    return next((deed for deed in table.deeds if deed.creature_id == creature.id), None)


def strike(
    table: Table,
    attacker: Creature,
    arm: Arm,
    picks: Picks,
    target: Creature | None = None,
    *,
    at_a_distance: bool = False,
) -> Strike:
    """Adds all that the app knows to what was picked. Range counts with a target, or `at_a_distance`."""
    facts: set[Fact | None] = {Fact(fact) for fact in picks.get("facts", ())}
    facts.update(condition.when_attacking for condition in creatures.conditions(table, attacker))
    if creatures.is_weary(table, attacker):
        facts.add(Fact.WEARY)
    if target:
        facts.update(condition.when_attacked for condition in creatures.conditions(table, target))
        if (deed := deed_of(table, target)) and deed.intent == Deed.Intent.RETREAT:
            facts.add(Fact.RETREATING)
    if (target or at_a_distance) and arm.ranges and not facts & {Fact.SHORT_RANGE, Fact.LONG_RANGE}:
        facts.add(range_fact(distance(table), arm.ranges))
    known = frozenset(fact for fact in facts if fact)
    return Strike(
        attacker.figures, arm.missile, known, circumstances(picks, dark=creatures.cannot_see(table, attacker))
    )
