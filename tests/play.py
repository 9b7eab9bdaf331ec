"""Short ways to bring a game to some point of play, and to read how it stands."""

from campaign.engine.chronicle import unpack
from campaign.models import Effect, LogEntry
from rules.time import TURN, time_of_day

TARGETS, CLASSIC = BOTH_SYSTEMS = ("target-numbers", "classic")


def use(game, system):
    game.arrange(game.campaign, dice_system=system)


def edits(**changes):
    """A form of edits, from (what the page showed, what is sent) for each field."""
    shown = {f"initial-{name}": old for name, (old, _) in changes.items()}
    return shown | {name: new for name, (_, new) in changes.items()}


def delve(game, *, lit=True, faces=()):
    game.referee.does("enter_dungeon", name="The Moss Halls", faces=faces)
    if lit:
        game.arrange(game.table().delve, lit=True)


def turns(game, count, activity=""):
    for _ in range(count):
        game.referee.does("next_turn", activity=activity)


def meet(game, monsters="1 goblin", hp=20):
    """The monsters all have the same hit points."""
    game.referee.does("meet_monsters", monsters=monsters)
    return [game.arrange(each, hp=hp, max_hp=hp) for each in game.table().foes]


def fight(game, monsters="1 goblin", *, hp=20, initiative=(6, 1), feet=None):
    """A fight in round 1, past initiative unless that is None. The party's die comes first."""
    foes = meet(game, monsters, hp)
    if feet:
        game.referee.does("set_distance", feet=feet)
    game.referee.does("respond", response="fight")
    if initiative:
        game.referee.does("next_step", faces=initiative)
    return foes


def finish_round(game):
    began = game.table().encounter.round
    for _ in range(11):
        game.referee.does("next_step")
        if game.table().encounter.round > began:
            return
    raise AssertionError("The round never ended.")


def strike(person, attacker, target, *faces, arm="", **fields):
    """Returns the line that the attack wrote."""
    person.does("attack", attacker=attacker, target=target, arm=f"{attacker.id}/{arm}", faces=faces, **fields)
    return person.game.log[-1]


def go(game):
    """The round, who is acting, and the step."""
    table = game.table()
    acting = [side.name for side in table.sides if side.initiative and side.initiative == table.encounter.acting_on]
    return table.encounter.round, " & ".join(acting), table.encounter.step


def foe_side(game):
    return game.table().sides[1]


def clock(game, party=None):
    return time_of_day(game.table(party).now)


def effect(game, name):
    return Effect.objects.filter(campaign=game.campaign_id, name=name).first()


def turns_left(game, name):
    return effect(game, name).left(game.table().now) / TURN


def entry(game, words):
    """The one log entry with these words in its open text."""
    return LogEntry.objects.get(campaign=game.campaign_id, text__contains=words)


def rolls(game):
    """The rolls of the latest action, open and secret."""
    entries = LogEntry.objects.filter(act=game.last_action.id).order_by("id")
    return [result for each in entries for result in unpack(each.rolls + each.secret_rolls)]


def working(result):
    return sorted(modifier.value for modifier in result.modifiers)
