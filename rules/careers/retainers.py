"""Hiring retainers, and what they cost."""

from dataclasses import replace
from fractions import Fraction

from rules.characters.classes import NORMAL_HUMAN, Calling, Hero, callings
from rules.dice import Dice
from rules.names import Ability, Name, Reaction
from rules.rolls import Amount, Modifier, pick
from rules.systems import DiceSystem
from rules.tables.bands import Bands
from rules.time import DAY

STARTING_LOYALTY = 7
LEAST_LOYALTY, MOST_LOYALTY = 2, 12
USUAL_WAGE_CP = 100
USUAL_SHARE = 50

_MOST_RETAINERS = Bands("Charisma", (3, 3, 1), (4, 5, 2), (6, 8, 3), (9, 12, 4), (13, 15, 5), (16, 17, 6), (18, 18, 7))


class Answer(Name):
    OFFENDED = "takes offence"
    REFUSES = "refuses"
    WAVERS = "wavers"
    ACCEPTS = "accepts"
    EAGER = "accepts eagerly"

    @property
    def is_yes(self) -> bool:
        return self in (Answer.ACCEPTS, Answer.EAGER)


_ANSWERS = {
    Reaction.ATTACK: Answer.OFFENDED,
    Reaction.HOSTILE: Answer.REFUSES,
    Reaction.UNCERTAIN: Answer.WAVERS,
    Reaction.INDIFFERENT: Answer.ACCEPTS,
    Reaction.FRIENDLY: Answer.EAGER,
}


def most_retainers(employer: Hero) -> int:
    return _MOST_RETAINERS.nearest(employer.scores[Ability.CHARISMA])


def pick_calling(dice: Dice, *, open_classes: bool) -> Calling:
    """Half of those who look for work have no class yet."""
    if pick(dice, "Adventurer", (False, True)):
        return pick(dice, "Class", callings(open_classes=open_classes))
    return NORMAL_HUMAN


def asking_wage(level: int) -> int:
    return USUAL_WAGE_CP * max(level, 1)


def terms(level: int, wage_cp: int, share: int) -> list[Modifier]:
    """Less than is asked counts against an offer, and double or more for it."""

    def judged(offered: int, asked: int) -> int:
        return (offered >= 2 * asked) - (offered < asked)

    return [Modifier("wage", judged(wage_cp, asking_wage(level))), Modifier("share", judged(share, USUAL_SHARE))]


def offer(system: DiceSystem, employer: Hero, applied: list[Modifier]) -> Amount:
    """The reaction roll, read as an answer. One who wavers is rolled for again."""
    reaction = system.reaction(employer.scores[Ability.CHARISMA], applied)
    read = reaction.reading
    assert read is not None
    return replace(reaction, label="Offer", reading=lambda total: _ANSWERS[Reaction(read(total))].value)


def chance_of_yes(wanted: Amount) -> Fraction:
    chances = {Answer(outcome): chance for outcome, chance in wanted.outcomes.items()}
    final = 1 - chances.get(Answer.WAVERS, Fraction())
    return sum((chance for answer, chance in chances.items() if answer.is_yes), Fraction()) / final


def days_begun(since: int, now: int) -> int:
    """A day's wage is earned as soon as the day's service has begun."""
    return max(-((since - now) // DAY), 0)
