"""Which step of the round a weapon belongs to, and which step comes next."""

from dataclasses import dataclass

from campaign.derived import attacks, fight, morale
from campaign.derived.attacks import Arm, deed_of
from campaign.derived.bands import Band
from campaign.derived.creatures import side_of
from campaign.engine.table import Table
from campaign.models import Creature, Deed, Encounter, Side
from rules.engagement import REACH

Step = Encounter.Step
SIDE_STEPS = (Step.MORALE, Step.MOVEMENT, Step.MISSILES, Step.SPELLS, Step.MELEE)
ATTACK_STEPS = (Step.MISSILES, Step.MELEE, Step.SLOW)


@dataclass(frozen=True)
class Go:
    """One step for the sides that rolled one initiative."""

    initiative: int
    step: Encounter.Step


@dataclass(frozen=True)
class Footing:
    """What decides when a side's weapons come into play. It is worked out once, and serves a whole horde."""

    gap: int
    goes_last: bool
    front: list[Creature] | None
    narrow: bool

    def step_for(self, arm: Arm) -> Encounter.Step:
        """Breath and the like go with missiles from afar, and with melee at close quarters."""
        if arm.is_slow and not self.goes_last:
            return Step.SLOW
        return Step.MISSILES if arm.missile or (arm.reaches_afar and self.gap > REACH) else Step.MELEE

    def allows(self, arm: Arm, step: str) -> bool:
        """Whoever waited for the slow weapons may use any other instead."""
        return step in (self.step_for(arm), Step.SLOW)

    def is_in_front(self, creature: Creature) -> bool:
        return self.front is None or creature in self.front


def footing(table: Table, side: Side) -> Footing:
    others = [each.initiative for each in table.sides if each != side and each.initiative is not None]
    return Footing(
        gap=fight.gap_to_enemy(table, side),
        goes_last=all(other > (side.initiative or 0) for other in others),
        front=fight.front_rank(table, side) if side.is_party else None,
        narrow=table.encounter is not None and not table.encounter.open_ground,
    )


def footing_of(table: Table, creature: Creature) -> Footing:
    side = side_of(table, creature)
    assert side is not None
    return footing(table, side)


def arms_in_step(table: Table, creature: Creature, stance: Footing, step: str) -> list[Arm]:
    return [arm for arm in attacks.arms(table, creature) if arm.reaches(stance.gap) and stance.allows(arm, step)]


def due_arm(table: Table, creature: Creature, stance: Footing, step: str) -> Arm | None:
    """What it would use in this step if nobody chose for it. In melee, only a bow or sling from behind is worth it."""
    usable = [arm for arm in attacks.arms(table, creature) if arm.reaches(stance.gap) and arm.is_handy]
    in_front, apart = stance.is_in_front(creature), stance.gap > REACH
    close = [arm for arm in usable if not arm.reaches_afar and (in_front or not stance.narrow)]
    far = [arm for arm in usable if arm.reaches_afar]
    if creature.is_character:
        far = [arm for arm in far if apart or not (in_front or arm.thrown)]
    return next((arm for arm in (*close[:1], *far[:1]) if stance.step_for(arm) == step), None)


def is_waiting(table: Table, creature: Creature) -> bool:
    """Whether its weapon is slow, and the time for that is still to come."""
    if table.encounter is None or table.encounter.step == Step.SLOW:
        return False
    return due_arm(table, creature, footing_of(table, creature), Step.SLOW) is not None


def usual_arm(table: Table, creature: Creature, stance: Footing) -> Arm | None:
    """What is due in this step, or else in range. In the melee step, its first arm."""
    step = table.encounter.step if table.encounter else ""
    every = attacks.arms(table, creature)
    in_range = [arm for arm in every if arm.reaches(stance.gap) and arm.is_handy and step != Step.MELEE]
    return due_arm(table, creature, stance, step) or next(iter(in_range or every), None)


def band_arms(table: Table, band: Band, key: str = "") -> list[tuple[Creature, Arm]]:
    """Those of a band who can attack, each with the arm of that key or else their own choice.

    A party keeps to the step and to its ranks. Monsters attack whenever the referee says.
    """
    stance, step = footing(table, band.side), table.encounter.step if table.encounter else ""

    def arm_for(member: Creature) -> Arm | None:
        if band.side.is_party:
            return due_arm(table, member, stance, step if step in ATTACK_STEPS else Step.MELEE)
        if key:
            return next((arm for arm in attacks.arms(table, member) if arm.key == key), None)
        return usual_arm(table, member, stance)

    ready = (each for each in band.members if not fight.why_not_attack(table, each))
    found = [(each, arm) for each in ready if (arm := arm_for(each))]
    shooting = [(each, arm) for each, arm in found if arm.reaches_afar]
    return shooting if step == Step.MISSILES and shooting else found


def has_business(table: Table, side: Side, step: Encounter.Step) -> bool:
    """Whether a step is worth stopping at."""
    if step == Step.MORALE:
        return side.state == Side.State.BROKEN or bool(morale.due(table, side))
    everyone = [each for each in fight.roster(table, side) if each.is_character or not side.is_party]
    if step == Step.SPELLS:
        return any(not fight.why_not_cast(table, each) for each in everyone)
    ready, stance = (each for each in everyone if not fight.why_not_attack(table, each)), footing(table, side)
    if step == Step.MOVEMENT:
        moving = (Deed.Intent.WITHDRAW, Deed.Intent.RETREAT)
        leaving = any((deed := deed_of(table, each)) and deed.intent in moving for each in fight.standing(table, side))
        return leaving or (stance.gap > REACH and any(ready))
    return any(due_arm(table, each, stance, step) for each in ready)


def next_go(table: Table, *, skipping_side: bool = False) -> Go | None:
    """The next step with business in it, or None at the end of the round. Slow weapons come after every side."""
    encounter = table.encounter
    assert encounter is not None
    acting = encounter.acting_on
    rolled = {side.initiative for side in fight.in_play(table) if side.initiative is not None}
    initiatives = sorted(rolled if acting is None else {*rolled, acting}, reverse=True)
    goes = [Go(each, step) for each in initiatives for step in SIDE_STEPS]
    goes += [Go(each, Step.SLOW) for each in initiatives]
    if acting is not None:
        skipping = skipping_side and encounter.step != Step.SLOW
        goes = goes[goes.index(Go(acting, Step.MELEE if skipping else Step(encounter.step))) + 1 :]
    for go in goes:
        if any(has_business(table, side, go.step) for side in fight.sides_on(table, go.initiative)):
            return go
    return None
