"""When a side must check its morale."""

from rules.names import Name
from rules.systems.base import FEARLESS

PASSES_THAT_END_CHECKING = 2


class Trigger(Name):
    FIRST_DEATH = "first death"
    HALF_DOWN = "half down"


def triggers(*, size: int, dead: int, helpless: int) -> set[Trigger]:
    """The triggers that a side's losses have reached."""
    reached = {Trigger.FIRST_DEATH} if dead else set()
    if size and (dead + helpless) * 2 >= size:
        reached.add(Trigger.HALF_DOWN)
    return reached


def still_checks(score: int, passes: int) -> bool:
    return score != FEARLESS and passes < PASSES_THAT_END_CHECKING
