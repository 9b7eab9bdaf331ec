"""Sets the scene for a fight quickly: nothing here draws a screen."""

from campaign.actions.things.items import new_item
from campaign.derived.combat import steps
from campaign.models import Journey, Retainer
from campaign.models.recording import recording
from tests.engine.stage import Move, play


def do(game, action, by="referee", **fields):
    """Returns the last line of the log."""
    play(game, Move(by, action, fields))
    return game.log[-1]


def meet(game, monsters="1 goblin", *, hp=20, **fields):
    """The newcomers, who all have the same hit points."""
    before = game.table().foes
    do(game, "meet_monsters", monsters=monsters, **fields)
    return [game.arrange(each, hp=hp, max_hp=hp) for each in game.table().foes if each not in before]


def fight(game, monsters="1 goblin", *, initiative=(6, 1), **fields):
    """A fight in round 1, past initiative unless that is None. The party's die comes first."""
    foes = meet(game, monsters, **fields)
    do(game, "respond", response="fight")
    if initiative:
        do(game, "next_step", faces=initiative)
    return foes


def strike(game, attacker, target, *faces, arm="", **fields):
    return do(game, "attack", attacker=attacker, target=target, arm=f"{attacker.id}/{arm}", faces=faces, **fields)


def next_round(game, faces=()):
    """`faces` are rolled as the round turns."""
    began = game.table().encounter.round
    while steps.next_go(game.table()):
        do(game, "next_step")
    do(game, "next_step", faces=faces)
    assert game.table().encounter.round == began + 1


def hp(game, *everyone):
    return [game.creature(each.name).hp for each in everyone]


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
