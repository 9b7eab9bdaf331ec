"""An attack by one combatant or by a whole band: who may strike whom, and with what."""

from campaign.actions.combat import blows
from campaign.actions.combat.deeds import current, hold_to_step, mark_acted
from campaign.actions.combat.movement import bring_together
from campaign.actions.table.picks import hold_to_picks
from campaign.derived import creatures
from campaign.derived.checks import Picks
from campaign.derived.combat import attacks, bands, fight, ground, steps
from campaign.derived.combat.attacks import Arm
from campaign.engine.act import Act, Kind
from campaign.engine.refusals import NotYours, Refusal
from campaign.engine.registry import Who, action
from campaign.engine.table import Mode
from campaign.models import Creature, Encounter, Side
from rules.combat import engagement, weapons
from rules.combat.situation import Fact


@action(Who.PARTY, Mode.COMBAT, stepwise=True)
def attack(act: Act, *, attacker: str, arm: str, target: str, most: int | None, picks: Picks) -> None:
    """`attacker` is a creature or a band, and `target` a creature or a spread. With no arm, each uses its usual one."""
    table, band = act.table, bands.find(act.table, attacker)
    if band and not (act.seat.is_referee or band.side.is_party):
        raise NotYours("That is not your character.")
    armed = _ready_in(act, band, arm)[:most] if band else [_ready(act, act.creature(attacker), arm)]
    leader = armed[0][0]
    side = fight.own_side(table, leader)
    victims = _victims(act, leader, side, target)
    orders = [(striker, weapon, victim) for (striker, weapon), victim in engagement.spread(armed, victims)]
    stance = steps.footing(table, side)
    for striker, weapon, victim in orders:
        if not act.seat.is_referee:
            _hold_a_player(act, stance, (striker, weapon, victim), picks)
        elif not weapon.reaches_afar:
            bring_together(act, striker, victim)  # By the referee's word, they have closed.
        _hold_to_the_rules(act, (striker, weapon, victim), picks)

    name = band.name if band else leader.name
    if side not in fight.acting_sides(table):
        act.log(Kind.RULING, f"{name} {'act' if len(orders) > 1 else 'acts'} out of turn.")
    one = f"{leader.name} attacks {victims[0].name} ({armed[0][1].label.lower()})"
    act.occasion = f"{name}: {len(orders)} attacks" if len(orders) > 1 else one
    mark_acted(act, [striker for striker, _ in armed])
    blows.strike(act, orders, picks)
    blows.use_powers(act, orders, victims)


def _ready(act: Act, striker: Creature, key: str) -> tuple[Creature, Arm]:
    table = act.table
    chosen = attacks.arm_of(table, striker, key) if key else None
    arm = chosen or steps.usual_arm(table, striker, steps.footing_of(table, striker))
    if arm is None:
        raise Refusal(f"{striker.name} has no attack.")
    act.hold_to(not (reason := fight.why_not_attack(table, striker)), reason)
    return striker, arm


def _ready_in(act: Act, band: bands.Band, key: str) -> list[tuple[Creature, Arm]]:
    found = [(each, arm) for each, arm in steps.band_arms(act.table, band, key) if act.controls(each)]
    if not found:
        raise Refusal(f"{band.name}: nobody has an attack to make in this step.")
    return found


def _victims(act: Act, striker: Creature, side: Side, target: str) -> list[Creature]:
    if target not in bands.SPREADS:
        return [act.find(fight.targets_for(act.table, striker), target, "target")]
    if found := bands.spread_over(act.table, side, target):
        return found
    raise Refusal("There is nobody left to attack.")


def _hold_a_player(act: Act, stance: steps.Footing, order: blows.Order, picks: Picks) -> None:
    """Steps and places in the line are the referee's to bend without a warning."""
    table, (striker, arm, victim), facts = act.table, order, picks.get("facts", ())
    now = Encounter.Step(current(act).step)
    hold_to_step(act, now if stance.allows(arm, now) else stance.step_for(arm))
    may_reach = arm.reaches_afar or Fact.BACKSTAB in facts or not fight.is_held_back(table, striker)
    act.hold_to(may_reach, f"{striker.name} is behind the front rank, and cannot reach in melee.")
    act.hold_to(
        not (arm.needs_room and fight.is_engaged(table, striker)),
        f"{striker.name} is in melee, with no room to shoot or throw.",
    )
    if Fact.BRACED in facts and arm.has("brace"):
        act.hold_to(attacks.has_charged(table, victim, rounds_ago=1), "Nobody has charged.")


def _hold_to_the_rules(act: Act, order: blows.Order, picks: Picks) -> None:
    table, (striker, arm, victim), facts = act.table, order, picks.get("facts", ())
    hold_to_picks(act, striker, picks)
    distance = ground.between(table, striker, victim)
    act.hold_to(arm.reaches(distance), f"{victim.name} is out of reach, {ground.worded(table, distance)}.")
    act.hold_to(not arm.is_empty, f"{striker.name} has nothing left to shoot from the {arm.blows[0].label}.")
    if arm.kind == weapons.OIL:
        has_tinder = any(each.kind == "tinder-box" for each in table.items_of(striker))
        can_light = has_tinder or creatures.burning_lights(table)
        act.hold_to(can_light, "Oil must be lit, and there is no flame or tinder box at hand.")
    act.hold_to(not (Fact.BACKSTAB in facts and arm.missile), "A backstab is made in melee.")
    if Fact.BRACED in facts and (striker.is_character or not act.seat.is_referee):
        act.hold_to(arm.has("brace") and not arm.missile, "Only a spear or a pole arm can be braced.")
