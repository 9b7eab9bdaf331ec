"""The party and its foes as they stand, put into the terms of a forecast. Nothing here is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaign.derived import checks, conditions, creatures
from campaign.derived.combat import attacks, fight, morale
from campaign.derived.combat.arms import Arm, arms_of
from campaign.engine.table import Table
from campaign.models import Creature, Side
from campaign.models.bestiary import StatBlock, figures_of
from rules.bestiary import forecast
from rules.bestiary.forecast import Band, Fighter, Forecast, Nerve, Routine, Spread, Swing
from rules.bestiary.monsters import Blow, StatLine
from rules.combat.morale import Trigger
from rules.combat.situation import Fact
from rules.conditions import CONDITIONS
from rules.magic import mechanisms, powers
from rules.rolls import Amount
from rules.systems import Strike

_AT_CLOSE_QUARTERS: checks.Picks = {"facts": [Fact.SHORT_RANGE.value]}


@dataclass(frozen=True)
class Outlook:
    """`friends` are in the order of the forecast's fighters."""

    forecast: Forecast
    friends: list[Creature]
    foes: list[Creature]
    narrow: bool


def of_the_encounter(table: Table) -> Outlook | None:
    """Hidden sides count, and all who are hostile fight as one."""
    sides = [side for side in table.sides if side.state == Side.State.STANDING and fight.fighters(table, side)]
    hostile = [side for side in sides if not side.is_friendly]
    if not hostile:
        return None
    foes = [each for side in hostile for each in fight.fighters(table, side)]
    allies = [each for side in sides if side.is_friendly and not side.is_party for each in fight.fighters(table, side)]
    steadiest = max(hostile, key=lambda side: morale.check(table, side).chance)
    nerve = Nerve(
        max(map(morale.score, foes)),
        morale.check(table, steadiest),
        already_dead=sum(each.is_dead for side in hostile for each in fight.roster(table, side)),
        checked=frozenset(map(Trigger, steadiest.morale_triggers_checked)),
        passes=steadiest.morale_passes,
    )
    caught = [side for side in table.sides if fight.is_surprised(table, side)]
    surprised = fight.partys_side(table) in caught, all(side in caught for side in hostile)
    return _play(table, allies, foes, nerve, narrow=fight.is_narrow(table), surprised=surprised)


def against(table: Table, line: StatLine, count: int) -> Outlook | None:
    """A fight that has not happened, with monsters whose hit points are rolled afresh for each play."""
    block = StatBlock(**figures_of(line))
    foes = [Creature(name=line.name, stat_block=block, hp=0, max_hp=0)] * count
    score = morale.score(foes[0])
    return _play(table, [], foes, Nerve(score, table.system.morale(score)), narrow=table.delve is not None)


def _play(
    table: Table,
    allies: Sequence[Creature],
    foes: list[Creature],
    nerve: Nerve,
    *,
    narrow: bool,
    surprised: tuple[bool, bool] = (False, False),
) -> Outlook | None:
    party = table.adventurers
    if not party:
        return None
    friends, abreast = [*allies, *party], table.party.abreast
    ours = Band(_fighters(table, friends, foes), None, surprised[0], abreast + len(allies), narrow)
    theirs = Band(_fighters(table, foes, friends), nerve, surprised[1], abreast if narrow else None, narrow)
    return Outlook(forecast.forecast(ours, theirs, table.system.initiative("Initiative")), friends, foes, narrow)


def _fighters(table: Table, side: Sequence[Creature], enemies: Sequence[Creature]) -> tuple[Fighter, ...]:
    targets = list({attacks.likeness(table, each): each for each in enemies}.values())
    kinds = {
        kind: Fighter(
            Spread.exactly(1),
            place,
            _best_routine(table, each, targets, missile=False) or _best_routine(table, each, targets, missile=True),
            _best_routine(table, each, targets, missile=True),
            helpless=creatures.is_helpless(table, each),
            mourned=each.is_character,
        )
        for place, (kind, each) in enumerate({attacks.likeness(table, each): each for each in side}.items())
    }
    return tuple(replace(kinds[attacks.likeness(table, each)], hit_points=_hit_points(each)) for each in side)


def _hit_points(creature: Creature) -> Spread:
    if creature.stat_block and not creature.max_hp:
        return forecast.spread_of(Amount("Hit points", creature.stat_block.line.hit_points, least=1))
    return Spread.exactly(creature.hp)


def _best_routine(table: Table, striker: Creature, targets: Sequence[Creature], *, missile: bool) -> Routine | None:
    """Everyone uses what hurts these foes most. From the rear, that is something that can be shot every round."""
    if any(each.no_attacks for each in conditions.conditions(table, striker)):
        return None
    arms = [arm for arm in arms_of(table, striker) if arm.missile == missile and arm.is_handy and not arm.thrown]
    routines = [
        Routine(tuple(_swings(table, striker, arm, target) for target in targets), arm.is_slow)
        for arm in arms
        if not all(blow.is_power or "hull" in blow.effects for blow in arm.blows)
    ]
    return max(routines, key=lambda routine: routine.menace, default=None)


def _swings(table: Table, striker: Creature, arm: Arm, target: Creature) -> tuple[Swing, ...]:
    strike = attacks.strike(table, striker, arm, _AT_CLOSE_QUARTERS, target, truly=True)
    swings = {blow: _swing(table, striker, arm, strike, blow, target) for blow in set(arm.blows) if not blow.is_power}
    return tuple(swings[blow] for blow in arm.blows if blow in swings) * conditions.attacks_a_round(table, striker)


def _swing(table: Table, striker: Creature, arm: Arm, strike: Strike, blow: Blow, target: Creature) -> Swing:
    def gets_through(damage: int) -> int:
        return attacks.harm(table, striker, arm, target, damage)[0]

    dice = blow.dice(max(_hit_points(striker).totals))
    harm = table.system.damage(strike, dice) if dice else None
    swing = forecast.swing(attacks.to_hit(table, strike, target), harm, gets_through)
    for effect in blow.effects:
        if striker.stat_block and (special := powers.rider(striker.stat_block.line, effect)):
            swing = _with_rider(table, swing, special.power, target)
    return swing


def _with_rider(table: Table, swing: Swing, power: mechanisms.Power, target: Creature) -> Swing:
    """Adds what ends a fight for its victim at a touch. Slow poison and stone count as death."""
    if mechanisms.why_immune(power, target.figures, alone=True):
        return swing
    takes = float(1 - checks.save_against(table, target, power, {}).chance) if power.save else 1.0
    condition = CONDITIONS.get(power.condition)
    drained_dry = power.drains >= mechanisms.level_of(target.figures)
    if power.kills or drained_dry or power.condition in ("petrified", "poisoned"):
        return replace(swing, kills=takes)
    return replace(swing, disables=takes) if condition and (condition.helpless or condition.no_attacks) else swing
