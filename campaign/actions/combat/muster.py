"""Turns what a referee asked for, by name or as pasted stat blocks, into monsters with their numbers rolled."""

from dataclasses import dataclass, field

from campaign.actions.combat.encounters import hold_to_combatant_limit
from campaign.derived.bestiary import catalogue
from campaign.engine.act import Act
from campaign.engine.refusals import Refusal
from campaign.exchange.statblocks import read_monsters
from rules.bestiary import monsters, npc_parties
from rules.bestiary.monsters import Group, StatLine
from rules.dice import parse_amount
from rules.rolls import Amount, Result, roll_all

# Pairs each number, which may be dice or blank for the bestiary's own, with a name.
Wanted = list[list[str]]


@dataclass(frozen=True)
class Muster:
    """`printed_hp` has a figure for each monster in turn, or 0 where it is to be rolled."""

    groups: list[Group]
    rolls: list[Result]
    printed_hp: list[int] = field(default_factory=list)
    remarks: str = ""


def muster(act: Act, wanted: Wanted, pasted: str) -> Muster:
    return _from_blocks(act, pasted) if pasted else _by_name(act, wanted)


def checked(act: Act, wanted: Wanted, pasted: str) -> Wanted:
    """Numbers and true names, refused for whatever a muster would refuse. Nothing is rolled."""
    if pasted:
        known = [[each.number, each.line.name] for each in read_monsters(pasted)]
    else:
        known = [[n, npc_parties.party_called(kind) or catalogue.find(act.campaign, kind).name] for n, kind in wanted]
    for number, _ in known:
        parse_amount(number or "1")
    return known


def count(act: Act, numbered: list[tuple[StatLine, str]]) -> Muster:
    amounts = []
    for line, number in numbered:
        label = f"Number of {monsters.plural(line.name)}" if numbered[1:] else "Number appearing"
        dice = parse_amount(number or line.usual_number(outdoors=act.table.is_outdoors))
        amounts.append(Amount(label, dice, least=1 if dice.pools else None))
    results = roll_all(act.dice, amounts)
    for result in results:
        if result.total < 1:
            raise Refusal(f"An encounter needs at least one monster, not {result.total}.")
    groups = [(line, result.total) for (line, _), result in zip(numbered, results, strict=True)]
    return Muster(groups, [result for result in results if result.faces])


def spread(act: Act, hit_points: list[int], number: int) -> list[int]:
    """One printed figure is every monster's hit points. Of several, each has its own."""
    hold_to_combatant_limit(act, number)
    return (hit_points * (number if len(hit_points) == 1 else 1) + [0] * number)[:number]


def _by_name(act: Act, wanted: Wanted) -> Muster:
    own, companies = catalogue.own_lines(act.campaign), [npc_parties.party_called(name) for _, name in wanted]
    kinds = [(monsters.find(name, own), number) for number, name in wanted if not npc_parties.party_called(name)]
    found = count(act, kinds)
    for company in filter(None, companies):
        found.groups.extend(npc_parties.roll_party(act.server_dice, company, outdoors=act.table.is_outdoors))
    return found


def _from_blocks(act: Act, pasted: str) -> Muster:
    read = read_monsters(pasted)
    found = count(act, [(each.line, each.number or str(len(each.hit_points) or "")) for each in read])
    printed: list[int] = []
    for each, (_, number) in zip(read, found.groups, strict=True):
        printed += spread(act, each.hit_points, number)
    return Muster(found.groups, found.rolls, printed, " ".join(remark for each in read for remark in each.remarks))
