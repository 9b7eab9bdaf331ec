"""The encounter turn: who is met, surprise and reaction, distance, initiative, and the response."""

from collections.abc import Sequence
from dataclasses import asdict

from campaign.actions import rounds
from campaign.actions.changes import Changes, describe
from campaign.actions.showing import showing_what_is_plain
from campaign.actions.wording import THE_PARTY, headcount, name_monsters, side_called, side_does, side_name
from campaign.derived import creatures, fight
from campaign.engine.act import Act, Kind
from campaign.engine.refusals import Refusal, Stale
from campaign.engine.registry import Who, action
from campaign.engine.table import Mode
from campaign.models import Creature, Deed, Encounter, Side, StatBlock
from rules import dungeon, monsters
from rules.dice import parse_amount
from rules.monsters import StatLine
from rules.names import Reaction
from rules.rolls import Amount, Result, roll, roll_all

MAX_COMBATANTS = 500
Step, Response = Encounter.Step, Encounter.Response


@action(Who.REFEREE, Mode.FREE, Mode.WILDERNESS, Mode.DUNGEON)
def meet_monsters(act: Act, *, name: str, number: str) -> None:
    """With no number, the bestiary's own is rolled."""
    line = monsters.find(name)
    _meet(act, line, number or line.number_appearing)


@action(Who.REFEREE, Mode.FREE, Mode.WILDERNESS, Mode.DUNGEON)
def meet_improvised(
    act: Act, *, name: str, number: str, ac: int, hit_dice: str, damage: str, morale: int, speed: int
) -> None:
    _meet(act, monsters.improvise(name, ac=ac, hit_dice=hit_dice, damage=damage, morale=morale, speed=speed), number)


@action(Who.REFEREE, Mode.ENCOUNTER, stepwise=True)
def roll_surprise(act: Act, *, party_aware: bool, foes_aware: bool, reaction: bool, speaker: str) -> None:
    """Surprise, reaction and distance, as far as each applies."""
    table, encounter = act.table, rounds.current(act)
    party, foes = _sides(act)
    stealth = max(each.stat_block.line.surprises_on for each in table.foes if each.stat_block)
    surprise = {party: table.system.surprise("Party's surprise", stealth)} if not party_aware else {}
    surprise |= {foes: table.system.surprise("Monsters' surprise")} if not foes_aware else {}
    others = [_reaction_roll(act, speaker)] if reaction else []
    others += [Amount("Distance in feet", dungeon.DISTANCE)] if encounter.distance is None else []
    results = roll_all(act.dice, [*surprise.values(), *others])

    caught = {side for side, result in zip(surprise, results, strict=False) if not result.success}
    for side in table.sides:
        side.change(surprised=side in caught)
    if reaction:
        foes.change(reaction=str(results[len(surprise)].outcome))
    distance = results[-1].total if encounter.distance is None else encounter.distance
    encounter.change(step=Step.INITIATIVE, distance=distance)
    line = f"{_who_is_surprised(act)} The distance is {distance} feet."
    mood = Reaction(foes.reaction).meaning if foes.reaction else ""
    if foes.revealed:
        act.announce(Kind.ENCOUNTER, line, secret=mood, secret_rolls=results)
    else:
        act.log(Kind.ENCOUNTER, f"{line} {mood}".strip(), rolls=results)


@action(Who.REFEREE, Mode.ENCOUNTER, Mode.COMBAT)
def roll_reaction(act: Act, *, speaker: str) -> None:
    result = roll(act.dice, _reaction_roll(act, speaker))
    _sides(act)[1].change(reaction=str(result.outcome))
    act.log(Kind.ENCOUNTER, f"Reaction: {result.outcome}. {Reaction(result.outcome).meaning}", rolls=[result])


@action(Who.REFEREE, Mode.ENCOUNTER)
def reveal(act: Act) -> None:
    if act.table.known_encounter:
        raise Stale("The players can see them already.")
    _reveal(act)


@action(Who.REFEREE, Mode.ENCOUNTER, stepwise=True)
def roll_first_initiative(act: Act) -> None:
    _reveal(act)
    rounds.roll_initiative(act)
    rounds.current(act).change(step=Step.RESPONSE, response="")


