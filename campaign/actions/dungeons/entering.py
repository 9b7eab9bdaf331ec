"""Going into a dungeon, changing level, and coming out."""

from campaign.actions.bestiary.treasure import leave_spoils
from campaign.actions.calendar import footprints
from campaign.actions.careers.expeditions import note_visit
from campaign.actions.changes import Changes, describe
from campaign.actions.dungeons import looking, shifting, turns
from campaign.actions.dungeons.looking import the_delve
from campaign.actions.dungeons.storing import dungeon_called, level_of, set_wandering, worded
from campaign.actions.table import rest
from campaign.actions.things.items import leave_ground
from campaign.actions.wording import mid_sentence
from campaign.derived import creatures
from campaign.engine.act import Act, Kind
from campaign.engine.registry import Who, action
from campaign.engine.table import Mode
from campaign.models import Delve, Place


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
