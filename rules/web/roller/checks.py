"""Free dice, and ability, opposed and chance checks."""

from typing import Any

from django import forms

from rules import contests
from rules.dice import Chance, Dice, Expression, parse
from rules.errors import RuleError
from rules.lookups import ability_modifier
from rules.names import Ability
from rules.rolls import Modifier, free_roll
from rules.web.roller.base import RollForm
from rules.web.roller.fields import Pick, Tick, Whole, Written, adjustment
from rules.web.roller.odds import Odds, Share, named
from rules.web.roller.plans import Outcome, Plan, single
from rules.wording import percent, sentence

USUAL_SCORE = 10


def _chance(text: str) -> Chance:
    if not text or not isinstance(parsed := parse(text), Chance):
        raise RuleError(f"“{text}” is not a chance. Write it like 2-in-6, 3-in-8 or 35%.")
    return parsed


class FreeDice(RollForm):
    title, section = "Any dice", "dice-language"

    dice = Written("Dice", "3d6", parse, help_text="2d6+1, 3d6x10, 4d6 drop lowest, d%, 2-8, 2-in-6")

    def plan(self, given: dict[str, Any]) -> Plan:
        unit = given["dice"].unit if isinstance(given["dice"], Expression) else ""
        return single(free_roll("Dice", given["dice"]), lambda total: f"{sentence(total)} {unit}".strip())


class Attempted(RollForm):
    """A check that darkness hinders, where the dice system has hindrances."""

    takes_circumstances = True

    def more_fields(self) -> dict[str, forms.Field]:
        return {"dark": Tick("In darkness")} if self.uses_factors else {}


class AbilityCheck(Attempted):
    title, section = "Ability check", "ability-checks"

    ability = Pick("Ability", Ability.choices())
    score = Whole("Score", USUAL_SCORE)

    def plan(self, given: dict[str, Any]) -> Plan:
        return single(self.system.ability_check(Ability(given["ability"]), given["score"], self.circumstances))


class ChanceCheck(Attempted):
    title, section = "Skill or chance", "skill-checks"

    chance = Written("Chance", "2-in-6", _chance, help_text="2-in-6, 3-in-8 or 35%")

    def plan(self, given: dict[str, Any]) -> Plan:
        return single(self.system.skill_check(f"{given['chance']} chance", given["chance"], self.circumstances))


class OpposedCheck(RollForm):
    title, section = "Opposed check", "opposed-checks"
    takes_circumstances = True

    score = Whole("Your score", USUAL_SCORE)
    rival_score = Whole("Rival's score", USUAL_SCORE)
    rival_modifier = adjustment("Rival's modifier")

    def plan(self, given: dict[str, Any]) -> Plan:
        own, other = (Modifier("ability", ability_modifier(given[name])) for name in ("score", "rival_score"))
        mine = contests.contender("You", own, *self.system.circumstance_modifiers(self.circumstances))
        theirs = contests.contender("Rival", other, Modifier("modifier", given["rival_modifier"]))
        chance = contests.chance_to_win(mine, theirs)

        def make(dice: Dice) -> Outcome:
            contest = contests.oppose(dice, mine, theirs)
            results = [result for pair in contest.throws for result in pair]
            return Outcome("You win" if contest.first_wins else "The rival wins", results)

        odds = Odds(
            self.title,
            f"{mine.formula} against {theirs.formula} · {percent(chance)}",
            named(mine.modifiers) + [(f"Rival's {name.lower()}", value) for name, value in named(theirs.modifiers)],
            [Share("You win", chance), Share("The rival wins", 1 - chance)],
            note="These chances allow for ties being rolled again.",
        )
        return Plan([odds], [mine, theirs], make)
