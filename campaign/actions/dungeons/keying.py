"""The referee builds and changes the key, ahead of time or in the middle of play."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q

from campaign.actions.changes import Changes, describe
from campaign.actions.dungeons import looking
from campaign.actions.dungeons.storing import dungeon_called, level_of, next_number, set_wandering, store_level, worded
from campaign.derived.dungeons import rooms
from campaign.engine.act import Act, Kind
from campaign.engine.refusals import Refusal
from campaign.engine.registry import Who, action
from campaign.models import Delve, DungeonLevel, Party, Place
from campaign.models.dungeons.rooms import Memory, Room, Shift, Trap, Way
from rules.dungeons import plans
from rules.dungeons.plans import LevelPlan, RoomPlan, WayPlan
from rules.dungeons.ways import WayKind
from rules.wording import counted, listed


def find_level(act: Act, wanted: str) -> DungeonLevel:
    return act.find(DungeonLevel.objects.filter(campaign=act.campaign, id=wanted), wanted, "level")


def find_room(act: Act, wanted: str) -> Room:
    return act.find(Room.objects.filter(campaign=act.campaign, id=wanted), wanted, "room")


def find_way(act: Act, wanted: str) -> Way:
    return act.find(rooms.all_ways().filter(campaign=act.campaign, id=wanted), wanted, "way")


def note(act: Act, level: DungeonLevel, line: str) -> None:
    """Logs a change to the key, and lets the party notice it if it is under their noses."""
    act.log(Kind.RULING, f"{level.place.name}, level {level.number}: {line}")
    delve = act.table.delve
    if delve and delve.room_id:
        delve.room = Room.objects.get(id=delve.room_id)
        act.table.forget(Way, Trap, Memory)
        looking.notice_changes(act)
    elif delve and delve.level_id == level.id and Room.objects.filter(level=level).exists():
        looking.start_on(act, level)


def with_a_way_in(level: DungeonLevel, plan: LevelPlan) -> LevelPlan:
    """A dungeon's first room leads outside, unless the plan says which does."""
    has_one = any(way.end is None and way.level is None for way in plan.ways)
    if has_one or not plan.rooms or Room.objects.filter(level__place=level.place_id).exists():
        return plan
    return replace(plan, ways=(WayPlan(plan.rooms[0].number, None, WayKind.OPEN, bearing="south"), *plan.ways))


@action(Who.REFEREE)
def add_level(act: Act, *, name: str, level: int) -> None:
    place = dungeon_called(act, name)
    if DungeonLevel.objects.filter(place=place, number=level).exists():
        raise Refusal(f"{place.name} has a level {level} already.")
    note(act, level_of(act, place, level), "begun.")


@action(Who.REFEREE)
def edit_level(act: Act, *, level: str, changes: Changes) -> None:
    found, said = find_level(act, level), describe(worded(act, changes), {})
    if name := changes.get("name"):
        others = Place.objects.filter(campaign=act.campaign, kind=Place.Kind.DUNGEON).exclude(id=found.place_id)
        if any(each.name.casefold() == name.casefold() for each in others):
            raise Refusal(f"There is a dungeon called {name} already.")
        found.place.change(name=name)
        act.show(act.everyone)
    set_wandering(act, found, changes)
    note(act, found, f"the referee sets {said}.")


@action(Who.REFEREE)
def key_rooms(act: Act, *, level: str, text: str, beside: str) -> None:
    """One room a line. With `beside`, they open off that room."""
    found = find_level(act, level)
    plan = plans.read_key(text, next_number(found), find_room(act, beside).number if beside else None)
    new = store_level(act, found, with_a_way_in(found, plan))
    note(act, found, f"{listed([room.title for room in new]) if len(new) < 4 else counted(len(new), 'room')} keyed.")


@action(Who.REFEREE)
def add_room(act: Act, *, level: str, x: int, y: int) -> None:
    found = find_level(act, level)
    plan = LevelPlan((RoomPlan(next_number(found), "Chamber", at=(x, y)),))
    [room] = store_level(act, found, with_a_way_in(found, plan))
    note(act, found, f"{room.title} keyed.")


