"""Checks by name, such as "ability:strength", "save:wands", "skill:listen" or "chance:2-in-6"."""

from typing import TypedDict

from campaign.derived.creatures import cannot_see
from campaign.engine.table import Table
from campaign.models import Creature
from rules import skills
from rules.circumstances import Circumstances
from rules.dice import Chance, parse
from rules.errors import RuleError
from rules.names import Ability, Save
from rules.rolls import Check


class Picks(TypedDict, total=False):
    """What someone chose for a roll, as plain JSON."""

    factors: list[list[str]]
    plain: int
    magical: bool
    facts: list[str]


def circumstances(picks: Picks, *, dark: bool = False) -> Circumstances:
    return Circumstances(tuple((key, why) for key, why in picks.get("factors", ())), picks.get("plain", 0), dark)


def skill_of(roll: str) -> skills.Skill | None:
    kind, _, key = roll.partition(":")
    return skills.SKILLS.get(key) if kind == "skill" else None


def named_check(table: Table, creature: Creature, roll: str, picks: Picks) -> Check:
    kind, _, key = roll.partition(":")
    system, dark = table.system, cannot_see(table, creature)
    if kind == "save":
        return system.save(creature.figures, Save(key), circumstances(picks), magical=picks.get("magical", False))
    if kind == "chance" and isinstance(chance := parse(key), Chance):
        return system.skill_check(f"{chance} chance", chance, circumstances(picks, dark=dark))
    if not creature.is_character:
        raise RuleError(f"{creature.name} has no abilities or skills to roll.")
    hero = creature.character.hero
    if kind == "ability":
        return system.ability_check(Ability(key), hero.scores[Ability(key)], circumstances(picks, dark=dark))
    if (skill := skill_of(roll)) is None:
        raise RuleError(f"“{roll}” is not a roll that can be made.")
    if key not in (known := skills.chances(hero)):
        raise RuleError(f"{creature.name} does not have the skill “{skill.label}”.")
    return system.skill_check(skill.label, known[key], circumstances(picks, dark=dark and skill.by_sight))
