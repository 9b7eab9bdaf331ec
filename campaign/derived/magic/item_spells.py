"""The spells in a scroll or wand, as a referee types them."""

from collections.abc import Iterable

from campaign.derived.magic import casters
from campaign.engine.table import Table
from campaign.models import Item
from rules.magic import spells


def typed(table: Table, item: Item) -> str:
    """What `keys` reads back as the same spells."""
    held = casters.looked_up(table, item.spells)
    plain = (keys(table, [spell.name]) == [spell.key] for spell in held)
    return ", ".join(
        spell.name if is_plain else f"{spell.spell_list}: {spell.name}"
        for spell, is_plain in zip(held, plain, strict=True)
    )


def keys(table: Table, names: Iterable[str]) -> list[str]:
    """A name on both lists is the magic-user's, unless it is written "cleric: light"."""
    found = []
    for name in names:
        spell_list, _, rest = name.lower().partition(":")
        if spell_list not in list(spells.SpellList):
            spell_list, rest = "magic-user", name
        found.append(spells.find(rest.strip(), spell_list, casters.catalogue(table)).key)
    return found
