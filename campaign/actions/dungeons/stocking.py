"""Generating and stocking a level, and uncovering what it hides."""

import random
from dataclasses import replace

from campaign.actions.bestiary.treasure import stash
from campaign.actions.dungeons import traps
from campaign.actions.dungeons.attempts import doers
from campaign.actions.dungeons.keying import find_level, note
from campaign.actions.dungeons.looking import the_room
from campaign.actions.dungeons.storing import dungeon_called, level_of, store_level
from campaign.actions.things import items
from campaign.engine.act import Act, Kind
from campaign.engine.refusals import Refusal, Stale
from campaign.engine.registry import Who, action
from campaign.engine.table import Mode
from campaign.models import Knowledge
from campaign.models.base import save_all
from campaign.models.dungeons.rooms import Room, Trap
from rules.bestiary import treasure
from rules.dice import Ask, RandomDice
from rules.dungeons import digging, hoards, stocking
from rules.dungeons.plans import RoomPlan, WayPlan
from rules.dungeons.ways import WayKind
from rules.wording import counted


@action(Who.REFEREE)
def generate_level(act: Act, *, name: str, level: int, size: int) -> None:
    """Digs and stocks it, and joins it by stairs to the level above."""
    floor = level_of(act, dungeon_called(act, name), level)
    if Room.objects.filter(level=floor).exists():
        raise Refusal(f"Level {level} of {floor.place.name} has rooms already. Empty it, or pick another level.")
    chance = _seeded(act)
    dug, dice = digging.dig(chance, size), RandomDice(chance)
    plan = replace(dug, rooms=(dug.rooms[0], *(stocking.stock(dice, room, level) for room in dug.rooms[1:])))
    above = Room.objects.filter(level__place=floor.place_id, level__number=level - 1).last()
    way_in = WayPlan(1, None, WayKind.STAIRS, bearing="south")
    if above:
        way_in = replace(way_in, end=above.number, level=level - 1)
    store_level(act, floor, replace(plan, ways=(way_in, *plan.ways)))
    note(act, floor, f"{counted(size, 'room')} dug and stocked.")


@action(Who.REFEREE)
def stock_level(act: Act, *, level: str) -> None:
    """Rolls for each room that has nothing in it yet, and that nobody has seen."""
    floor, dice = find_level(act, level), RandomDice(_seeded(act))
    bare = Room.objects.filter(level=floor, monsters="", treasure="", notes="")
    bare = bare.exclude(id__in=Trap.objects.filter(room__level=floor).values("room"))
    if not (empty := list(bare.exclude(place__in=Knowledge.objects.filter(campaign=act.campaign).values("place")))):
        raise Refusal("Every room has something in it, or has been seen.")
    set_traps = []
    for room in empty:
        stocked = stocking.stock(dice, RoomPlan(room.number, ""), floor.number)
        room.monsters, room.treasure, room.notes = stocked.monsters, stocked.treasure, stocked.notes
        set_traps += [Trap(campaign=act.campaign, room=room, line=line) for line in stocked.traps]
    save_all(empty)
    save_all(set_traps)
    note(act, floor, f"{counted(len(empty), 'room')} stocked.")


@action(Who.REFEREE, Mode.DUNGEON)
def uncover_treasure(act: Act, *, creature: str) -> None:
    """Whoever opens it risks any trap that is on it, found or not."""
    room = the_room(act)
    if not room.treasure:
        raise Stale("There is no treasure left to uncover here.")
    for trap in traps.armed(act, on_treasure=True):
        traps.risk(act, trap, doers(act, creature)[:1])
    finds = hoards.read(act.server_dice, room.treasure, expert=room.level.number >= treasure.EXPERT_FROM_LEVEL)
    room.change(treasure="")
    seen = items.named(stash(act, items.ground(act), finds)) if finds else "nothing"
    act.announce(Kind.EXPLORING, f"Found: {seen}.", secret=f"It is {treasure.Hoard(tuple(finds), ())}.", reveals=True)


def _seeded(act: Act) -> random.Random:
    """A level takes thousands of rolls that nobody wants to read, so one roll stands for them all."""
    return random.Random(str(act.server_dice.throw([Ask("The level", (1000,) * 4)])[0].faces))
