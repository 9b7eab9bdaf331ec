"""Who is in a fight, whose go it is, and which step comes next."""

from dataclasses import dataclass

from campaign.derived import attacks
from campaign.derived.attacks import Arm, deed_of
from campaign.derived.creatures import is_helpless, side_of
from campaign.engine.table import Table
from campaign.models import Creature, Deed, Encounter, Side
from rules import morale
from rules.classes import Hero
from rules.dungeon import MELEE_REACH

Step = Encounter.Step
SIDE_STEPS = (Step.MORALE, Step.MOVEMENT, Step.MISSILES, Step.SPELLS, Step.MELEE)
UNSTATED_MORALE = 7


@dataclass(frozen=True)
class Go:
    """One step for the sides that rolled one initiative."""

    initiative: int
    step: Encounter.Step


def roster(table: Table, side: Side) -> list[Creature]:
    return table.present if side.is_party else [each for each in table.creatures if each.side_id == side.id]


def standing(table: Table, side: Side) -> list[Creature]:
    if side.state == Side.State.FLED:
        return []
    return [each for each in roster(table, side) if not each.is_dead]


def is_fighting(table: Table, side: Side) -> bool:
    return side.state != Side.State.SURRENDERED and bool(standing(table, side))


def is_over(table: Table) -> bool:
    """At most one side is left, and nobody felled in a tied round has still to strike."""
    last_blows = any(deed.dying_blow and not deed.acted for deed in table.deeds)
    return sum(is_fighting(table, side) for side in table.sides) < 2 and not last_blows


def sides_on(table: Table, initiative: int | None) -> list[Side]:
    return [] if initiative is None else [side for side in table.sides if side.initiative == initiative]


def acting_sides(table: Table) -> list[Side]:
    return sides_on(table, table.encounter.acting_on) if table.encounter else []


def sides_against(table: Table, creature: Creature) -> list[Side]:
    own = side_of(table, creature)
    return [side for side in table.sides if side != own and is_fighting(table, side)]


def targets_for(table: Table, attacker: Creature) -> list[Creature]:
    return [each for side in sides_against(table, attacker) for each in standing(table, side)]


def why_not_act(table: Table, creature: Creature, *, whatever_declared: bool = False) -> str:
    """What stops this creature from attacking or casting this round, if anything does."""
    deed, side = deed_of(table, creature), side_of(table, creature)
    if not creature.is_present:
        return f"{creature.name} is not here."
    if creature.is_dead and not (deed and deed.dying_blow):
        return f"{creature.name} is dead."
    if is_helpless(table, creature):
        return f"{creature.name} cannot move."
    if side and side.state != Side.State.STANDING:
        return f"{creature.name} is out of the fight."
    if side and side.surprised and table.encounter and table.encounter.round <= 1:
        return f"{creature.name} is surprised, and loses this round."
    if deed and deed.disrupted:
        return f"{creature.name}'s spell was disrupted, and the round is lost."
    if deed and deed.acted:
        return f"{creature.name} has already acted this round."
    if deed and deed.intent == Deed.Intent.RETREAT and not whatever_declared:
        return f"{creature.name} is retreating, and can do nothing else this round."
    return ""


def why_not_attack(table: Table, creature: Creature) -> str:
    deed = deed_of(table, creature)
    casting = deed and deed.intent == Deed.Intent.SPELL
    return why_not_act(table, creature) or (f"{creature.name} declared a spell this round." if casting else "")


def why_not_cast(table: Table, creature: Creature) -> str:
    deed, encounter = deed_of(table, creature), table.encounter
    declared = deed and deed.intent == Deed.Intent.SPELL
    excused = encounter and encounter.round == 1 and encounter.began_at_once and casts_spells(creature)
    return why_not_act(table, creature) or ("" if declared or excused else f"{creature.name} declared no spell.")


