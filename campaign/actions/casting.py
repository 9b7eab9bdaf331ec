"""Casting a spell."""

from campaign.actions import effects
from campaign.actions.deeds import deed_for, hold_to_step
from campaign.derived import fight
from campaign.engine.act import Act, Kind
from campaign.engine.registry import Who, action
from campaign.engine.table import Mode
from campaign.models import Creature, Effect, Encounter
from rules import time


@action(Who.PARTY, Mode.COMBAT, stepwise=True)
def cast_spell(act: Act, *, creature: str, spell: str, rounds: int | None) -> None:
    """Logs the spell and times it. What it does is for the referee to apply."""
    table, caster = act.table, act.creature(creature)
    act.hold_to(not (reason := fight.why_not_cast(table, caster)), reason)
    hold_to_step(act, Encounter.Step.SPELLS)
    deed = deed_for(act, caster)
    spell = deed.spell or spell
    hold_to_spell(act, caster, spell)
    deed.change(acted=True)
    name = spell or "a spell"
    if rounds:
        timer = Effect(kind=Effect.Kind.SPELL, name=spell or "Spell", creature=caster, secret=not caster.is_character)
        effects.start(act, timer, rounds)
    line = f"{caster.name} casts {name}" + (f", which lasts {time.length(rounds)}." if rounds else ".")
    if caster.is_character:
        act.announce(Kind.COMBAT, line, about=[caster])
    else:
        act.announce(Kind.COMBAT, f"{caster.name} casts a spell.", secret=line if spell or rounds else "")


def hold_to_spell(act: Act, caster: Creature, spell: str) -> None:
    if not caster.is_character:
        return
    sheet = caster.character
    act.hold_to(sheet.hero.casts_spells, f"{caster.name} cannot cast spells.")
    if spell and sheet.hero.calling.is_arcane and not act.seat.is_referee:
        act.hold_to(spell in sheet.spell_book, f"{spell} is not in {caster.name}'s spell book.")
