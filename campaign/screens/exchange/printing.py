"""A party on paper. The sheets are for handing to players, so they hold nothing that is the referee's alone."""

from dataclasses import dataclass, replace

from campaign.derived import creatures
from campaign.derived.combat.arms import arms_of
from campaign.engine.table import Table
from campaign.models import Creature, Seat
from campaign.screens.characters import sheets
from campaign.screens.magic import spellbooks
from campaign.screens.things import inventory


@dataclass(frozen=True)
class Member:
    """An animal has no `sheet`."""

    name: str
    player: str
    hp: int
    max_hp: int
    ac: int | None
    speed: int
    belongings: inventory.Belongings
    sheet: sheets.Sheet | None = None
    to_hit: tuple[sheets.ToHit, ...] = ()
    spells: spellbooks.Grimoire | None = None


def members(seat: Seat, table: Table) -> list[Member]:
    players = {each.id: each for each in seat.campaign.seat_list if not each.is_referee}
    nobody = Seat(campaign=seat.campaign, role=Seat.Role.PLAYER)
    return [
        _member(players.get(table.seat_of(each) or nobody.id, nobody), table, each)
        for each in table.members
        if not each.is_dead
    ]


def _member(reader: Seat, table: Table, creature: Creature) -> Member:
    ac, speed = creatures.apparent_ac(table, creature), creatures.speed(table, creature)
    belongings = inventory.belongings(reader, table, creature)
    member = Member(creature.name, reader.name, creature.hp, creature.max_hp, ac, speed, belongings)
    if not creature.is_character:
        return member
    sheet = sheets.sheet(reader, table, creature, {})
    to_hit = tuple(sheets.to_hit(table, creature, arm, {}) for arm in arms_of(table, creature))
    spells = spellbooks.grimoire(reader, table, creature) if sheet.casts else None
    return replace(member, sheet=sheet, to_hit=to_hit, spells=spells)
