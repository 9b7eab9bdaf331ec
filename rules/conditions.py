"""Conditions that a creature can be under, and what each means for an attack."""

from dataclasses import dataclass

from rules.situation import Fact


@dataclass(frozen=True)
class Condition:
    label: str
    when_attacking: Fact | None = None
    when_attacked: Fact | None = None
    helpless: bool = False


CONDITIONS = {
    "blessed": Condition("Blessed", when_attacking=Fact.BLESSED),
    "blighted": Condition("Blighted", when_attacking=Fact.BLIGHTED),
    "protected": Condition("Protected from evil", when_attacked=Fact.PROTECTED),
    "exhausted": Condition("Exhausted", when_attacked=Fact.EXHAUSTED),
    "nauseated": Condition("Nauseated", when_attacking=Fact.NAUSEATED),
    "confused": Condition("Confused", when_attacking=Fact.NAUSEATED),
    "paralysed": Condition("Paralysed", when_attacked=Fact.PARALYSED, helpless=True),
    "asleep": Condition("Asleep", when_attacked=Fact.PARALYSED, helpless=True),
}
