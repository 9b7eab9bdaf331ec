"""Rolls made against another roller: opposed checks and initiative."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from rules.dice import Dice
from rules.rolls import D20, Amount, Modifier, Result, modifiers, roll_all


@dataclass(frozen=True)
class Contest:
    """`throws` holds a pair for each tie, and then the pair that decided it."""

    throws: tuple[tuple[Result, Result], ...]

    @property
    def first_wins(self) -> bool:
        first, second = self.throws[-1]
        return first.total > second.total


def contender(name: str, *applied: Modifier) -> Amount:
    return Amount(name, D20, modifiers(*applied))


def ahead_and_level(first: Amount, second: Amount) -> tuple[Fraction, Fraction]:
    """The chances, on one throw each, that the first is higher, and that they tie."""
    ahead = level = Fraction()
    for (mine, my_chance), (theirs, their_chance) in product(first.totals.items(), second.totals.items()):
        if mine > theirs:
            ahead += my_chance * their_chance
        elif mine == theirs:
            level += my_chance * their_chance
    return ahead, level


def chance_to_win(first: Amount, second: Amount) -> Fraction:
    """With ties rolled again."""
    ahead, level = ahead_and_level(first, second)
    return ahead / (1 - level)


def oppose(dice: Dice, first: Amount, second: Amount) -> Contest:
    chance = chance_to_win(first, second)
    throws: list[tuple[Result, Result]] = []
    while not throws or throws[-1][0].total == throws[-1][1].total:
        mine, theirs = roll_all(dice, [first, second])
        throws.append((_against(mine, theirs, chance), _against(theirs, mine, 1 - chance)))
    return Contest(tuple(throws))


def _against(mine: Result, theirs: Result, chance: Fraction) -> Result:
    tied, won = mine.total == theirs.total, mine.total > theirs.total
    outcome = "tie" if tied else "wins" if won else "loses"
    return replace(mine, target=theirs.total + 1, chance=chance, success=None if tied else won, outcome=outcome)


def acting_order(initiatives: Sequence[int]) -> list[list[int]]:
    """Indexes into `initiatives`, highest first. Sides that tie share a place, and act at the same time."""
    return [
        [index for index, rolled in enumerate(initiatives) if rolled == value]
        for value in sorted(set(initiatives), reverse=True)
    ]
