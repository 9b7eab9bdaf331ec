"""The monsters that wait in a room."""

from campaign.actions.combat import encounters
from campaign.actions.dungeons.looking import the_room
from campaign.derived.bestiary import catalogue
from campaign.engine.act import Act
from campaign.engine.refusals import Refusal, Stale
from campaign.engine.registry import Who, action
from campaign.engine.table import Mode
from campaign.models.dungeons.rooms import Room
from rules import random_tables
from rules.bestiary.monsters import Group
from rules.dice import Dice
from rules.dungeons import stocking


@action(Who.REFEREE, Mode.DUNGEON, Mode.ENCOUNTER, Mode.COMBAT)
def meet_occupants(act: Act) -> None:
    room = the_room(act)
    if not room.monsters:
        raise Stale("Nothing is waiting here.")
    if not (groups := _groups(act, room, act.dice)):
        raise Refusal(
            f"The bestiary has nothing like “{room.monsters[:80]}”. Use “Start an encounter”, or change the key."
        )
    warned = "They heard the door, and cannot be surprised." if room.monsters_warned else ""
    encounters.meet(act, groups, room.title, [], remark=f"{warned} {room.notes}".strip())
    room.change(monsters_met=True)


@encounters.on_closing
def _strike_off_the_slain(act: Act) -> None:
    """Once all of a room's monsters lie dead, their line moves to its notes, so that they are not met again."""
    room, foes = act.table.delve and act.table.delve.room, act.table.foes
    if not (room and room.monsters and room.monsters_met):
        return
    slain = {each.stat_block.name for each in foes if each.stat_block and each.is_dead}
    slain -= {each.stat_block.name for each in foes if each.stat_block and not each.is_dead}
    keyed = {line.name for line, _ in _groups(act, room, act.server_dice)} if slain else set()
    if keyed and keyed <= slain:
        room.change(notes=f"{room.notes}\nSlain here: {room.monsters}".strip(), monsters="")


def make_a_sound(act: Act, room: Room) -> bool:
    """The undead make none. Whatever the bestiary does not know is taken to be alive."""
    groups = _groups(act, room, act.server_dice) if room.is_occupied else []
    return room.is_occupied and not (groups and all("undead" in line.tags for line, _ in groups))


def _groups(act: Act, room: Room, dice: Dice) -> list[Group]:
    return random_tables.groups_in(dice, stocking.with_numbers(dice, room.monsters), catalogue.own_lines(act.campaign))
