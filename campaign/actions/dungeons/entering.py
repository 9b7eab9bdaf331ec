"""Going into a dungeon, and what is done there within a turn, with a key or without."""

from campaign.actions.bestiary.treasure import leave_spoils
from campaign.actions.calendar import footprints
from campaign.actions.careers.expeditions import note_visit
from campaign.actions.changes import Changes, describe
from campaign.actions.dungeons import looking, rest, shifting, traps, turns
from campaign.actions.dungeons.attempts import attempt_together, doers
from campaign.actions.dungeons.looking import the_delve
from campaign.actions.dungeons.storing import dungeon_called, level_of, set_wandering, worded
from campaign.actions.things.items import leave_ground
from campaign.actions.wording import mid_sentence
from campaign.derived import creatures
from campaign.derived.checks import named_check
from campaign.derived.dungeons import rooms
from campaign.engine.act import Act, Kind
from campaign.engine.clock import advance
from campaign.engine.refusals import Stale
from campaign.engine.registry import Who, action
from campaign.engine.table import Mode
from campaign.models import Delve, Place
from rules import time
from rules.characters.skills import SKILLS
from rules.rolls import roll_all


@action(Who.REFEREE, Mode.FREE, Mode.WILDERNESS)
def enter_dungeon(act: Act, *, name: str, level: int) -> None:
    go_in(act, dungeon_called(act, name), level)


def go_in(act: Act, place: Place, level: int) -> None:
    table, floor = act.table, level_of(act, place, level)
    left = leave_ground(act)
    table.party.change(delve=table.add(Delve(level=floor, started_at=act.read_clock())))
    rest.cross_the_threshold(act)
    looking.come_to_know(act, place)
    note_visit(act, place.name)
    dark = " It is dark." if creatures.is_dark(table) else ""
    act.announce(Kind.EXPLORING, f"The party enters {mid_sentence(place.name)}.{dark} {left}".strip())
    footprints.arrive(act, place)
    looking.start_on(act, floor)
    shifting.offer_changes(act, place)
    turns.begin_turn(act)


@action(Who.REFEREE, Mode.DUNGEON)
def leave_dungeon(act: Act) -> None:
    delve = the_delve(act)
    act.announce(
        Kind.EXPLORING, f"The party leaves {mid_sentence(delve.level.place.name)}. {leave_ground(act)}".strip()
    )
    leave_spoils(act, [])
    if delve.room:
        looking.step_off_the_key(act)
    delve.change(ended_at=act.read_clock())
    footprints.leave(act, delve.level.place)
    act.table.party.change(delve=None)
    rest.cross_the_threshold(act)


@action(Who.REFEREE)
def edit_dungeon(act: Act, *, changes: Changes) -> None:
    """Wandering figures belong to the level that the party is on once any change of level is made."""
    delve = the_delve(act)
    settings = describe(worded(act, changes), {"level": "the level", "lit": "lit without torches"})
    act.log(Kind.RULING, f"In {mid_sentence(delve.level.place.name)}, the referee sets {settings}.")
    if "level" in changes:
        looking.start_on(act, level_of(act, delve.level.place, changes["level"]))
    if "lit" in changes:
        delve.change(lit=changes["lit"])
        act.announce(Kind.EXPLORING, "This place has light of its own." if delve.lit else "This place is unlit.")
    set_wandering(act, delve.level, changes)


@action(Who.REFEREE, Mode.DUNGEON, stepwise=True)
def next_turn(act: Act, *, activity: str, creature: str) -> None:
    """Spends the turn on moving, searching, resting or anything else, and then begins the next."""
    table = act.table
    if activity in SKILLS:
        _search(act, activity, creature)
    elif activity == "move":
        act.announce(Kind.EXPLORING, f"The party moves on, up to {rooms.pace(table)} feet.")
    else:
        act.announce(Kind.EXPLORING, "The party rests for a turn." if activity == "rest" else "A turn passes.")
    if rooms.here(table) and activity:
        _spend_a_whole_turn(act, resting=activity == "rest")
        return
    advance(act, time.end_of_turn(table.now), resting=activity == "rest")
    if activity == "rest":
        rest.finish_resting(act, time.TURN)
    turns.begin_turn(act)


@action(Who.REFEREE)
def enter_room(act: Act, *, text: str) -> None:
    the_delve(act)
    act.announce(Kind.EXPLORING, "The party goes in.")
    if text:
        act.table.party.change(scene=text)
        act.announce(Kind.DESCRIPTION, text, reveals=True)


@action(Who.REFEREE)
def listen(act: Act, *, creature: str) -> None:
    attempt_together(act, "listen", doers(act, creature))


@action(Who.REFEREE)
def force_door(act: Act, *, creature: str) -> None:
    """With nobody named, the strongest tries."""
    doer = rooms.best_at(act.table, "force", doers(act, creature))
    [result] = roll_all(act.dice, [named_check(act.table, doer, "skill:force", {})])
    ending = "forces the door open." if result.success else "fails to force the door. Whatever is beyond has heard."
    act.announce(Kind.EXPLORING, f"{doer.name} {ending}", rolls=[result], about=[doer])


def _search(act: Act, skill: str, creature: str) -> None:
    act.hold_to(not creatures.is_dark(act.table), "Nobody can search in the dark.")
    if rooms.here(act.table):
        traps.search(act, skill, creature)
    elif skill == "find-traps":
        raise Stale("The party is not in a keyed room.")
    else:
        attempt_together(act, skill, doers(act, creature))


def _spend_a_whole_turn(act: Act, *, resting: bool) -> None:
    """Walking by distance leaves the clock part of the way through a turn, and this still takes ten minutes."""
    checks = turns.spend(act, time.TURN, resting=resting)
    if resting:
        rest.finish_resting(act, time.TURN)
    turns.meet_what_came(act, checks)
