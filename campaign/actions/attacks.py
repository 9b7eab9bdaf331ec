"""An attack in a fight, with its damage applied."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.actions import rounds
from campaign.actions.deeds import deed_for, hold_to_step
from campaign.actions.health import wound
from campaign.actions.picks import hold_to_picks
from campaign.derived import attacks, creatures, fight
from campaign.derived.checks import Picks
from campaign.engine.act import Act, Kind
from campaign.engine.refusals import Refusal
from campaign.engine.registry import Who, action
from campaign.engine.table import Mode
from campaign.models import Creature
from rules.dungeon import MELEE_REACH
from rules.monsters import Blow
from rules.rolls import Amount, Result, roll_all
from rules.systems import Strike
from rules.wording import listed


@action(Who.PARTY, Mode.COMBAT, stepwise=True)
def attack(act: Act, *, attacker: str, arm: str, target: str, picks: Picks) -> None:
    """With no arm named, the attacker uses its usual one."""
    table, striker = act.table, act.creature(attacker)
    weapon = attacks.arm_of(table, striker, arm) if arm else fight.usual_arm(table, striker)
    if weapon is None:
        raise Refusal(f"{striker.name} has no attack.")
    victim = act.find(fight.targets_for(table, striker), target, "target")
    hold_to_picks(act, striker, picks)
    act.hold_to(not (reason := fight.why_not_attack(table, striker)), reason)
    hold_to_step(act, fight.step_for(table, weapon))
    if act.seat.is_referee and not weapon.reaches_afar:
        rounds.current(act).change(distance=MELEE_REACH)  # By the referee's word, they have closed.
    act.hold_to(attacks.in_range(table, weapon), f"{victim.name} is out of reach, {attacks.distance(table)} feet away.")

    if creatures.side_of(table, striker) not in fight.acting_sides(table):
        act.log(Kind.RULING, f"{striker.name} acts out of turn.")
    act.occasion = f"{striker.name} attacks {victim.name} ({weapon.label.lower()})"
    deed_for(act, striker).change(acted=True)
    if blows := [blow for blow in weapon.blows if not blow.is_power]:
        _strike(act, striker, victim, blows, attacks.strike(table, striker, weapon, picks, victim))
    for power in (blow for blow in weapon.blows if blow.is_power):
        _use_power(act, striker, victim, power)


def _strike(act: Act, striker: Creature, victim: Creature, blows: Sequence[Blow], strike: Strike) -> None:
    system, block = act.table.system, victim.stat_block
    check = system.attack(strike, creatures.armour_class(act.table, victim))
    check = replace(check, blind=not act.seat.is_referee and block is not None and not block.ac_known)
    tries = roll_all(act.dice, [check.titled(f"To hit ({blow.label})" if blows[1:] else "To hit") for blow in blows])
    landed = [blow for blow, result in zip(blows, tries, strict=True) if result.success]
    harm = roll_all(act.dice, [system.damage(strike, dice) for blow in landed if (dice := blow.dice(striker.hp))])
    if block:
        block.change(ac_known=True)

    damage = sum(result.total for result in harm)
    means = listed(list(dict.fromkeys(blow.label for blow in landed or blows)))
    means = "" if means in ("weapon", "attack") else f" ({means})"
    if not landed:
        line = f"{striker.name} misses {victim.name}{means}."
    else:
        times = {1: "", 2: " twice"}.get(len(landed), f" {len(landed)} times")
        for_damage = f" for {damage} damage" if harm else ""
        line = f"{striker.name} hits {victim.name}{times}{means}{for_damage}.{wound(act, victim, damage)}"
    riders = list(dict.fromkeys(effect.replace("-", " ") for blow in landed for effect in blow.effects))
    reminder = f"To apply: {listed(riders)}." if riders else ""
    if block and landed and (immunity := _immunity(block.tags)):
        reminder += f" Remember its {immunity}."
    _tell(act, striker, victim, line, reminder.strip(), [*tries, *harm])


def _use_power(act: Act, striker: Creature, victim: Creature, power: Blow) -> None:
    """It takes no roll to hit, and most allow a save, so its damage is rolled and left to the referee."""
    dice = power.dice(striker.hp)
    harm = roll_all(act.dice, [Amount("Damage", dice)] if dice else [])
    outcomes = [f"{result.total} damage" for result in harm] + [effect.replace("-", " ") for effect in power.effects]
    reminder = f"To apply, after any save: {listed(outcomes)}." if outcomes else ""
    _tell(act, striker, victim, f"{striker.name} uses its {power.label} on {victim.name}.", reminder, harm)


def _immunity(tags: Sequence[str]) -> str:
    found = (tag for tag in tags if tag.startswith(("mundane-immunity", "only-harmed-by", "half-damage")))
    return "; ".join(tag.replace("-", " ").replace(":", ": ") for tag in found)


def _tell(act: Act, striker: Creature, victim: Creature, line: str, secret: str, rolls: Sequence[Result]) -> None:
    """A monster's working would give away its Hit Dice, so that stays with the referee."""
    shown, hidden = (rolls, ()) if striker.is_character else ((), rolls)
    act.announce(Kind.COMBAT, line, rolls=shown, secret=secret, secret_rolls=hidden, about=[striker, victim])
