"""Bringing monsters on: at the start, as reinforcements, or from what was prepared."""

from campaign.actions import encounters
from campaign.actions.combat.meeting import bring_into_view
from campaign.actions.wording import headcount, kind_of, name_monsters, sentence, side_called, side_name
from campaign.derived import bestiary, fight
from campaign.engine.act import Act, Kind
from campaign.engine.refusals import Refusal, Stale
from campaign.engine.registry import Who, action
from campaign.engine.table import Mode
from campaign.models import Side
from campaign.models.base import save_all
from campaign.models.encounters import PreparedEncounter
from rules import monsters, npc_parties
from rules.dice import parse_amount
from rules.monsters import Group, StatLine
from rules.rolls import Amount, Result, roll_all

# Where monsters go when an encounter is open already. Any other value is the id of the side that they join.
WITH_FOES, ALLIES, RIVALS, LURKING = NEW_SIDES = ("foes", "allies", "rivals", "lurking")
Wanted = list[list[str]]


@action(Who.REFEREE)
def meet_monsters(act: Act, *, wanted: Wanted, alias: str, distance: int | None, joining: str) -> None:
    """`wanted` pairs each number, which may be dice or blank for the bestiary's own, with a name."""
    _bring_on(act, *_muster(act, wanted), alias, distance, joining)


@action(Who.REFEREE)
def meet_improvised(
    act: Act, *, name: str, number: str, ac: int, hit_dice: str, damage: str, morale: int, speed: int, joining: str
) -> None:
    line = monsters.improvise(name, ac=ac, hit_dice=hit_dice, damage=damage, morale=morale, speed=speed)
    _bring_on(act, *_count(act, [(line, number)]), "", None, joining)


@action(Who.REFEREE)
def prepare_encounter(act: Act, *, name: str, wanted: Wanted, alias: str, distance: int | None, notes: str) -> None:
    """Names and dice are checked now, so that nothing is refused at the table."""
    known = []
    for number, kind in wanted:
        if number:
            parse_amount(number)
        known.append([number, npc_parties.party_called(kind) or bestiary.find(act.campaign, kind).name])
    ready = PreparedEncounter(name=name, monsters=known, alias=alias, distance=distance, notes=notes)
    ready.name = name or ready.summary[:80]
    act.table.add(ready)
    act.log(Kind.ENCOUNTER, f"An encounter is prepared: {ready.name}.")


@action(Who.REFEREE)
def meet_prepared(act: Act, *, prepared: str, joining: str) -> None:
    """It stays on the list, for a patrol that may be met again."""
    ready = _prepared(act, prepared)
    _bring_on(act, *_muster(act, ready.monsters), ready.alias, ready.distance, joining, ready.notes)


@action(Who.REFEREE)
def discard_prepared(act: Act, *, prepared: str) -> None:
    ready = _prepared(act, prepared)
    act.table.remove(ready)
    act.log(Kind.ENCOUNTER, f"A prepared encounter is struck off: {ready.name}.")


@action(Who.REFEREE, Mode.ENCOUNTER, Mode.COMBAT)
def call_them(act: Act, *, group: str, alias: str) -> None:
    """Sets what players know one kind of monster by. With no alias, they learn its true name."""
    table = act.table
    block = act.find([each.stat_block for each in table.foes if each.stat_block], group, "group")
    members = [each for each in table.foes if each.stat_block == block]
    side = fight.own_side(table, members[0])
    if (alias or block.name) == kind_of(members[0], side.aliases):
        raise Refusal("They go by that name already.")
    was = headcount(members, side.aliases)
    others = {kind: name for kind, name in side.aliases.items() if kind != block.name}
    side.change(aliases=others | ({block.name: alias} if alias else {}))
    name_monsters(table, side, members)
    save_all(members)
    side.change(name=side_name(table, side))
    line = f"What seemed to be {was} is {headcount(members, side.aliases)}."
    if side.revealed:
        act.announce(Kind.ENCOUNTER, line, reveals=True)
    else:
        act.log(Kind.ENCOUNTER, f"The players will meet {headcount(members, side.aliases)}.")


def _prepared(act: Act, wanted: str) -> PreparedEncounter:
    return act.find(PreparedEncounter.objects.filter(campaign=act.campaign), wanted, "prepared encounter")


def _muster(act: Act, wanted: Wanted) -> tuple[list[Group], list[Result]]:
    outdoors, own = act.table.is_outdoors, bestiary.own_lines(act.campaign)
    numbered, companies = [], []
    for number, name in wanted:
        if company := npc_parties.party_called(name):
            companies.append(company)
        else:
            line = monsters.find(name, own)
            numbered.append((line, number or (outdoors and line.number_in_lair) or line.number_appearing))
    groups, rolls = _count(act, numbered)
    for company in companies:
        groups += npc_parties.roll_party(act.server_dice, company, outdoors=outdoors)
    return groups, rolls


def _count(act: Act, numbered: list[tuple[StatLine, str]]) -> tuple[list[Group], list[Result]]:
    amounts = []
    for line, number in numbered:
        label, dice = (
            f"Number of {monsters.plural(line.name)}" if numbered[1:] else "Number appearing",
            parse_amount(number),
        )
        amounts.append(Amount(label, dice, least=1 if dice.pools else None))
    results = roll_all(act.dice, amounts)
    for result in results:
        if result.total < 1:
            raise Refusal(f"An encounter needs at least one monster, not {result.total}.")
    groups = [(line, result.total) for (line, _), result in zip(numbered, results, strict=True)]
    return groups, [result for result in results if result.faces]


def _bring_on(
    act: Act, groups: list[Group], rolls: list[Result], alias: str, distance: int | None, joining: str, notes: str = ""
) -> None:
    """`joining` is blank from a page that showed no encounter, so that two referees cannot both begin one."""
    table = act.table
    if bool(joining) != bool(table.encounter):
        raise Stale(
            "That encounter is over." if joining else "An encounter has begun already. Add these to it instead."
        )
    if not joining:
        encounters.meet(act, groups, "An encounter", rolls, distance, notes, alias=alias)
    elif joining in NEW_SIDES:
        camps = {ALLIES: Side.PARTYS_CAMP, RIVALS: fight.new_camp(table)}
        camp, lurking = camps.get(joining, Side.FOES_CAMP), joining == LURKING
        side = encounters.meet(
            act, groups, "A new side", rolls, distance, notes, alias=alias, camp=camp, lurking=lurking
        )
        if table.known_encounter and not lurking:
            bring_into_view(act, [side])
    else:
        _reinforce(
            act, act.find([side for side in table.sides if not side.is_party], joining, "side"), groups, rolls, alias
        )


def _reinforce(act: Act, side: Side, groups: list[Group], rolls: list[Result], alias: str) -> None:
    table = act.table
    if side.state in (Side.State.FLED, Side.State.SURRENDERED):
        raise Refusal(f"{sentence(side_called(table, side))}: {side.state}. Bring these on as a side of their own.")
    joined = side_called(table, side)
    newcomers, typed = encounters.join(act, side, groups, alias)
    line = f"Reinforcements for {joined}: {headcount(newcomers, side.aliases)}."
    secret = f"{sentence(headcount(newcomers, {}))} (hp {', '.join(str(each.hp) for each in newcomers)})."
    if side.revealed:
        act.announce(Kind.ENCOUNTER, line, secret=secret, secret_rolls=[*rolls, *typed], reveals=True)
    else:
        act.log(Kind.ENCOUNTER, f"{line} {secret}", rolls=[*rolls, *typed])
