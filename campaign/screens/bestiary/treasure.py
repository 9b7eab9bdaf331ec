"""The treasure that a referee is offered: by type, or what the last encounter left."""

from dataclasses import dataclass

from campaign.engine.table import Table
from campaign.models.bestiary import Spoils
from rules.bestiary import treasure


@dataclass(frozen=True)
class Offer:
    defeated: list[str]
    can_search: bool
    has_lair: bool


def spoils(table: Table) -> Offer | None:
    """A keyed room has its own hoard, so no lair is offered there."""
    left = [] if table.encounter else table.rows(Spoils)
    can_search, is_keyed = any(each.to_search for each in left), table.delve and table.delve.room_id
    has_lair = not is_keyed and any(treasure.hoarded(each.stat_block.line) for each in left)
    return Offer([each.stat_block.name for each in left], can_search, has_lair) if can_search or has_lair else None


def treasure_types() -> dict[str, list[tuple[str, str, str]]]:
    """Each type's key, its label and what it can hold, under a heading."""
    headed: dict[str, list[tuple[str, str, str]]] = {}
    for key, held in treasure.types().items():
        heading = "Carried by each" if key in treasure.INDIVIDUAL else "A lair's hoard"
        heading = "Carried by a group" if key in treasure.PER_GROUP else heading
        heading = "An unguarded room, by dungeon level" if key.startswith("room-") else heading
        label = key.removeprefix("room-").replace("-", "–")
        headed.setdefault(heading, []).append((key, label, "; ".join(map(str, held))))
    return headed
