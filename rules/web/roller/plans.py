"""A roll that is ready to be made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.dice import Dice
from rules.rolls import Amount, Check, Result, roll
from rules.web.roller.odds import Odds, of_amount, of_check
from rules.wording import number, sentence


@dataclass(frozen=True)
class Outcome:
    verdict: str
    results: Sequence[Result]


@dataclass(frozen=True)
class Plan:
    """`rolls` are those that may be asked for, in order. A look-up has nothing to `make`."""

    odds: Sequence[Odds]
    rolls: Sequence[Check | Amount] = ()
    make: Callable[[Dice], Outcome] | None = None

    @property
    def faces_wanted(self) -> str:
        return ", then ".join(f"{each.dice} ({each.label.lower()})" for each in self.rolls if each.ask.sides)


def single(wanted: Check | Amount, wording: Callable[[str], str] = sentence) -> Plan:
    def make(dice: Dice) -> Outcome:
        result = roll(dice, wanted)
        return Outcome(wording(result.outcome or number(result.total)), [result])

    return Plan([of_check(wanted) if isinstance(wanted, Check) else of_amount(wanted)], [wanted], make)
