"""Going into a dungeon, and what is done there within a turn."""

from collections.abc import Sequence

from campaign.actions import rest, turns
from campaign.actions.changes import Changes, describe
from campaign.actions.wording import mid_sentence
from campaign.derived import creatures
from campaign.derived.checks import named_check
from campaign.engine.act import Act, Kind
from campaign.engine.clock import advance
from campaign.engine.refusals import Refusal, Stale
from campaign.engine.registry import Who, action
from campaign.engine.table import Mode
from campaign.models import Creature, Delve, DungeonLevel, Knowledge, Place
from rules import time
from rules.rolls import roll_all
from rules.skills import SKILLS
from rules.wording import listed, percent


@action(Who.REFEREE, Mode.FREE, Mode.WILDERNESS)
def enter_dungeon(act: Act, *, name: str, level: int) -> None:
    dungeons = Place.objects.filter(campaign=act.campaign, kind=Place.Kind.DUNGEON)
    place = next((each for each in dungeons if each.name.casefold() == name.casefold()), None)
    place = place or act.table.add(Place(name=name, kind=Place.Kind.DUNGEON))
    go_in(act, place, level)


def go_in(act: Act, place: Place, level: int) -> None:
    act.table.party.change(delve=act.table.add(Delve(level=_level(act, place, level), started_at=act.read_clock())))
    rest.cross_the_threshold(act)
    _come_to_know(act, place)
    dark = " It is dark." if creatures.is_dark(act.table) else ""
    act.announce(Kind.EXPLORING, f"The party enters {mid_sentence(place.name)}.{dark}")
    turns.begin_turn(act)


@action(Who.REFEREE, Mode.DUNGEON)
def leave_dungeon(act: Act) -> None:
    act.announce(Kind.EXPLORING, f"The party leaves {mid_sentence(_delve(act).level.place.name)}.")
    act.table.party.change(delve=None)
    rest.cross_the_threshold(act)


@action(Who.REFEREE)
def edit_dungeon(act: Act, *, changes: Changes) -> None:
    """Wandering figures belong to the level that the party is on once any change of level is made."""
    delve = _delve(act)
    settings = describe(changes, {"level": "the level", "lit": "lit without torches"})
    act.log(Kind.RULING, f"In {mid_sentence(delve.level.place.name)}, the referee sets {settings}.")
    if "level" in changes:
        delve.change(level=_level(act, delve.level.place, changes["level"]))
    if "lit" in changes:
        delve.change(lit=changes["lit"])
        act.announce(Kind.EXPLORING, "This place has light of its own." if delve.lit else "This place is unlit.")
    delve.level.change(**{name: value for name, value in changes.items() if name.startswith("wandering")})


@action(Who.REFEREE, Mode.DUNGEON, stepwise=True)
def next_turn(act: Act, *, activity: str, creature: str) -> None:
    """Spends the turn on moving, searching, resting or anything else, and then begins the next."""
    table = act.table
    if activity in SKILLS:
        act.hold_to(not creatures.is_dark(table), "Nobody can search in the dark.")
        _attempt_together(act, activity, _doers(act, creature))
    elif activity == "move":
        act.announce(Kind.EXPLORING, f"The party moves on, up to {creatures.slowest(table, table.present)} feet.")
    else:
        act.announce(Kind.EXPLORING, "The party rests for a turn." if activity == "rest" else "A turn passes.")
    advance(act, time.end_of_turn(table.now), resting=activity == "rest")
    if activity == "rest":
        rest.finish_resting(act, time.TURN)
    turns.begin_turn(act)


@action(Who.REFEREE)
def enter_room(act: Act, *, text: str) -> None:
    _delve(act)
    act.announce(Kind.EXPLORING, "The party goes in.")
    if text:
        act.table.party.change(scene=text)
        act.announce(Kind.DESCRIPTION, text, reveals=True)


@action(Who.REFEREE)
def listen(act: Act, *, creature: str) -> None:
    _attempt_together(act, "listen", _doers(act, creature))


@action(Who.REFEREE)
def force_door(act: Act, *, creature: str) -> None:
    """With nobody named, the strongest tries."""
    doer = max(_doers(act, creature), key=lambda each: each.character.strength)
    [result] = roll_all(act.dice, [named_check(act.table, doer, "skill:force", {})])
    ending = "forces the door open." if result.success else "fails to force the door. Whatever is beyond has heard."
    act.announce(Kind.EXPLORING, f"{doer.name} {ending}", rolls=[result], about=[doer])


def _attempt_together(act: Act, skill: str, doers: Sequence[Creature]) -> None:
    """Players learn each chance, and nothing of how it went."""
    checks = [named_check(act.table, each, f"skill:{skill}", {}).titled(each.name) for each in doers]
    results = roll_all(act.secret_dice, checks)
    who = doers[0].name if len(doers) == 1 else "The party"
    chances = ", ".join(f"{check.label} {percent(check.chance)}" for check in checks)
    succeeded = listed([result.label for result in results if result.success])
    act.announce(
        Kind.EXPLORING,
        f"{who} {SKILLS[skill].doing} ({chances if len(doers) > 1 else percent(checks[0].chance)}).",
        secret=f"Success for {succeeded}, if there is anything to notice." if succeeded else "Nobody notices anything.",
        secret_rolls=results,
        about=doers,
    )


def _doers(act: Act, creature: str) -> list[Creature]:
    able = [each for each in creatures.able_members(act.table) if each.is_character]
    if creature:
        return [act.find(able, creature, "character")]
    if not able:
        raise Refusal("Nobody in the party is here and able to do that.")
    return able


def _delve(act: Act) -> Delve:
    if act.table.delve is None:
        raise Stale("The party is not in a dungeon.")
    return act.table.delve


def _come_to_know(act: Act, place: Place) -> None:
    knowing = set(Knowledge.objects.filter(place=place).values_list("character", flat=True))
    newcomers = [each.character for each in act.table.present if each.is_character and each.character.id not in knowing]
    act.table.add_all([Knowledge(character=character, place=place) for character in newcomers])


def _level(act: Act, place: Place, number: int) -> DungeonLevel:
    known = DungeonLevel.objects.filter(place=place, number=number).first()
    return known or act.table.add(DungeonLevel(place=place, number=number))
