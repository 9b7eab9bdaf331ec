"""Saving throws."""

from collections.abc import Iterable

from rules.names import Save
from rules.rolls import D20
from rules.systems import DiceSystem
from rules.tables import classic, house
from rules.web.reference.parts import Section, Table, span
from rules.wording import listed, signed

COLUMNS = ("Death", "Wands", "Paral.", "Breath", "Spells")


def section(system: DiceSystem) -> Section:
    if system.uses_factors:
        tables = [_table(who.label, "Level", bands.rows) for who, bands in house.SAVES.items()]
        species = "A dwarf, elf or halfling adds the species bonus. Elves use the fighter's table."
    else:
        tables = [
            _table(who.label, "Level", ((low, high, saves) for low, high, (_, saves) in bands.rows))
            for who, bands in classic.MATRIX.items()
        ]
        species = (
            "A species' own table has its bonus built in, so only a dwarf or halfling of another class adds one. "
            "Levels past the end of a table use its last row."
        )
    bonuses = [(who.label, *map(signed, row)) for who, row in house.SPECIES_SAVE_BONUS.items() if any(row)]
    wisdom = [(span(low, high), signed(value)) for low, high, value in house.ABILITY_MODIFIER.rows]
    tables += [
        Table("Species bonuses", ["Species", *COLUMNS], bonuses),
        Table("Wisdom, against magic", ["Wisdom", "Modifier"], wisdom),
        _table("Monsters whose stat line gives no saves", "HD", classic.MONSTER_SAVES.rows),
    ]
    always = listed([save.value for save in Save if save.always_magical])
    paragraphs = [
        f"To escape a danger, reach the target on {D20}. There are five saves: "
        f"{'; '.join(save.label.lower() for save in Save)}.",
        f"Wisdom counts whenever the danger is magical, as {always} always are. {species}",
    ]
    return Section("saving-throws", "Saving throws", paragraphs, tables, roll="save")


def _table(caption: str, key: str, rows: Iterable[tuple[int, int, house.Saves]]) -> Table:
    return Table(caption, [key, *COLUMNS], [(span(low, high), *saves) for low, high, saves in rows])
