"""Puts retainers, magic weapons and open country into a test's game."""

from campaign.actions.items import new_item
from campaign.models import Journey, Retainer
from campaign.models.recording import recording


def retainer(game, name, employer, person=None, **figures):
    creature = game.character(name, person, **figures)
    with recording():
        game.table().add(Retainer(character=creature.character, employer=employer.character, paid_until=0))
    return creature


def give(game, holder, kind, quantity=1, **nature):
    with recording():
        return game.table().add(new_item(holder, kind, quantity, **nature))


def carried(game, holder, kind):
    return sum(item.quantity for item in game.table().items_of(holder) if item.kind == kind)


def go_outdoors(game, **journey):
    with recording():
        made = game.table().add(Journey(party=game.party, **journey))
    game.arrange(game.party, journey=made)
