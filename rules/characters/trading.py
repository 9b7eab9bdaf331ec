"""Trading points of one ability for a prime requisite, when a character is made."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.characters.classes import Calling
from rules.characters.creation import FAIR_SCORE, HIGHEST_ROLL, Scores
from rules.errors import RuleError
from rules.names import Ability, CharacterClass

PRICE = 2
MAY_BE_LOWERED = (Ability.STRENGTH, Ability.INTELLIGENCE, Ability.WISDOM)


class Trade(NamedTuple):
    payer: Ability
    prime: Ability

    @property
    def key(self) -> str:
        return f"{self.payer}_for_{self.prime}"


EVERY_TRADE = tuple(Trade(payer, prime) for payer in MAY_BE_LOWERED for prime in Ability if payer is not prime)


def open_to(calling: Calling) -> list[Trade]:
    primes = calling.advancement.prime
    kept = (*primes, Ability.STRENGTH) if calling.character_class is CharacterClass.THIEF else primes
    return [trade for trade in EVERY_TRADE if trade.prime in primes and trade.payer not in kept]


def on_offer(calling: Calling, scores: Scores) -> dict[Trade, int]:
    """The most points that each trade could buy, were it the only one made."""
    most = {
        trade: min((scores[trade.payer] - FAIR_SCORE) // PRICE, HIGHEST_ROLL - scores[trade.prime])
        for trade in open_to(calling)
    }
    return {trade: points for trade, points in most.items() if points > 0}


def traded(scores: Scores, bought: Mapping[Trade, int]) -> dict[Ability, int]:
    after = dict(scores)
    for trade, points in bought.items():
        after[trade.payer] -= PRICE * points
        after[trade.prime] += points
    lowest = min(after, key=after.__getitem__)
    if after[lowest] < 1:
        raise RuleError(f"That would leave {lowest.label} at {after[lowest]}, and no score is less than 1.")
    return after


def fault(calling: Calling, scores: Scores, bought: Mapping[Trade, int]) -> str:
    """The first rule that these trades break, or nothing."""
    after = traded(scores, bought)
    for payer, prime in (trade for trade, points in bought.items() if points):
        if Trade(payer, prime) not in open_to(calling):
            return f"This class cannot trade {payer.label} for {prime.label}."
        if after[payer] < FAIR_SCORE:
            return f"No score may be traded below {FAIR_SCORE}, and {payer.label} would be {after[payer]}."
        if after[prime] > HIGHEST_ROLL:
            return f"No score may be raised above {HIGHEST_ROLL}, and {prime.label} would be {after[prime]}."
    return ""


def by_key(points: Mapping[str, int]) -> dict[Trade, int]:
    return {trade: points[trade.key] for trade in EVERY_TRADE if points.get(trade.key)}