@action(Who.REFEREE)
def edit_room(act: Act, *, room: str, changes: Changes) -> None:
    found = find_room(act, room)
    describe(changes, {})
    if "number" in changes and Room.objects.filter(level=found.level, number=changes["number"]).exists():
        raise Refusal(f"This level has a room {changes['number']} already.")
    if "name" in changes:
        found.place.change(name=changes["name"])
    if "traps" in changes:
        _set_traps(act, found, changes["traps"].splitlines())
    fresh = {"monsters_met": False, "monsters_warned": False} if "monsters" in changes else {}
    found.change(**fresh | {name: value for name, value in changes.items() if name not in ("name", "traps")})
    if "is_lit" in changes and act.table.delve and act.table.delve.room_id == found.id:
        act.table.delve.change(lit=found.is_lit)
        act.show()
    note(act, found.level, f"{found.title} is changed.")


@action(Who.REFEREE)
def move_room(act: Act, *, box: str, x: int, y: int) -> None:
    room = find_room(act, box)
    room.change(x=x, y=y)
    act.log(Kind.STEP, f"{room.title} is moved on the referee's map.")


@action(Who.REFEREE)
def delete_room(act: Act, *, room: str) -> None:
    found = find_room(act, room)
    _demolish(act, [found])
    note(act, found.level, f"{found.title} is taken out.")


@action(Who.REFEREE)
def clear_level(act: Act, *, level: str) -> None:
    found = find_level(act, level)
    if not (keyed := list(Room.objects.filter(level=found))):
        raise Refusal("This level has no rooms.")
    _demolish(act, keyed)
    note(act, found, f"{counted(len(keyed), 'room')} taken out.")


@action(Who.REFEREE)
def add_way(act: Act, *, start: str, end: str, to: str, kind: str, feet: int, bearing: str, name: str) -> None:
    """It leads to the room `end`, or else `to` a number, a level, outside, or a new room of that name."""
    room = find_room(act, start)
    new: tuple[RoomPlan, ...] = ()
    number: int | None
    if end:
        other = find_room(act, end)
        level, number = other.level.number if other.level_id != room.level_id else None, other.number
    elif known := plans.read_end(to):
        level, number = known
    else:
        new = (RoomPlan(next_number(room.level), to or "Chamber"),)
        level, number = None, new[0].number
    store_level(
        act, room.level, LevelPlan(new, (WayPlan(room.number, number, WayKind(kind), feet, bearing, name, level),))
    )
    note(act, room.level, f"a way is made from {room.title}.")


@action(Who.REFEREE)
def edit_way(act: Act, *, way: str, changes: Changes) -> None:
    found, said = find_way(act, way), describe(changes, {"feet": "its length", "is_unlocked": "unlocked"})
    found.change(**changes)
    note(act, found.start.level, f"for a way from {found.start.title}, the referee sets {said}.")


@action(Who.REFEREE)
def delete_way(act: Act, *, way: str) -> None:
    found = find_way(act, way)
    _wall_up(act, [found])
    note(act, found.start.level, f"a way from {found.start.title} is taken out.")


def _set_traps(act: Act, room: Room, lines: Sequence[str]) -> None:
    """A line that stands as it was keeps its trap, and so whether it was found or sprung."""
    wanted = [line.strip() for line in lines if line.strip()]
    for trap in Trap.objects.filter(room=room):
        if trap.line in wanted:
            wanted.remove(trap.line)
        else:
            for row in (*Memory.objects.filter(trap=trap), trap):
                row.delete()
    act.table.add_all([Trap(room=room, line=line) for line in wanted])


def _wall_up(act: Act, ways: Sequence[Way]) -> None:
    ours = act.table.delve
    for delve in Delve.objects.filter(came_by__in=ways):
        (ours if ours and ours == delve else delve).change(came_by=None)
    for row in (*Memory.objects.filter(way__in=ways), *Shift.objects.filter(way__in=ways), *ways):
        row.delete()


def _demolish(act: Act, doomed: Sequence[Room]) -> None:
    """Their places stay, for the sake of notes that name them and things left in them."""
    if party := Party.objects.filter(delve__room__in=doomed).first():
        raise Refusal(f"{party.name} would be left in a room that is not there. Put them somewhere else first.")
    _wall_up(act, list(Way.objects.filter(Q(start__in=doomed) | Q(end__in=doomed))))
    for delve in Delve.objects.filter(room__in=doomed):
        delve.change(room=None)
    memories = Memory.objects.filter(Q(room__in=doomed) | Q(trap__room__in=doomed))
    for row in (*memories, *Shift.objects.filter(room__in=doomed), *Trap.objects.filter(room__in=doomed), *doomed):
        row.delete()