@action(Who.REFEREE, Mode.ENCOUNTER, Mode.COMBAT, stepwise=True)
def respond(act: Act, *, response: str) -> None:
    table, encounter = act.table, rounds.current(act)
    _reveal(act)
    if response == Response.FIGHT:
        if encounter.round:
            raise Stale("The fight has begun already.")
        rounds.begin_fight(act)
        return
    caught = encounter.round <= 1 and _sides(act)[0].surprised
    act.hold_to(
        not (caught and response == Response.RUN), "The party is surprised, and cannot run before its foes act."
    )
    lines = {"run": "The party runs.", "talk": "The two sides talk.", "wait": "The party waits to see what happens."}
    act.announce(Kind.ENCOUNTER, lines[response])
    encounter.change(response=response)
    if not encounter.round:
        # The moment has passed: a fight from here starts level, with fresh initiative.
        encounter.change(step=Step.RESPONSE)
        for side in table.sides:
            side.change(initiative=None, surprised=False)


@action(Who.REFEREE, Mode.ENCOUNTER, Mode.COMBAT)
def set_distance(act: Act, *, feet: int) -> None:
    rounds.current(act).change(distance=feet)
    act.report(Kind.ENCOUNTER, f"The sides are {feet} feet apart.", openly=act.table.known_encounter is not None)


@action(Who.REFEREE, Mode.ENCOUNTER, Mode.COMBAT)
def adjust_side(act: Act, *, side: str, changes: Changes) -> None:
    """The referee's word on a side's surprise, reaction or initiative."""
    found, encounter = act.find(act.table.sides, side, "side"), rounds.current(act)
    act.log(Kind.RULING, f"For {side_called(act.table, found)}, the referee sets {describe(changes, {})}.")
    was_acting_alone = fight.acting_sides(act.table) == [found]
    with showing_what_is_plain(act):
        found.change(**changes)
        if was_acting_alone and found.initiative is not None:
            encounter.change(acting_on=found.initiative)


@action(Who.REFEREE, Mode.ENCOUNTER)
def dismiss_encounter(act: Act) -> None:
    """Drops monsters that the players never met. No time passes."""
    if act.table.known_encounter:
        raise Stale("The players have seen them. End the encounter, or undo the reveal.")
    close(act)


def open_encounter(
    act: Act,
    line: StatLine,
    count: int,
    lead: str,
    rolls: Sequence[Result],
    remark: str = "",
    distance: int | None = None,
) -> Side:
    return meet(act, [(line, count)], lead, rolls, distance, remark)


def meet(
    act: Act,
    groups: Sequence[tuple[StatLine, int]],
    lead: str,
    rolls: Sequence[Result],
    distance: int | None = None,
    remark: str = "",
    *,
    alias: str = "",
    camp: int = Side.FOES_CAMP,
) -> Side:
    """A new side, which opens an encounter if there is none. It is the referee's secret until it is revealed."""
    table = act.table
    if (encounter := table.encounter) is None:
        encounter = table.add(Encounter(distance=distance, open_ground=table.delve is None))
        table.party.change(encounter=encounter)
        table.forget(Side, Deed)
        table.add(Side(encounter=encounter, party=table.party, name=THE_PARTY, revealed=True, camp=Side.PARTYS_CAMP))
        distance = None
    side = table.add(Side(encounter=encounter, position=len(table.sides), camp=camp, distance=distance))
    newcomers, typed = join(act, side, groups, alias)
    totals = ", ".join(str(each.hp) for each in newcomers)
    line = f"{lead}: {headcount(newcomers, {})} (hp {totals}). {remark}".strip()
    act.log(Kind.ENCOUNTER, line, rolls=[*rolls, *typed])
    return side


