"""The board on which an attacker is set against targets, with the odds on each."""

from dataclasses import dataclass
from uuid import UUID

from campaign.derived import attacks, creatures, fight
from campaign.derived.attacks import Arm
from campaign.engine.table import Table
from campaign.models import Creature, Seat
from campaign.screens.picks import Choices, Picker, picker
from rules.rolls import Check, bonus
from rules.wording import signed


@dataclass(frozen=True)
class Chip:
    value: str
    label: str
    chosen: bool
    spent: bool = False


@dataclass(frozen=True)
class Target:
    """A player has no `check` until the party has attacked this kind of foe."""

    id: UUID
    name: str
    state: str
    down: bool
    check: Check | None


@dataclass(frozen=True)
class Board:
    attacker_id: UUID
    attacker: str
    acting: tuple[Chip, ...]
    others: tuple[Chip, ...]
    arms: tuple[Chip, ...]
    working: str
    targets: tuple[Target, ...]
    picker: Picker


def referee_board(seat: Seat, table: Table, choices: Choices) -> Board | None:
    """It offers the next of the acting side who has yet to act, and anyone else on request."""
    assert table.encounter is not None
    choices = choices.within(table.moment_for(seat))
    armed = [
        each
        for side in table.sides
        for each in fight.roster(table, side)
        if not fight.why_not_attack(table, each) or each in fight.standing(table, side)
        if attacks.arms(table, each) and fight.targets_for(table, each)
    ]
    sides = fight.acting_sides(table)
    acting = [each for each in armed if creatures.side_of(table, each) in sides]
    ready = [each for each in armed if not fight.why_not_attack(table, each)]
    # Players attack from their phones, so those whom the referee runs come first.
    due = sorted((each for each in acting if each in ready), key=_has_a_player)
    in_step = [each for each in due if fight.arms_in_step(table, each, table.encounter.step)]
    picked = [each for each in armed if str(each.id) == choices.fields.get("attacker")]
    attacker = next(iter(picked or in_step or due or acting or armed), None)
    if attacker is None:
        return None

    def chips(creatures: list[Creature]) -> tuple[Chip, ...]:
        return tuple(Chip(str(each.id), each.name, each == attacker, each not in ready) for each in creatures)

    others = [each for each in armed if each not in acting]
    return _board(seat, table, attacker, attacks.arms(table, attacker), choices, chips(acting), chips(others))


def player_board(seat: Seat, table: Table, attacker: Creature, choices: Choices) -> Board | None:
    """There only while this character may attack."""
    assert table.encounter is not None
    arms = fight.arms_in_step(table, attacker, table.encounter.step)
    if (
        not table.is_partys_go
        or not arms
        or fight.why_not_attack(table, attacker)
        or not fight.targets_for(table, attacker)
    ):
        return None
    return _board(seat, table, attacker, arms, choices.within(table.moment_for(seat)), (), ())


def _has_a_player(creature: Creature) -> bool:
    return creature.is_character and creature.character.seat_id is not None


def _board(
    seat: Seat,
    table: Table,
    attacker: Creature,
    arms: list[Arm],
    choices: Choices,
    acting: tuple[Chip, ...],
    others: tuple[Chip, ...],
) -> Board:
    by_value = {f"{attacker.id}/{arm.key}": arm for arm in arms}
    arm = by_value.get(choices.fields.get("arm", "")) or fight.usual_arm(table, attacker) or arms[0]
    # The fallen keep their tiles, so that no target slides under a finger meant for another.
    targets = [each for side in fight.sides_against(table, attacker) for each in fight.roster(table, side)]
    return Board(
        attacker_id=attacker.id,
        attacker=attacker.name,
        acting=acting,
        others=others,
        arms=tuple(Chip(value, each.label, each == arm) for value, each in by_value.items()),
        working=_working(table, attacker, arm, choices),
        targets=tuple(_target(seat, table, attacker, arm, each, choices) for each in targets),
        picker=picker(seat, table, choices.picks),
    )


def _working(table: Table, attacker: Creature, arm: Arm, choices: Choices) -> str:
    blow = arm.blows[0]
    if blow.is_power:
        return "No roll to hit."
    strike = attacks.strike(table, attacker, arm, choices.picks, at_a_distance=True)
    applied = table.system.attack(strike, 0).modifiers
    named = f" ({', '.join(map(str, applied))})" if applied else ""
    dice = blow.dice(attacker.hp) if len(set(arm.blows)) == 1 else None
    damage = f", damage {table.system.damage(strike, dice).formula}" if dice else ""
    return f"{signed(bonus(applied))} to hit{named}{damage}."


def _target(seat: Seat, table: Table, attacker: Creature, arm: Arm, target: Creature, choices: Choices) -> Target:
    known = seat.is_referee or target.stat_block is None or target.stat_block.ac_known
    check = None
    if known and not target.is_dead and not arm.blows[0].is_power:
        strike = attacks.strike(table, attacker, arm, choices.picks, target)
        check = table.system.attack(strike, creatures.armour_class(table, target))
    state = f"{target.hp}/{target.max_hp} hp" if seat.is_referee else creatures.health(target)
    return Target(target.id, target.name, state, target.is_dead, check)
