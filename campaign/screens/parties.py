"""A party's members, lights and timers, as its referee or its players see them."""

from dataclasses import dataclass
from uuid import UUID

from campaign.derived import creatures
from campaign.engine.table import Table
from campaign.models import Creature, Effect, Party, Seat
from campaign.screens.frame import Option
from rules import classes, dungeon, load, time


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


@dataclass(frozen=True)
class Member:
    id: UUID
    name: str
    calling: str
    player: str
    place: int
    hp: int
    max_hp: int
    ac: int | None
    speed: int
    light: Timer | None
    states: tuple[str, ...]
    dead: bool
    mine: bool


@dataclass(frozen=True)
class Roster:
    present: tuple[Member, ...]
    away: tuple[Member, ...]
    abreast: int
    speed: int
    speed_a_round: int

    @property
    def ranks(self) -> list[tuple[Member, ...]]:
        living = [member for member in self.present if not member.dead]
        return [tuple(living[start : start + self.abreast]) for start in range(0, len(living), self.abreast)]

    @property
    def rank_leaders(self) -> set[UUID]:
        return {rank[0].id for rank in self.ranks}


@dataclass(frozen=True)
class Recruiting:
    callings: tuple[classes.Calling, ...]
    parties: tuple[Option, ...]


def runs(seat: Seat, creature: Creature) -> bool:
    return seat.is_referee or (creature.is_character and creature.character.seat_id == seat.id)


def roster(seat: Seat, table: Table) -> Roster:
    players = dict(seat.campaign.seats.filter(removed=False).values_list("id", "name"))
    present = [_member(seat, table, each, place, players) for place, each in enumerate(table.present, start=1)]
    away = [_member(seat, table, each, 0, players) for each in table.members if not each.is_present]
    speed = min((member.speed for member in present if not member.dead), default=0)
    return Roster(tuple(present), tuple(away), table.party.abreast, speed, load.per_round(speed))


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
        may_tend=seat.is_referee or (is_light and bearer is not None and runs(seat, bearer)),
    )


def states(seat: Seat, table: Table, creature: Creature) -> tuple[str, ...]:
    if creature.is_dead:
        return ("Dead",)
    effects = [each for each in table.effects_on(creature) if seat.is_referee or not each.secret]
    names = [each.name for each in effects if each.kind != Effect.Kind.LIGHT and not each.is_paused]
    return (*names, *(["Weary"] if creatures.is_weary(table, creature) else []))


def recruiting(seat: Seat) -> Recruiting:
    callings = classes.callings(open_classes=seat.campaign.open_classes)
    return Recruiting(tuple(callings), party_options(seat))


def party_options(seat: Seat) -> tuple[Option, ...]:
    return tuple(Option(*row) for row in Party.objects.filter(campaign=seat.campaign).values_list("id", "name"))


def in_other_parties(table: Table) -> tuple[Option, ...]:
    others = Creature.objects.filter(campaign=table.campaign, party__isnull=False).exclude(party=table.party)
    rows = others.order_by("party__name", "name").values_list("id", "name", "party__name")
    return tuple(Option(creature, f"{name} ({party})") for creature, name, party in rows)


def _member(seat: Seat, table: Table, creature: Creature, place: int, players: dict[UUID, str]) -> Member:
    sheet = creature.character
    burning = (each for each in table.effects_on(creature) if each.kind == Effect.Kind.LIGHT and not each.is_paused)
    light = max(burning, key=lambda each: each.ends_at or 0, default=None)
    return Member(
        id=creature.id,
        name=creature.name,
        calling=f"{sheet.hero.calling.label} {sheet.level}",
        player=players.get(sheet.seat_id, "") if sheet.seat_id else "",
        place=place,
        hp=creature.hp,
        max_hp=creature.max_hp,
        ac=creatures.armour_class(table, creature),
        speed=creatures.speed(table, creature),
        light=timer(seat, table, light) if light else None,
        states=states(seat, table, creature),
        dead=creature.is_dead,
        mine=runs(seat, creature),
    )
