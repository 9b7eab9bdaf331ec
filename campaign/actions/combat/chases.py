"""Evasion and pursuit: round by round indoors, and day by day in the wilderness."""

from collections.abc import Sequence

from campaign.actions.combat import flasks, movement
from campaign.actions.combat.deeds import current
from campaign.actions.combat.wording import side_called, side_does
from campaign.actions.table import effects
from campaign.actions.things import items
from campaign.derived import things
from campaign.derived.combat import fight
from campaign.derived.combat.chases import Chase, chase
from campaign.engine.act import Act, Kind
from campaign.engine.clock import advance
from campaign.engine.refusals import Refusal, Stale
from campaign.engine.registry import Who, action
from campaign.engine.table import Mode
from campaign.models import Effect, Side
from rules import time
from rules.combat import evasion
from rules.combat.engagement import REACH
from rules.combat.evasion import Bait
from rules.rolls import Result, roll

_FOOD = ("standard-ration", "iron-ration")


def begin(act: Act, quarry: Side) -> None:
    """Out of doors, a side that has surprised its foes slips away with no roll."""
    table, encounter = act.table, current(act)
    halt(act)
    quarry.change(state=Side.State.RUNNING)
    encounter.change(chase_length=0)
    unseen = not encounter.round and all(side.surprised for side in fight.enemies(table, quarry))
    if table.is_outdoors and unseen and not quarry.surprised:
        _escape(act, quarry, " unseen")


def halt(act: Act) -> bool:
    """Whoever was running stands. Returns whether anyone was."""
    runners = [side for side in act.table.sides if side.state == Side.State.RUNNING]
    for side in runners:
        side.change(state=Side.State.STANDING)
    return bool(runners)


@action(Who.REFEREE, Mode.ENCOUNTER, Mode.COMBAT, stepwise=True)
def run_on(act: Act) -> None:
    found, encounter = _chase(act), current(act)
    encounter.change(chase_length=encounter.chase_length + 1)
    if found.escape:
        _across_country(act, found)
    elif found.speed > found.hunters_speed:
        _escape(act, found.quarry, f", being faster than {side_called(act.table, found.hunters)}")
    else:
        _run_a_round(act, found)


@action(Who.REFEREE, Mode.ENCOUNTER, Mode.COMBAT, stepwise=True)
def drop_bait(act: Act, *, bait: str, gold: int) -> None:
    """Food is a day's ration. Treasure is `gold` pieces, or with none, whatever was dropped from a sheet."""
    table, found = act.table, _chase(act)
    if not found.quarry.is_party:
        raise Refusal("Only the party drops things behind it.")
    kinds, count = (_FOOD, 1) if bait == Bait.FOOD else (("gp",), gold)
    lack = "The party has no rations to drop." if bait == Bait.FOOD else f"The party does not have {gold:,} gp with it."
    act.hold_to(things.supplies(table, kinds) >= count, lack)
    items.take_supplies(act, kinds, count)
    line = f"The party drops {'food' if bait == Bait.FOOD else f'{gold:,} gp' if gold else 'treasure'}."
    minds = [each.stat_block.intelligence for each in fight.fighters(table, found.hunters) if each.stat_block]
    tempted = Bait(bait).tempts(intelligent=any(map(evasion.is_intelligent, minds)))
    rolls = [roll(act.dice, evasion.halting())] if tempted else []
    if rolls and rolls[0].success:
        act.announce(
            Kind.ENCOUNTER, f"{line} {side_does(table, found.hunters, 'stops', 'stop')} for it.", secret_rolls=rolls
        )
        _escape(act, found.quarry)
    else:
        line += f" {side_does(table, found.hunters, 'comes', 'come')} on."
        act.announce(
            Kind.ENCOUNTER, line, secret="" if tempted else f"They have no use for {bait}.", secret_rolls=rolls
        )


def _chase(act: Act) -> Chase:
    if (found := chase(act.table)) is None:
        raise Stale("Nobody is being chased.")
    return found


def _run_a_round(act: Act, found: Chase) -> None:
    table, gain = act.table, found.hunters_speed - found.speed
    advance(act, table.now + time.ROUND)
    flasks.burn_again(act)
    movement.widen(act, found.hunters, found.quarry, -gain)
    if gain and found.gap - gain <= REACH:
        _catch(act, found)
    elif current(act).chase_length < evasion.LONGEST_RUN:
        act.announce(Kind.ENCOUNTER, f"The chase goes on, with {found.gap - gain} feet between them.")
    else:
        for each in [*fight.fighters(table, found.quarry), *fight.fighters(table, found.hunters)]:
            winded = Effect(kind=Effect.Kind.CONDITION, code="exhausted", name="Exhausted", creature=each)
            effects.start(act, winded, evasion.EXHAUSTED_FOR)
        _stop(act, "Nobody can run any farther. Both sides are exhausted.")


def _across_country(act: Act, found: Chase) -> None:
    """The first roll takes no time. After a failure, each is a day's flight."""
    assert found.escape is not None
    table = act.table
    if current(act).chase_length > 1:
        heading = roll(act.dice, evasion.direction())
        advance(act, table.now + time.DAY)
        line = "A day passes in flight, with no time to map."
        act.announce(Kind.ENCOUNTER, line, secret=f"The chase leads {heading.outcome}.", secret_rolls=[heading])
        if found.hunters_speed > found.speed:
            gaining = roll(act.dice, evasion.catching_up())
            if gaining.success:
                _catch(act, found, [gaining])
                return
            act.log(Kind.ENCOUNTER, "The pursuers are faster, but do not catch up.", rolls=[gaining])
    result = roll(act.dice, found.escape)
    if result.success:
        _escape(act, found.quarry, rolls=[result])
    else:
        act.announce(
            Kind.ENCOUNTER, f"{side_does(table, found.hunters, 'keeps', 'keep')} to the trail.", secret_rolls=[result]
        )


def _escape(act: Act, quarry: Side, how: str = "", rolls: Sequence[Result] = ()) -> None:
    quarry.change(state=Side.State.FLED)
    act.announce(Kind.ENCOUNTER, f"{side_does(act.table, quarry, 'gets', 'get')} away{how}.", secret_rolls=rolls)


def _catch(act: Act, found: Chase, rolls: Sequence[Result] = ()) -> None:
    _stop(act, f"{side_does(act.table, found.quarry, 'is', 'are')} caught.", rolls)


def _stop(act: Act, line: str, rolls: Sequence[Result] = ()) -> None:
    halt(act)
    current(act).change(response="")
    act.announce(Kind.ENCOUNTER, line, secret_rolls=rolls)
