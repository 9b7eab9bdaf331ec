"""A whole level 1 character in one go."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.classes import HERITAGE, Calling, Hero
from rules.dice import Dice, Expression, parse_amount
from rules.kits import buy_kit
from rules.names import Ability, Alignment, Name
from rules.rolls import Amount, Result, modifiers, pick, roll, roll_all

FAIR_SCORE = 9
STARTING_GOLD = parse_amount("3d6x10")
MOST_EXTRA_LANGUAGES = 3

# fmt: off
LANGUAGES = (
    "Bugbear", "Doppelgänger", "Dragon", "Dwarvish", "Elvish", "Gargoyle", "Gnoll", "Gnomish", "Goblin", "Halfling",
    "Harpy", "Hobgoblin", "Kobold", "Lizard man", "Medusa", "Minotaur", "Ogre", "Orcish", "Pixie", "Human dialect",
)
FIRST_SPELLS = (
    "Charm Person", "Detect Magic", "Floating Disc", "Hold Portal", "Light", "Magic Missile",
    "Protection from Evil", "Read Languages", "Read Magic", "Shield", "Sleep", "Ventriloquism",
)
# fmt: on


class ScoreMethod(Name):
    IN_ORDER = "in-order"
    ARRANGED = "arranged"
    BEST_THREE = "best-three"

    @property
    def label(self) -> str:
        return {"in-order": "3d6 in order", "arranged": "3d6, arranged", "best-three": "4d6, drop the lowest"}[self]


class FirstHitPoints(Name):
    ROLLED = "rolled"
    REROLL_LOW = "reroll-low"
    MAXIMUM = "maximum"

    @property
    def label(self) -> str:
        return {"rolled": "As rolled", "reroll-low": "Re-roll 1s and 2s", "maximum": "The maximum"}[self]


@dataclass(frozen=True)
class Recruit:
    hero: Hero
    hit_die: int
    hit_points: int
    kit: Mapping[str, int]
    results: tuple[Result, ...]


@dataclass(frozen=True)
class Background:
    alignment: Alignment
    languages: tuple[str, ...]
    spells: tuple[str, ...]


def roll_recruit(dice: Dice, calling: Calling, method: ScoreMethod, first_hit_points: FirstHitPoints) -> Recruit:
    scores, results = _roll_scores(dice, calling, method)
    hero = Hero(calling, 1, scores)
    sides = calling.advancement.hit_die
    die = Expression(constant=sides) if first_hit_points is FirstHitPoints.MAXIMUM else Expression.of(1, sides)
    health = Amount("Hit points", die, modifiers(hero.modifier(Ability.CONSTITUTION)), least=1)
    hit_points, gold = roll_all(dice, [health, Amount("Gold", STARTING_GOLD)])
    while first_hit_points is FirstHitPoints.REROLL_LOW and hit_points.faces[0] <= 2:
        results.append(hit_points)
        hit_points = roll(dice, health)
    kit = buy_kit(calling, gold.total)
    return Recruit(hero, die.total(hit_points.faces), hit_points.total, kit, (*results, hit_points, gold))


def _roll_scores(dice: Dice, calling: Calling, method: ScoreMethod) -> tuple[dict[Ability, int], list[Result]]:
    """The calling is chosen first, so a score that it depends on is rolled again until it is fair."""
    each = parse_amount("4d6kh3" if method is ScoreMethod.BEST_THREE else "3d6")
    vital = list(dict.fromkeys((*calling.advancement.prime, *HERITAGE[calling.species].needs_nine_in)))
    results = roll_all(dice, [Amount(ability.label, each) for ability in Ability])
    scores = {ability: result.total for ability, result in zip(Ability, results, strict=True)}
    if method is ScoreMethod.ARRANGED:
        for placed, ability in enumerate(vital):
            best = max((other for other in Ability if other not in vital[:placed]), key=scores.__getitem__)
            scores[ability], scores[best] = scores[best], scores[ability]
    while low := [ability for ability in vital if scores[ability] < FAIR_SCORE]:
        again = roll_all(dice, [Amount(f"{ability.label}, again", each) for ability in low])
        scores |= {ability: result.total for ability, result in zip(low, again, strict=True)}
        results += again
    return scores, results


def roll_background(dice: Dice, hero: Hero) -> Background:
    languages = ["Common", *HERITAGE[hero.calling.species].languages]
    for _ in range(min(hero.modifier(Ability.INTELLIGENCE).value, MOST_EXTRA_LANGUAGES)):
        languages.append(pick(dice, "Language", [each for each in LANGUAGES if each not in languages]))
    spells = (pick(dice, "First spell", FIRST_SPELLS),) if hero.calling.is_arcane else ()
    return Background(pick(dice, "Alignment", (Alignment.LAWFUL, Alignment.NEUTRAL)), tuple(languages), spells)