def casts_spells(creature: Creature) -> bool:
    figures = creature.figures
    if isinstance(figures, Hero):
        return figures.casts_spells
    return any(tag.startswith(("spells:", "magic-powers")) for tag in figures.tags)


def step_for(table: Table, arm: Arm) -> Encounter.Step:
    """Breath and the like go with missiles from afar, and with melee at close quarters."""
    from_afar = arm.missile or (arm.reaches_afar and attacks.distance(table) > MELEE_REACH)
    return Step.MISSILES if from_afar else Step.MELEE


def arms_in_step(table: Table, creature: Creature, step: str) -> list[Arm]:
    usable = [arm for arm in attacks.arms(table, creature) if attacks.in_range(table, arm)]
    return [arm for arm in usable if step_for(table, arm) == step]


def usual_arm(table: Table, creature: Creature) -> Arm | None:
    """What it would use now: something for this step, or else in range. In the melee step, its heaviest arm."""
    step = table.encounter.step if table.encounter else ""
    every = attacks.arms(table, creature)
    in_range = [arm for arm in every if attacks.in_range(table, arm) and step != Step.MELEE]
    return next(iter(arms_in_step(table, creature, step) or in_range or every), None)


def morale_score(table: Table, side: Side) -> int:
    blocks = [each.stat_block for each in standing(table, side) if each.stat_block]
    return max((block.morale or UNSTATED_MORALE for block in blocks), default=UNSTATED_MORALE)


def morale_due(table: Table, side: Side) -> list[morale.Trigger]:
    """The triggers that this side has reached and not yet checked for."""
    alive = standing(table, side)
    if side.is_party or side.state != Side.State.STANDING or not alive:
        return []
    if not morale.still_checks(morale_score(table, side), side.morale_passes):
        return []
    size = len(roster(table, side))
    helpless = sum(is_helpless(table, each) for each in alive)
    reached = morale.triggers(size=size, dead=size - len(alive), helpless=helpless)
    return [trigger for trigger in morale.Trigger if trigger in reached and trigger not in side.morale_triggers_checked]


def has_business(table: Table, side: Side, step: Encounter.Step) -> bool:
    """Whether a step is worth stopping at."""
    if step == Step.MORALE:
        return side.state == Side.State.BROKEN or bool(morale_due(table, side))
    everyone = roster(table, side)
    apart = attacks.distance(table) > MELEE_REACH
    if step == Step.MOVEMENT:
        moving = (Deed.Intent.WITHDRAW, Deed.Intent.RETREAT)
        leaving = any((deed := deed_of(table, each)) and deed.intent in moving for each in standing(table, side))
        return leaving or (apart and any(not why_not_attack(table, each) for each in everyone))
    if step == Step.SPELLS:
        return any(not why_not_cast(table, each) for each in everyone)
    ready = [each for each in everyone if not why_not_attack(table, each)]
    if step == Step.MISSILES and not apart and side.is_party:
        front_rank = standing(table, side)[: table.party.abreast]
        ready = [each for each in ready if each not in front_rank]
    # In melee, only a bow or sling behind the front rank is worth stopping for.
    return any(apart or not arm.thrown for each in ready for arm in arms_in_step(table, each, step))


def next_go(table: Table, *, skipping_side: bool = False) -> Go | None:
    """The next step with business in it, or None at the end of the round."""
    encounter = table.encounter
    assert encounter is not None
    initiatives = sorted({side.initiative for side in table.sides if side.initiative is not None}, reverse=True)
    goes = [Go(initiative, step) for initiative in initiatives for step in SIDE_STEPS]
    if (acting := encounter.acting_on) is not None:
        steps_left = () if skipping_side else SIDE_STEPS[SIDE_STEPS.index(Step(encounter.step)) + 1 :]
        goes = [go for go in goes if go.initiative < acting or (go.initiative == acting and go.step in steps_left)]
    return next(
        (go for go in goes if any(has_business(table, side, go.step) for side in sides_on(table, go.initiative))), None
    )
