"""Every side of an encounter as its referee sees it: one tile for each combatant, which also picks and targets."""

from dataclasses import dataclass
from uuid import UUID

from campaign.derived import bands, creatures, fight, ground, morale
from campaign.engine.table import Table
from campaign.models import Creature, Seat, Side, StatBlock
from campaign.screens import timers
from campaign.screens.attacks import Board, Chip
from rules import monsters, weapons
from rules.monsters import StatLine
from rules.names import Reaction
from rules.rolls import Check
from rules.wording import listed

_UNSHOWN_TAGS = ("person", "leader-variant", "named", "class:", "infravision", "no-infravision")


@dataclass(frozen=True)
class Tile:
    id: UUID
    name: str
    hp: int
    max_hp: int
    states: str
    out: bool
    in_front: bool
    spent: bool
    chosen: bool
    check: Check | None


@dataclass(frozen=True)
class Group:
    """The monsters of one kind on a side."""

    id: UUID
    stats: StatLine
    alias: str
    band: Chip | None
    tiles: list[Tile]

    @property
    def title(self) -> str:
        left, size = sum(not tile.out for tile in self.tiles), len(self.tiles)
        if size == 1:
            return self.stats.name
        return f"{left}{'' if left == size else f' of {size}'} {monsters.plural(self.stats.name)}"

    @property
    def routines(self) -> str:
        return " or ".join(map(monsters.describe, self.stats.routines)) or "no attack"

    @property
    def movement(self) -> str:
        return ", ".join(f"{mode}′".removeprefix("base ") for mode in self.stats.movement.split("; "))

    @property
    def traits(self) -> str:
        shown = (tag for tag in self.stats.tags if not tag.startswith(_UNSHOWN_TAGS))
        return "; ".join(tag.replace("-", " ").replace(":", ": ") for tag in shown).capitalize()


@dataclass(frozen=True)
class Host:
    """`role` says what a tap on a tile does: "pick" an attacker, attack a "target", or else open its details."""

    side: Side
    role: str
    note: str
    bands: list[Chip]
    tiles: list[Tile]
    groups: list[Group]
    morale: Check | None
    morale_due: str
    has_nerve: bool
    reaction: str
    clerics: list[Creature]


def hosts(seat: Seat, table: Table, board: Board | None) -> list[Host]:
    return [_host(seat, table, side, board) for side in table.sides]


def _host(seat: Seat, table: Table, side: Side, board: Board | None) -> Host:
    tiles, kinds = _tiles(seat, table, side, board), {} if side.is_party else bands.kinds(table, side)
    fighting = fight.is_fighting(table, side)
    role = ""
    if board and (fighting or side.id == board.side_id or side in fight.acting_sides(table)):
        role = "target" if any(target.id in tiles for target in board.targets) else "pick"
    chips = {
        band.key: Chip(
            band.key, "All" if band.key == str(side.id) else band.name, bool(board and band.key == board.key)
        )
        for band in bands.bands(table, side)
    }

    def group(block: StatBlock, members: list[Creature]) -> Group:
        band = chips.pop(str(block.id), None) if role else None
        return Group(block.id, block.line, side.aliases.get(block.name, ""), band, [tiles[each.id] for each in members])

    groups = [group(block, members) for block, members in kinds.items()]
    return Host(
        side=side,
        role=role,
        note=_note(table, side),
        bands=list(chips.values()) if role else [],
        tiles=list(tiles.values()),
        groups=groups,
        morale=None if side.is_party else morale.check(table, side),
        morale_due=listed(morale.due(table, side)),
        has_nerve=fighting and (not side.is_party or bool(morale.waverers(table))),
        reaction=Reaction(side.reaction).meaning if side.reaction else "",
        clerics=_clerics(table) if side.is_party else [],
    )


def _tiles(seat: Seat, table: Table, side: Side, board: Board | None) -> dict[UUID, Tile]:
    checks = {target.id: target.check for target in board.targets} if board else {}
    standing = set(fight.standing(table, side))
    front = fight.front_rank(table, side) if side.is_party else []
    return {
        each.id: Tile(
            id=each.id,
            name=each.name,
            hp=each.hp,
            max_hp=each.max_hp,
            states="" if each.is_dead else ", ".join(timers.states(seat, table, each)),
            out=each not in standing,
            in_front=each in front,
            spent=board is not None and bool(fight.why_not_attack(table, each)),
            chosen=board is not None and board.key == str(each.id),
            check=checks.get(each.id),
        )
        for each in fight.roster(table, side)
    }


def _note(table: Table, side: Side) -> str:
    if side.is_party:
        return ""
    notes = ["lying in wait"] if side.lurking else []
    notes += ["allies"] if side.is_friendly else ["against everyone"] if side.camp != Side.FOES_CAMP else []
    notes += [side.state] if side.state != Side.State.STANDING else []
    notes += [ground.worded(table, side.distance)] if side.distance is not None else []
    return ", ".join(notes)


def _clerics(table: Table) -> list[Creature]:
    """Those who could turn the undead that the party faces."""
    foes = (each for side in fight.enemies(table, fight.partys_side(table)) for each in fight.standing(table, side))
    if not (
        table.known_encounter and any(each.stat_block and weapons.is_undead(each.stat_block.line) for each in foes)
    ):
        return []
    return [each for each in creatures.able_members(table) if fight.is_cleric(each)]
