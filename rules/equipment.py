"""The equipment list, and the armour class that it gives."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.lookups import ability_modifier
from rules.rolls import Modifier, modifiers
from rules.tables.files import rows

UNARMOURED = 9


@dataclass(frozen=True)
class Gear:
    key: str
    name: str
    category: str
    cost_gp: int = 0
    bundle: int = 1
    weight: int = 0
    damage: str = ""
    qualities: frozenset[str] = frozenset()
    ranges: tuple[int, ...] = ()
    ac: int | None = None


EQUIPMENT = {
    row["key"]: Gear(
        key=row["key"],
        name=row["name"],
        category=row["category"],
        cost_gp=int(row["cost_gp"]),
        bundle=int(row["bundle"]),
        weight=int(row["weight"]),
        damage=row["damage"],
        qualities=frozenset(row["qualities"].split()),
        ranges=tuple(map(int, row["ranges"].split())),
        ac=int(row["ac"]) if row["ac"] else None,
    )
    for row in rows("equipment.csv")
}

UNARMED = Gear("unarmed", "Unarmed", "weapon", damage="1", qualities=frozenset({"melee"}))


def armour_modifiers(worn: Iterable[Gear], dexterity: int) -> tuple[Modifier, ...]:
    """What improves on having no armour. Each point takes 1 off descending AC."""
    by_category = {gear.category: gear for gear in sorted(worn, key=lambda gear: -(gear.ac or 0))}
    found = []
    if (armour := by_category.get("armour")) and armour.ac is not None:
        found.append(Modifier(armour.name.lower(), UNARMOURED - armour.ac))
    if "shield" in by_category:
        found.append(Modifier("shield", 1))
    return modifiers(*found, Modifier("Dexterity", ability_modifier(dexterity)))
