"""Damage, healing and death."""

from campaign.derived import creatures, fight
from campaign.derived.attacks import deed_of
from campaign.engine.act import Act, Kind
from campaign.engine.refusals import Refusal
from campaign.engine.registry import Who, action
from campaign.models import Creature, Deed
from rules.dice import parse_amount
from rules.rolls import Amount, roll
from rules.wording import counted

MOST_HIT_POINTS = 9_999


@action(Who.REFEREE)
def change_hp(act: Act, *, creature: str, change: str, amount: str) -> None:
    """`change` is "damage", "heal" or "set", and `amount` a number or dice."""
    subject = act.creature(creature)
    dice = parse_amount(amount)
    result = roll(act.dice, Amount("Healing" if change == "heal" else "Damage", dice, least=0 if dice.pools else None))
    if result.total < 0:
        raise Refusal(f"“{amount}” is less than nothing. Type 4 for damage, +4 to heal, or =4 to set.")
    rolls = [result] if dice.pools else []
    known, looked = creatures.is_known(act.table, subject), creatures.health(subject)
    if change == "damage":
        if subject.is_dead:
            raise Refusal(f"{subject.name} is dead already. To bring them back, heal with + or set with =.")
        line = f"{subject.name} takes {result.total:,} damage.{wound(act, subject, result.total)}"
        act.report(Kind.COMBAT, line, openly=known, rolls=rolls, about=[subject])
        return
    was = subject.hp
    if change == "heal":
        subject.change(hp=min(was + result.total, subject.max_hp))
        line = f"{subject.name} regains {counted(subject.hp - was, 'hit point')}."
    elif result.total > MOST_HIT_POINTS:
        raise Refusal(f"Hit points can be at most {MOST_HIT_POINTS:,}.")
    elif result.total == 0:
        line = f"{subject.name} is set to 0 hit points.{wound(act, subject, was)}"
    else:
        subject.change(hp=result.total, max_hp=max(subject.max_hp, result.total))
        line = f"{subject.name} is set to {counted(subject.hp, 'hit point')}."
    if was == 0 and subject.hp:
        line += " The referee rules that they live."
    act.report(Kind.RULING, line, openly=subject.is_character, rolls=rolls, about=[subject])
    if known and creatures.health(subject) != looked:
        act.show()


def wound(act: Act, victim: Creature, damage: int) -> str:
    """Applies damage, and returns what else came of it as sentences to add to the log line."""
    was_alive = not victim.is_dead
    victim.change(hp=max(victim.hp - damage, 0))
    side, acting = creatures.side_of(act.table, victim), fight.acting_sides(act.table)
    if victim.is_dead and was_alive:
        if len(acting) > 1 and side in acting:
            deed_for(act, victim).change(dying_blow=True)
        return f" {victim.name} {'dies' if victim.is_character else 'falls'}."
    deed = deed_of(act.table, victim)
    casting = deed and deed.intent == Deed.Intent.SPELL and deed.declared_before_initiative and not deed.acted
    if deed and casting and damage and acting and side not in acting and not deed.disrupted:
        deed.change(disrupted=True)
        return f" {victim.name}'s spell is lost."
    return ""


def deed_for(act: Act, creature: Creature) -> Deed:
    encounter = act.table.encounter
    assert encounter is not None
    found = deed_of(act.table, creature)
    return found or act.table.add(Deed(encounter=encounter, creature=creature, round=max(encounter.round, 1)))
