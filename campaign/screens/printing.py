"""A party on paper. The sheets are for handing to players, so they hold nothing that is the referee's alone."""

from dataclasses import dataclass

from campaign.derived import attacks, creatures
from campaign.engine.table import Table
from campaign.models import Creature, Seat
from campaign.screens import characters, magic, things


@dataclass(frozen=True)
class Member:
    """An animal has no `sheet`."""

    name: str
    player: str
    hp: int
    max_hp: int
    ac: int | None
    speed: int
    belongings: things.Belongings
    sheet: characters.Sheet | None = None
    to_hit: tuple[characters.ToHit, ...] = ()
    spells: magic.Grimoire | None = None


def members(seat: Seat, table: Table) -> list[Member]:
    players = {each.id: each for each in Seat.objects.filter(campaign=seat.campaign, role=Seat.Role.PLAYER)}
    nobody = Seat(campaign=seat.campaign, role=Seat.Role.PLAYER)
    return [
        _member(players.get(table.seat_of(each) or nobody.id, nobody), table, each)
        for each in table.members
        if not each.is_dead
    ]


def _member(reader: Seat, table: Table, creature: Creature) -> Member:
    ac, speed = creatures.apparent_ac(table, creature), creatures.speed(table, creature)
    figures = (
        creature.name,
        reader.name,
        creature.hp,
        creature.max_hp,
        ac,
        speed,
        things.belongings(reader, table, creature),
    )
    if not creature.is_character:
        return Member(*figures)
    sheet = characters.sheet(reader, table, creature, {})
    to_hit = tuple(characters.to_hit(table, creature, arm, {}) for arm in attacks.arms(table, creature))
    return Member(*figures, sheet, to_hit, magic.grimoire(reader, table, creature) if sheet.casts else None)