def join(
    act: Act, side: Side, groups: Sequence[tuple[StatLine, int]], alias: str
) -> tuple[list[Creature], list[Result]]:
    """Adds monsters to a side. Returns them, and the working of any hit points that were typed."""
    table = act.table
    hold_to_combatant_limit(act, sum(count for _, count in groups))
    blocks = {each.stat_block.line: each.stat_block for each in fight.roster(table, side) if each.stat_block}
    for line, _ in groups:
        if line not in blocks:
            blocks[line] = table.add(StatBlock(**asdict(line) | {"saves": list(line.saves), "tags": list(line.tags)}))
    lines = [line for line, count in groups for _ in range(count)]
    newcomers = [
        Creature(stat_block=blocks[line], side=side, position=position)
        for position, line in enumerate(lines, start=len(table.foes))
    ]
    if alias:
        side.change(aliases=side.aliases | {line.name: alias for line, _ in groups})
    name_monsters(table, side, newcomers)
    hit_points, typed = _roll_hit_points(act, lines, [each.name for each in newcomers])
    for each, hp in zip(newcomers, hit_points, strict=True):
        each.hp = each.max_hp = hp
    table.add_all(newcomers)
    side.change(name=side_name(table, side))
    return newcomers, typed


def close(act: Act) -> None:
    table = act.table
    beaten = [
        each
        for side in table.sides
        for each in fight.roster(table, side)
        if not side.is_party and (each.is_dead or side.state != Side.State.STANDING)
    ]
    xp = sum(each.stat_block.xp for each in beaten if each.stat_block)
    if table.known_encounter:
        earned = f"The defeated are worth {xp:,} XP." if xp else ""
        act.announce(Kind.ENCOUNTER, "The encounter is over.", secret=earned)
    else:
        act.log(Kind.ENCOUNTER, f"The party never meets {side_called(table, _sides(act)[1])}.")
    table.party.change(encounter=None)
    table.forget_everyone()


def hold_to_combatant_limit(act: Act, joining: int) -> None:
    """A player is not refused on account of monsters that they do not know of."""
    counted = [each for each in act.table.creatures if act.seat.is_referee or creatures.is_known(act.table, each)]
    if len(counted) + joining > MAX_COMBATANTS:
        raise Refusal(f"A party and its foes can number at most {MAX_COMBATANTS} in all.")


def _meet(act: Act, line: StatLine, number: str) -> None:
    dice = parse_amount(number)
    result = roll(act.dice, Amount("Number appearing", dice, least=1 if dice.pools else None))
    if result.total < 1:
        raise Refusal(f"An encounter needs at least one monster, not {result.total}.")
    open_encounter(act, line, result.total, "An encounter", [result] if dice.pools else [])


def _roll_hit_points(act: Act, lines: Sequence[StatLine], names: Sequence[str]) -> tuple[list[int], list[Result]]:
    """Every total, and the working of typed rolls alone: exact odds for each of a horde would take seconds."""
    amounts = [Amount(f"{name}: hit points", line.hit_points, least=1) for line, name in zip(lines, names, strict=True)]
    thrown = list(zip(amounts, act.dice.throw([amount.ask for amount in amounts]), strict=True))
    totals = [amount.total(amount.dice.total(throw.faces)) for amount, throw in thrown]
    return totals, [amount.read(throw) for amount, throw in thrown if throw.typed]


def _sides(act: Act) -> tuple[Side, Side]:
    party, foes, *_ = act.table.sides
    return party, foes


def _reaction_roll(act: Act, speaker: str) -> Amount:
    characters = [each for each in act.table.present if each.is_character]
    return act.table.system.reaction(act.find(characters, speaker, "speaker").character.charisma if speaker else None)


def _who_is_surprised(act: Act) -> str:
    caught = [side for side in act.table.sides if side.surprised]
    if len(caught) == 1:
        return f"{side_does(act.table, caught[0], 'is', 'are')} surprised."
    return "Both sides are surprised." if caught else "Nobody is surprised."


def _reveal(act: Act) -> None:
    table = act.table
    for side in (side for side in table.sides if not side.revealed):
        side.change(revealed=True)
        distance = rounds.current(act).distance
        where = "" if distance is None else f", {distance} feet away"
        surprise = f" {_who_is_surprised(act)}" if any(each.surprised for each in table.sides) else ""
        line = f"The party meets {headcount(fight.roster(table, side), side.aliases)}{where}.{surprise}"
        act.announce(Kind.ENCOUNTER, line, reveals=True, about=creatures.able_members(table))
