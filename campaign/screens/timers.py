"""Lights, timers and conditions, as a seat sees them."""

from dataclasses import dataclass
from uuid import UUID

from campaign.derived import creatures
from campaign.engine.table import Table
from campaign.models import Creature, Effect, Seat
from rules import dungeon, time


@dataclass(frozen=True)
class Timer:
    id: UUID
    name: str
    bearer: str
    is_light: bool
    left: int
    duration: int
    remaining: str
    paused: bool
    low: bool
    secret: bool
    may_tend: bool


def timers(seat: Seat, table: Table) -> tuple[Timer, ...]:
    """All that is running down on the party's clock, lights first."""
    here = {each.id for each in table.present} | {None}
    here |= {each.id for each in table.foes} if seat.is_referee else set()
    found = [
        timer(seat, table, effect)
        for effect in table.effects
        if effect.duration and effect.creature_id in here and (seat.is_referee or not effect.secret)
    ]
    return tuple(sorted(found, key=lambda each: not each.is_light))


def timer(seat: Seat, table: Table, effect: Effect) -> Timer:
    bearer = table.creature(effect.creature_id) if effect.creature_id else None
    left = effect.left(table.time_of(bearer))
    is_light = effect.kind == Effect.Kind.LIGHT
    return Timer(
        id=effect.id,
        name=effect.name,
        bearer=bearer.name if bearer else "",
        is_light=is_light,
        left=left or 0,
        duration=effect.duration or 0,
        remaining="" if left is None else time.remaining(left),
        paused=effect.is_paused,
        low=is_light and (left or 0) <= dungeon.LIGHT_IS_LOW_AT,
        secret=effect.secret,
        may_tend=seat.is_referee or (is_light and bearer is not None and table.seat_of(bearer) == seat.id),
    )


def states(seat: Seat, table: Table, creature: Creature) -> tuple[str, ...]:
    if creature.is_dead:
        return ("Dead",)
    effects = [each for each in table.effects_on(creature) if seat.is_referee or not each.secret]
    names = [each.name for each in effects if each.kind != Effect.Kind.LIGHT and not each.is_paused]
    return (*names, *(["Weary"] if creatures.is_weary(table, creature) else []))
