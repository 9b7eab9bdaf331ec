"""The advantages, hindrances and listed modifiers on offer for a roll."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from campaign.derived.checks import Picks, circumstances
from campaign.engine.table import Table
from campaign.models import Seat
from rules.circumstances import ADVANTAGES, HINDRANCES, Factor
from rules.combat.situation import COVER, LISTED, MAGIC_WEAPON, POSITIONING, Fact
from rules.rolls import bonus
from rules.wording import signed


@dataclass(frozen=True)
class Choices:
    """What someone has set in a form and not yet sent, so that the odds on the page can follow it."""

    picks: Picks = field(default_factory=lambda: Picks())
    fields: Mapping[str, str] = field(default_factory=dict)

    def within(self, moment: str) -> "Choices":
        """Those made for an earlier step count for nothing."""
        return self if self.fields.get("moment") == moment else Choices()


class Tick(NamedTuple):
    key: str
    label: str
    hint: str
    chosen: bool
    why: str = ""


@dataclass(frozen=True)
class Picker:
    step: int
    advantages: tuple[Tick, ...]
    hindrances: tuple[Tick, ...]
    cover: tuple[Tick, ...]
    magic: tuple[Tick, ...]
    facts: tuple[Tick, ...]
    offers_plain: bool
    offers_picks: bool
    count: int
    total: int


def picker(seat: Seat, table: Table, picks: Picks) -> Picker:
    allowed = seat.is_referee or seat.campaign.players_pick_factors
    named = allowed and table.system.uses_factors
    factors, facts = {pair[0]: pair[1] for pair in picks.get("factors", ())}, picks.get("facts", ())

    def ticks(offered: Mapping[str, Factor]) -> tuple[Tick, ...]:
        shown = offered.items() if named else ()
        return tuple(Tick(key, each.label, each.hint, key in factors, factors.get(key, "")) for key, each in shown)

    def listed(offered: tuple[Fact, ...]) -> tuple[Tick, ...]:
        worth = {fact: signed(LISTED[fact].to_hit) if LISTED[fact].to_hit else "" for fact in offered}
        return tuple(Tick(fact.value, fact.label, worth[fact], fact in facts) for fact in offered)

    return Picker(
        step=table.system.options.factor_step,
        advantages=ticks(ADVANTAGES),
        hindrances=ticks(HINDRANCES),
        cover=listed(COVER),
        magic=listed(MAGIC_WEAPON),
        facts=listed(POSITIONING),
        offers_plain=seat.is_referee or (allowed and not named),
        offers_picks=allowed,
        count=len(factors) + len(facts) + bool(picks.get("plain")) + bool(picks.get("magical")),
        total=0 if facts else bonus(table.system.circumstance_modifiers(circumstances(picks))),
    )
