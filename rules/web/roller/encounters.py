"""The rolls of an encounter, apart from saves and attacks."""

from collections import Counter, defaultdict
from fractions import Fraction
from typing import Any

from django import forms

from rules import contests
from rules.bestiary.hit_dice import HitDice
from rules.bestiary.monsters import plural
from rules.combat import turning
from rules.dice import Dice
from rules.errors import RuleError
from rules.lookups import intelligence_rating
from rules.names import CharacterClass, Reaction, Turning, Undead
from rules.rolls import Modifier, roll_all
from rules.tables import house
from rules.web.figures import turning_check
from rules.web.roller.base import RollForm
from rules.web.roller.checks import USUAL_SCORE
from rules.web.roller.fields import Pick, Whole, adjustment
from rules.web.roller.odds import Odds, Share, chart, named
from rules.web.roller.plans import Outcome, Plan, single
from rules.wording import listed, percent, sentence

USUAL_NERVE = 7


def _nerve(label: str) -> Whole:
    return Whole(label, USUAL_NERVE, house.MORALE_TARGET.lowest, house.MORALE_TARGET.highest)


class Surprise(RollForm):
    title, section = "Surprise", "surprise"

    in_six = Pick(
        "Chance of surprise",
        [(row[0], f"{row[0]}-in-6") for row in house.SURPRISED_UP_TO.rows],
        house.ORDINARY_SURPRISE,
    )

    def plan(self, given: dict[str, Any]) -> Plan:
        return single(self.system.surprise("Avoiding surprise", int(given["in_six"])))


class Initiative(RollForm):
    title, section = "Initiative", "initiative"

    def plan(self, given: dict[str, Any]) -> Plan:
        party, foes = self.system.initiative("The party"), self.system.initiative("The foes")
        ahead, level = contests.ahead_and_level(party, foes)
        shares = [Share("The party goes first", ahead), Share("The foes go first", 1 - ahead - level)]
        tie = Share("Both act at once", level)

        def make(dice: Dice) -> Outcome:
            results = roll_all(dice, [party, foes])
            first = contests.acting_order([result.total for result in results])[0]
            return Outcome((tie if first[1:] else shares[first[0]]).label, results)

        return Plan([Odds(self.title, f"{party.dice} a side", shares=[*shares, tie])], [party, foes], make)


class ReactionRoll(RollForm):
    title, section = "Reaction", "reactions"

    charisma = Whole("Speaker's Charisma", USUAL_SCORE)
    plain = adjustment("Modifier")

    def plan(self, given: dict[str, Any]) -> Plan:
        wanted = self.system.reaction(given["charisma"], [Modifier("circumstances", given["plain"])])
        return single(wanted, lambda outcome: Reaction(outcome).meaning)


class Morale(RollForm):
    title, section = "Morale", "morale"

    score = _nerve("Morale")
    plain = adjustment("Modifier")

    def plan(self, given: dict[str, Any]) -> Plan:
        return single(self.system.morale(given["score"], [Modifier("circumstances", given["plain"])]))


class Loyalty(RollForm):
    title, section = "Loyalty", "morale"

    score = _nerve("Loyalty")
    charisma = Whole("Employer's Charisma", USUAL_SCORE)

    def plan(self, given: dict[str, Any]) -> Plan:
        return single(self.system.loyalty(given["score"], given["charisma"]))


class TurnUndead(RollForm):
    title, section = "Turn undead", "turning"

    level = Whole("Cleric's level", 1, house.TURNING_MODIFIER.lowest, house.SAVES[CharacterClass.CLERIC].highest)

    def more_fields(self) -> dict[str, forms.Field]:
        return {
            kind.value: Whole(f"{kind.label} count", 4 if kind is Undead.SKELETON else None, required=False)
            for kind in Undead
        }

    def plan(self, given: dict[str, Any]) -> Plan:
        system, level = self.system, given["level"]
        horde = [kind for kind in Undead for _ in range(given[kind])]
        if not horde:
            raise RuleError("Say how many there are of at least one kind of undead.")
        first, second = system.turning(level), system.turning_hit_dice()
        working, shares = named(first.modifiers), []
        for kind in dict.fromkeys(horde):
            turns, destroys = (turning_check(system, level, kind, destroying=each) for each in (False, True))
            working.append((f"To turn a {kind}", turns.needs))
            shares.append(Share(f"{kind.label} turned or worse", turns.chance))
            if destroys.chance:
                working.append((f"To destroy a {kind}", destroys.needs))
                shares.append(Share(f"{kind.label} destroyed", destroys.chance))

        def make(dice: Dice) -> Outcome:
            hit_dice = [HitDice.parse(turning.TYPICAL_HIT_DICE[kind]) for kind in horde]
            attempt = turning.turn_undead(system, dice, level, hit_dice)
            fates = Counter(pair for pair in zip(horde, attempt.fates, strict=True) if pair[1] is not Turning.FAILED)
            parts = [f"{_some(count, kind)} {fate}" for (kind, fate), count in fates.items()]
            return Outcome(listed(parts) or "No undead are turned", attempt.results)

        odds = Odds(first.label, f"{first.formula} · {percent(shares[0].chance)} to affect any", working, shares)
        reach: dict[int, Fraction] = defaultdict(Fraction)
        for total, chance in second.totals.items():
            reach[system.hit_dice_turned(total)] += chance
        drawn = chart(reach)
        how_many = Odds(second.label, f"{second.dice} · average {drawn.average} HD", chart=drawn)
        return Plan([odds, how_many], [first, second], make)


def _some(count: int, kind: Undead) -> str:
    return f"{count} {kind if count == 1 else plural(kind)}"


class Intelligence(RollForm):
    title, section = "Intelligence", "intelligence"
    has_dice = False

    score = Whole("Intelligence", USUAL_SCORE)

    def plan(self, given: dict[str, Any]) -> Plan:
        rating = sentence(intelligence_rating(given["score"]))
        return Plan([Odds(f"Intelligence {given['score']}", rating, note="This is a look-up, with nothing to roll.")])
