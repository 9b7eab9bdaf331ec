"""What each combatant has done in a round, and what a wound does to that."""

from campaign.actions.health import Wound, on_wound
from campaign.derived import creatures, fight
from campaign.derived.attacks import deed_of
from campaign.engine.act import Act
from campaign.models import Creature, Deed, Encounter


def deed_for(act: Act, creature: Creature) -> Deed:
    encounter = act.table.encounter
    assert encounter is not None
    found = deed_of(act.table, creature)
    return found or act.table.add(Deed(encounter=encounter, creature=creature, round=max(encounter.round, 1)))


@on_wound
def _in_the_round(act: Act, wound: Wound) -> str:
    victim = wound.victim
    side, acting = creatures.side_of(act.table, victim), fight.acting_sides(act.table)
    if wound.fatal:
        if len(acting) > 1 and side in acting:
            deed_for(act, victim).change(dying_blow=True)
        return ""
    return disrupt(act, victim).strip() if wound.damage else ""


def disrupt(act: Act, victim: Creature) -> str:
    """A caster who is hit or fails a save before their side's go loses the spell. Returns a sentence to add."""
    deed, acting = deed_of(act.table, victim), fight.acting_sides(act.table)
    if not (deed and deed.intent == Deed.Intent.SPELL and deed.declared_before_initiative):
        return ""
    if deed.acted or deed.disrupted or victim.is_dead or not acting or creatures.side_of(act.table, victim) in acting:
        return ""
    deed.change(disrupted=True)
    return f" {victim.name}'s spell is lost."


def hold_to_step(act: Act, step: Encounter.Step) -> None:
    """A referee may act for anyone at any point in the round. Players wait for their step."""
    if act.seat.is_referee or act.table.encounter is None:
        return
    act.hold_to(act.table.is_partys_go, "It is not the party's go.")
    act.hold_to(
        act.table.encounter.step == step,
        f"That comes in the {step.value} step, and this is {act.table.encounter.step}.",
    )
