"""Gives a test's caster known spells."""

from campaign.derived.magic import casters
from campaign.models.magic import Repertoire
from campaign.models.recording import recording
from rules.magic import spells


def teach(game, creature, *names):
    """They are in the book, and memorised, whatever the caster's slots."""
    keys = [spells.find(name, casters.list_of(creature)).key for name in names]
    with recording():
        for earlier in Repertoire.objects.filter(creature=creature):
            earlier.delete()
        book = list(dict.fromkeys(spells.SPELLS[key].root for key in keys))
        game.table().add(Repertoire(creature=creature, book=book, chosen=keys, ready=keys))
    return creature


def ready(game, creature):
    table = game.table()
    return casters.names(table, casters.repertoire(table, creature).ready)
