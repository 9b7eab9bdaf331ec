"""The spell lists, to browse."""

from dataclasses import dataclass
from uuid import UUID

from campaign.derived.magic import casters
from campaign.engine.table import Table
from campaign.models import Seat
from campaign.models.log import folded
from campaign.models.magic import OwnSpell
from rules.magic.spells import REVERSED, Spell, SpellList


@dataclass(frozen=True)
class Entry:
    spell: Spell
    reverse: Spell | None
    own_id: UUID | None
    secret: bool


@dataclass(frozen=True)
class Chapter:
    heading: str
    entries: tuple[Entry, ...]

    @property
    def spell_list(self) -> str:
        return self.entries[0].spell.spell_list.label

    @property
    def level(self) -> int:
        return self.entries[0].spell.level


def chapters(seat: Seat, table: Table, search: str, spell_list: str) -> tuple[Chapter, ...]:
    """Items are for referees, since players find out what those do by using them."""
    own, words = {each.key: each for each in table.rows(OwnSpell)}, folded(search).split()
    shown = [each for each in SpellList if spell_list in ("", each) and (seat.is_referee or each is not SpellList.ITEM)]
    every = [each for each in casters.catalogue(table, secrets=seat.is_referee) if each.spell_list in shown]
    found: dict[str, list[Entry]] = {}
    for spell in sorted(every, key=lambda each: (shown.index(each.spell_list), each.level, each.name)):
        reverse, row = REVERSED.get(spell.key), own.get(spell.key)
        text = folded(" ".join(f"{form.name} {form.text}" for form in (spell, reverse) if form))
        if not spell.reverses and all(word in text for word in words):
            entry = Entry(spell, reverse, row.id if row else None, bool(row and row.secret))
            found.setdefault(spell.heading, []).append(entry)
    return tuple(Chapter(heading, tuple(entries)) for heading, entries in found.items())
