"""Treasure, rolled or typed, which lands on the ground for the party to pick up."""

from collections import Counter
from collections.abc import Iterable, Sequence

from campaign.actions.things import items
from campaign.derived.bestiary.spoils import is_expert
from campaign.engine.act import Act, Kind
from campaign.engine.refusals import Stale
from campaign.engine.registry import Who, action
from campaign.models import Creature, Item, Place, Side
from campaign.models.bestiary import Spoils
from rules.bestiary import treasure
from rules.bestiary.treasure import Hoard
from rules.dungeons import hoards
from rules.things import money
from rules.things.magic_items import Find


@action(Who.REFEREE)
def roll_treasure(act: Act, *, kind: str, count: int, expert: bool) -> None:
    """`count` is the number of monsters, for the types that each one carries."""
    hoard = treasure.roll_type(act.dice, kind, count=count, expert=expert, details=act.server_dice)
    _uncover(act, hoard, treasure.type_label(kind), "")


@action(Who.REFEREE)
def find_treasure(act: Act, *, finds: str) -> None:
    """What a module lists, in the words that a room's key takes."""
    read = hoards.read(act.server_dice, finds, expert=is_expert(act.table))
    _uncover(act, Hoard(tuple(read), ()), "As listed", "")


@action(Who.REFEREE)
def take_spoils(act: Act, *, lair: bool) -> None:
    """The lair can still be rolled after the fallen have been searched."""
    spoils = act.table.rows(Spoils)
    searched = [(each.stat_block.line, each.to_search) for each in spoils if each.to_search]
    if not (spoils if lair else searched):
        raise Stale("That treasure has been rolled already.")
    lairs = list(dict.fromkeys(each.stat_block.line for each in spoils)) if lair else []
    hoard = treasure.roll_spoils(act.dice, searched, lairs, expert=is_expert(act.table), details=act.server_dice)
    for each in list(spoils):
        if lair or not treasure.hoarded(each.stat_block.line):
            act.table.remove(each)
        else:
            each.change(to_search=0)
    _uncover(act, hoard, *(("The lair", " in the lair") if lair else ("The defeated", " on the defeated")))


@action(Who.REFEREE)
def pass_over_spoils(act: Act) -> None:
    if not act.table.rows(Spoils):
        raise Stale("That treasure has been rolled already.")
    leave_spoils(act, [])
    act.log(Kind.ENCOUNTER, "No treasure is rolled for the defeated.")


def leave_spoils(act: Act, beaten: Sequence[Creature]) -> None:
    """What these monsters had takes the place of any earlier spoils. With none, the offer lapses."""
    table = act.table
    for earlier in list(table.rows(Spoils)):
        table.remove(earlier)
    captured = {side.id for side in table.sides if side.state == Side.State.SURRENDERED}
    at_hand = Counter(each.stat_block for each in beaten if each.is_dead or each.side_id in captured)
    for block in dict.fromkeys(each.stat_block for each in beaten):
        if block:
            to_search = at_hand[block] if treasure.carries_any(block.line) else 0
            if to_search or treasure.hoarded(block.line):
                table.add(Spoils(party=table.party, stat_block=block, to_search=to_search))


def stash(act: Act, place: Place, finds: Iterable[Find]) -> list[Item]:
    """Puts treasure in a place, with its magic items unidentified. It logs nothing."""
    made = [
        items.new_item(None, find.kind, find.quantity, **items.nature_of(find), is_haul=not find.looks_like)
        for find in finds
    ]
    items.receive(act, place, made)
    return made


def _uncover(act: Act, hoard: Hoard, source: str, where: str) -> None:
    if not hoard.finds:
        act.log(Kind.EXPLORING, f"{source}: no treasure.", rolls=hoard.results)
        return
    seen = items.named(stash(act, items.ground(act), hoard.finds))
    worth = f" Worth {money.text(hoard.worth_cp)}." if hoard.worth_cp else ""
    act.announce(
        Kind.EXPLORING,
        f"Found{where}: {seen}.",
        secret=f"{source}: {hoard}.{worth}",
        secret_rolls=hoard.results,
        reveals=True,
    )
