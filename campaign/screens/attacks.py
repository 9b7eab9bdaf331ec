"""The board on which an attacker, or a band of them, is set against targets, with the odds on each."""

from dataclasses import dataclass
from uuid import UUID

from campaign.derived import attacks, bands, creatures, fight, steps
from campaign.derived.attacks import Arm
from campaign.derived.bands import Band
from campaign.engine.table import Table
from campaign.models import Creature, Seat, Side
from campaign.screens.picks import Choices, Picker, Tick, picker
from rules.classes import Hero
from rules.names import CharacterClass
from rules.rolls import Check, bonus
from rules.situation import COVER, LISTED, Fact
from rules.wording import signed

# Short enough for one line of buttons.
_QUICK = {
    Fact.FROM_BEHIND: "Behind",
    Fact.BACKSTAB: "Backstab",
    Fact.CHARGE: "Charge",
    Fact.BRACED: "Braced",
    Fact.LOOKING_AWAY: "Looks away",
    Fact.TARGET_LOOKING_AWAY: "Foe looks away",
}


@dataclass(frozen=True)
class Chip:
    value: str
    label: str
    chosen: bool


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
    """`key` is that of a creature or a band, and `count` is how many of a band are ready."""

    key: str
    name: str
    side_id: UUID
    count: int | None
    spreads: bool
    arms: tuple[Chip, ...]
    working: str
    cover: tuple[Tick, ...]
    facts: tuple[Tick, ...]
    targets: tuple[Target, ...]
    picker: Picker


def referee_board(seat: Seat, table: Table, choices: Choices) -> Board | None:
    """It offers whoever is next on the acting side, and anyone else on request."""
    key = choices.fields.get("attacker", "")
    everyone = (each for side in fight.in_play(table) for each in fight.roster(table, side))
    picked = bands.find(table, key) or next((each for each in everyone if str(each.id) == key), None)
    attacker = picked or _next_up(table)
    if isinstance(attacker, Band):
        return _band_board(seat, table, attacker, choices)
    return _board(seat, table, attacker, attacks.arms(table, attacker), choices) if attacker else None


def player_board(seat: Seat, table: Table, attacker: Creature, choices: Choices) -> Board | None:
    """There only while this character may attack."""
    assert table.encounter is not None
    if not table.is_partys_go or fight.why_not_attack(table, attacker) or not fight.targets_for(table, attacker):
        return None
    arms = steps.arms_in_step(table, attacker, steps.footing_of(table, attacker), table.encounter.step)
    if steps.is_waiting(table, attacker):
        arms = [arm for arm in arms if arm.item]  # A fist would only tempt them to throw the round away.
    if fight.is_held_back(table, attacker) and not _is_a_thief(attacker):
        arms = [arm for arm in arms if arm.reaches_afar]
    return _board(seat, table, attacker, arms, choices.within(table.moment_for(seat))) if arms else None


def _next_up(table: Table) -> Band | Creature | None:
    """Monsters go as a band. Players attack from their phones, so in the party those whom the referee runs go first."""
    assert table.encounter is not None
    acting = [side for side in fight.acting_sides(table) if fight.enemies(table, side)]
    for side in sorted(acting, key=lambda side: side.is_party):
        band = bands.bands(table, side)[0]
        if ready := [each for each, _ in steps.band_arms(table, band)]:
            return band if ready[1:] and not side.is_party else min(ready, key=lambda each: bool(table.seat_of(each)))
    return next((bands.bands(table, side)[0] for side in acting or fight.in_play(table)), None)


def _board(seat: Seat, table: Table, attacker: Creature, arms: list[Arm], choices: Choices) -> Board:
    side = creatures.side_of(table, attacker)
    assert side is not None
    usual = steps.usual_arm(table, attacker, steps.footing(table, side))
    by_value = {f"{attacker.id}/{arm.key}": arm for arm in arms}
    arm = by_value.get(choices.fields.get("arm", "")) or (usual if usual in arms else next(iter(arms), None))
    chips = tuple(Chip(value, _label(each), each == arm) for value, each in by_value.items())
    return _laid_out(
        seat, table, side, str(attacker.id), attacker.name, [(attacker, arm)] if arm else [], chips, choices
    )


def _band_board(seat: Seat, table: Table, band: Band, choices: Choices) -> Board:
    """A band of one kind can be told which of its routines to use."""
    alike = len({each.stat_block_id for each in band.members}) == 1 and not band.side.is_party
    arms = {f"{band.key}/{arm.key}": arm for arm in attacks.arms(table, band.members[0])} if alike else {}
    chosen = arms.get(choices.fields.get("arm", ""))
    armed = steps.band_arms(table, band, chosen.key if chosen else "")
    chips = tuple(Chip(value, arm.label, bool(armed) and arm == armed[0][1]) for value, arm in arms.items())
    return _laid_out(seat, table, band.side, band.key, band.name, armed, chips, choices, count=len(armed))


