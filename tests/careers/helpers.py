"""Short ways to retainers, treasure and XP."""

from campaign.actions.things.items import new_item
from campaign.derived import things
from campaign.derived.careers import retainers
from campaign.models import Creature
from campaign.models.recording import recording
from tests.engine.stage import play, referee
from tests.game import words


def award(game, xp, *earners, **fields):
    play(game, referee("award_xp", xp=xp, **{f"to_{each.id}": "on" for each in earners}, **fields))


def now(creature):
    return Creature.objects.select_related("character__employment").get(id=creature.id)


def employ(game, name, employer, **figures):
    """A retainer with known figures, on 1 gp a day and half a share."""
    servant = game.character(name, **figures)
    play(game, referee("set_employer", creature=servant, employer=employer))
    return servant


def give(game, holder, kind, quantity=1, **nature):
    with recording():
        return game.table().add(new_item(holder, kind, quantity, **nature))


def purse(game, owner):
    return things.wealth(game.table(), owner)


def owed(game, servant):
    servant = now(servant)
    return retainers.owed(game.table(), servant, servant.character.employment)


def wait(game, length):
    play(game, referee("pass_time", rounds=length, manner="busy"))


def kill(game, victim):
    play(game, referee("change_hp", creature=victim, amount="999"))


def now_tab(person):
    """What a phone reads when it redraws the one tab in sight."""
    return words(person.client.get(person.game.url, headers={"HX-Request": "true", "X-Tabs": "now"}))
