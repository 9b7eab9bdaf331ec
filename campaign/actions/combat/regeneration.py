"""Wounds that close by themselves."""

from collections.abc import Iterator
from functools import partial

from campaign.actions.showing import showing_what_is_plain
from campaign.actions.table import effects
from campaign.actions.table.health import Wound, heal, on_wound
from campaign.engine.act import Act, Kind
from campaign.engine.clock import Event, Span, on_clock
from campaign.models import Creature, Effect
from rules.magic import powers


def rises_again(victim: Creature, element: str) -> str:
    """The referee's reminder, if a blow of this element has felled it and will not keep it down."""
    if victim.is_dead and (banes := powers.banes(victim.figures)) and element not in banes:
        return f"{victim.name} will rise again unless finished with {' or '.join(banes)}."
    return ""


@on_wound
def _note_the_wound(act: Act, taken: Wound) -> str:
    victim = taken.victim
    if taken.fatal or not (taken.damage and (found := powers.regeneration(victim.figures))):
        return ""
    if taken.element in powers.banes(victim.figures):
        burn = Effect(kind=Effect.Kind.CONDITION, name=f"Burnt for {taken.damage}", points=taken.damage)
        burn.creature, burn.secret = victim, True
        act.table.add(burn)
    elif found.delay > 1 and _mendable(act, victim) <= taken.damage:
        wait = Effect(kind=Effect.Kind.TIMER, code="reeling", name="Wait to regenerate", creature=victim, secret=True)
        effects.start(act, wait, found.delay)
    return ""


@on_clock
def _regenerating(act: Act, span: Span) -> Iterator[Event]:
    for creature in (each for each in span.creatures if each.stat_block and 0 < each.hp < each.max_hp):
        if (found := powers.regeneration(creature.figures)) and _mendable(act, creature):
            waits = [each.ends_at or 0 for each in act.table.effects_on(creature) if each.code == "reeling"]
            yield Event(max([span.start + 1, *waits]), partial(_regenerate, act, creature, found.points))


def _regenerate(act: Act, creature: Creature, points: int) -> None:
    if not creature.is_dead:
        with showing_what_is_plain(act):
            line = heal(act, creature, min(points, _mendable(act, creature)))
            act.log(Kind.COMBAT, f"Regeneration: {line}", about=[creature])


def _mendable(act: Act, creature: Creature) -> int:
    burns = sum(each.points for each in act.table.effects_on(creature) if not each.code)
    return max(creature.max_hp - creature.hp - burns, 0)