def _laid_out(
    seat: Seat,
    table: Table,
    side: Side,
    key: str,
    name: str,
    armed: list[tuple[Creature, Arm]],
    chips: tuple[Chip, ...],
    choices: Choices,
    count: int | None = None,
) -> Board:
    """A band shows odds only where they are the same for all of it."""
    alike = len({(each.stat_block_id or each.id, arm.key) for each, arm in armed}) == 1
    example = armed[0] if alike else None
    # The fallen keep their tiles, so that no target slides under a finger meant for another.
    enemies = fight.enemies(table, side)
    standing = {each for enemy in enemies for each in fight.standing(table, enemy)}
    targets = [each for enemy in enemies for each in fight.roster(table, enemy)]
    offered, picked = picker(seat, table, choices.picks), choices.picks.get("facts", ())
    quick = _quick_facts(seat, table, example) if offered.offers_picks else []
    cover = {fact: signed(LISTED[fact].to_hit) if LISTED[fact].to_hit else "Full" for fact in COVER}
    each_their_own = (
        "Each has their own odds." if armed else "None is left to attack in this step. Tap anyone to choose them."
    )
    return Board(
        key=key,
        name=name,
        side_id=side.id,
        count=count,
        spreads=bool(armed) and (count is not None or armed[0][1].blows[0].is_power),
        arms=chips,
        working=_working(table, side, *example, choices) if example else each_their_own,
        cover=tuple(Tick(fact, cover[fact], fact.label, fact in picked) for fact in COVER if offered.offers_picks),
        facts=tuple(Tick(fact, _QUICK[fact], _hint(fact), fact in picked) for fact in quick),
        targets=tuple(_target(seat, table, example, each, each not in standing, choices) for each in targets),
        picker=offered,
    )


def _quick_facts(seat: Seat, table: Table, example: tuple[Creature, Arm] | None) -> list[Fact]:
    """What only the people at the table can know, as far as it could be true of this attack."""
    barred = {Fact.BACKSTAB, Fact.CHARGE, Fact.BRACED}
    if example and not example[1].reaches_afar:
        attacker, arm = example
        barred -= {Fact.BACKSTAB} if _is_a_thief(attacker) else set()
        barred -= {Fact.BRACED} if arm.has("brace") else set()
        barred -= (
            {Fact.CHARGE} if seat.is_referee and (arm.has("charge") or attacks.can_charge(table, *example)) else set()
        )
    return [fact for fact in _QUICK if fact not in barred]


def _is_a_thief(creature: Creature) -> bool:
    return isinstance(hero := creature.figures, Hero) and hero.is_a(CharacterClass.THIEF)


def _hint(fact: Fact) -> str:
    listed = LISTED[fact]
    worth = [f"{signed(listed.to_hit)} to hit"] * bool(listed.to_hit) + ["double damage"] * (listed.times > 1)
    return f"{fact.label}: {', '.join(worth)}"


def _label(arm: Arm) -> str:
    stack = arm.shot or (arm.item if arm.thrown else None)
    return f"{arm.label} ×{stack.quantity if stack else 0}" if stack or arm.is_empty else arm.label


def _working(table: Table, side: Side, attacker: Creature, arm: Arm, choices: Choices) -> str:
    blow = arm.blows[0]
    if blow.is_power:
        return "No roll to hit."
    strike = attacks.strike(table, attacker, arm, choices.picks, distance=fight.gap_to_enemy(table, side))
    applied = table.system.attack(strike, 0).modifiers
    named = f" ({', '.join(map(str, applied))})" if applied else ""
    dice = blow.dice(attacker.hp) if len(set(arm.blows)) == 1 else None
    damage = f", damage {table.system.damage(strike, dice).formula}" if dice else ""
    return f"{signed(bonus(applied))} to hit{named}{damage}{', slow' if arm.is_slow else ''}."


def _target(
    seat: Seat, table: Table, example: tuple[Creature, Arm] | None, target: Creature, down: bool, choices: Choices
) -> Target:
    known = seat.is_referee or target.stat_block is None or target.stat_block.ac_known
    check = None
    if example and known and not down and not example[1].blows[0].is_power:
        strike = attacks.strike(table, *example, choices.picks, target, truly=seat.is_referee)
        check = attacks.to_hit(table, strike, target)
    state = "gone" if down and not target.is_dead else creatures.health(target)
    return Target(target.id, target.name, state, down, check)
