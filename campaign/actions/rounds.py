"""The round: declarations, initiative, and each side's morale, movement and spells."""

from campaign.actions.casting import hold_to_spell
from campaign.actions.deeds import deed_for
from campaign.actions.showing import showing_what_is_plain
from campaign.actions.wording import sentence, side_called, side_does
from campaign.derived import attacks, creatures, fight
from campaign.engine.act import Act, Kind
from campaign.engine.clock import advance
from campaign.engine.refusals import Refusal, Stale
from campaign.engine.registry import Who, action
from campaign.engine.table import Mode
from campaign.models import Deed, Encounter, Side
from rules import load, time
from rules.contests import acting_order
from rules.dungeon import MELEE_REACH
from rules.rolls import roll, roll_all
from rules.wording import listed

Step, Intent = Encounter.Step, Deed.Intent


@action(Who.PARTY, Mode.ENCOUNTER, Mode.COMBAT, stepwise=True)
def declare(act: Act, *, creature: str, intent: str, spell: str) -> None:
    """An empty intent takes a declaration back."""
    table, declarer = act.table, act.creature(creature)
    before_initiative = all(side.initiative is None for side in table.sides)
    act.hold_to(before_initiative or not current(act).round, "Declarations come before initiative is rolled.")
    act.hold_to(not declarer.is_dead and declarer.is_present, f"{declarer.name} is not in this fight.")
    if intent == Intent.SPELL:
        hold_to_spell(act, declarer, spell)
    spell = spell if intent == Intent.SPELL else ""
    deed = deed_for(act, declarer)
    # Saying it again once the dice are known does not make a spell safe from disruption.
    early = before_initiative or deed.declared_before_initiative
    with showing_what_is_plain(act):
        deed.change(intent=intent, spell=spell, declared_before_initiative=early)
    plans = {
        "spell": f"will cast {spell or 'a spell'}",
        "withdraw": "will withdraw, fighting",
        "retreat": "will retreat",
    }
    line = f"{declarer.name} {plans.get(intent, 'takes back their declaration')}."
    act.report(Kind.COMBAT, line, openly=declarer.is_character, about=[declarer])


@action(Who.REFEREE, Mode.COMBAT, stepwise=True)
def next_step(act: Act, *, skipping_side: bool) -> None:
    if current(act).step == Step.DECLARE:
        roll_initiative(act)
    _move_on(act, skipping_side=skipping_side)


@action(Who.REFEREE, Mode.COMBAT, stepwise=True)
def go_to_step(act: Act, *, side: str, step: str) -> None:
    """Takes any side's step, in or out of order."""
    initiative = act.find(act.table.sides, side, "side").initiative
    if initiative is None:
        raise Refusal("That side has no initiative this round.")
    _take(act, fight.Go(initiative, Step(step)))


@action(Who.REFEREE, Mode.COMBAT, stepwise=True)
def close_in(act: Act) -> None:
    """The acting sides cover a round's ground toward their foes, and the round goes on."""
    table, movers = act.table, fight.acting_sides(act.table)
    pace = sum(load.per_round(creatures.slowest(table, fight.standing(table, side))) for side in movers)
    if not pace:
        raise Refusal("No side is able to move just now. Set the distance instead.")
    distance = max(attacks.distance(table) - pace, MELEE_REACH)
    current(act).change(distance=distance)
    act.announce(
        Kind.COMBAT, "The sides meet in melee." if distance == MELEE_REACH else f"The gap closes to {distance} feet."
    )
    if current(act).step == Step.MOVEMENT:
        _move_on(act)


@action(Who.REFEREE, Mode.ENCOUNTER, Mode.COMBAT, stepwise=True)
def check_morale(act: Act, *, side: str) -> None:
    table = act.table
    tested = act.find([each for each in table.sides if not each.is_party], side, "side")
    if not fight.is_fighting(table, tested):
        raise Stale(f"{side_does(table, tested, 'is', 'are')} out of the fight already.")
    due = fight.morale_due(table, tested)
    result = roll(act.dice, table.system.morale(fight.morale_score(table, tested)))
    checked = [*tested.morale_triggers_checked, *(trigger.value for trigger in due)]
    if result.success:
        tested.change(
            morale_triggers_checked=checked, morale_passes=tested.morale_passes + 1, state=Side.State.STANDING
        )
    else:
        tested.change(morale_triggers_checked=checked, state=Side.State.BROKEN)
    why = f" ({listed(due)})" if due else ""
    act.log(Kind.COMBAT, f"Morale {result.outcome} for {side_called(table, tested)}{why}.", rolls=[result])


@action(Who.REFEREE, Mode.ENCOUNTER, Mode.COMBAT)
def settle_side(act: Act, *, side: str, state: str) -> None:
    """A side flees, surrenders, or fights on after all."""
    found = act.find([each for each in act.table.sides if not each.is_party], side, "side")
    if found.state == state:
        raise Stale("That is how they stand already.")
    was_plain_to_see = found.state != Side.State.BROKEN
    found.change(state=state)
    verbs = {
        "fled": ("flees", "flee"),
        "surrendered": ("surrenders", "surrender"),
        "standing": ("fights on", "fight on"),
    }
    openly = found.revealed and (state != Side.State.STANDING or was_plain_to_see)
    act.report(Kind.COMBAT, f"{side_does(act.table, found, *verbs[state])}.", openly=openly)


def current(act: Act) -> Encounter:
    assert act.table.encounter is not None
    return act.table.encounter


def begin_fight(act: Act) -> None:
    encounter, alert = current(act), [side for side in act.table.sides if not side.surprised]
    at_once = not alert or any(side.initiative is not None for side in act.table.sides)
    encounter.change(round=1, step=Step.DECLARE, response=Encounter.Response.FIGHT, began_at_once=at_once)
    act.announce(Kind.COMBAT, "It comes to blows. Round 1.")
    if at_once:
        if any(side.initiative is None for side in alert):
            roll_initiative(act)
        _move_on(act)


def roll_initiative(act: Act) -> None:
    """A side that has this round's initiative already, by the referee's word, keeps it."""
    table = act.table
    first_round = current(act).round <= 1
    sides = [each for each in table.sides if fight.is_fighting(table, each) and not (first_round and each.surprised)]
    rolling = [side for side in sides if side.initiative is None]
    results = roll_all(act.dice, [table.system.initiative(f"Initiative: {side.name}") for side in rolling])
    rolled = {side: side.initiative or 0 for side in sides}
    rolled |= {side: result.total for side, result in zip(rolling, results, strict=True)}
    for side in table.sides:
        side.change(initiative=rolled.get(side))
    order = acting_order(list(rolled.values()))
    places = [listed([side_called(table, sides[index]) for index in place]) for place in order]
    if len(sides) > len(places) == 1:
        line = "Initiative is tied: the sides act at the same time."
    else:
        line = f"Initiative: {', then '.join(places)}." if places else "Nobody is able to act."
    act.announce(Kind.COMBAT, line, rolls=results)


def _move_on(act: Act, *, skipping_side: bool = False) -> None:
    if go := fight.next_go(act.table, skipping_side=skipping_side):
        _take(act, go)
        return
    table, encounter = act.table, current(act)
    for side in table.sides:
        side.change(initiative=None)
    encounter.change(round=encounter.round + 1, step=Step.DECLARE, acting_on=None, response=Encounter.Response.FIGHT)
    table.forget(Deed)
    act.announce(Kind.STEP, f"Round {encounter.round}.", at=table.now + time.ROUND)
    advance(act, table.now + time.ROUND)


def _take(act: Act, go: fight.Go) -> None:
    """Players see when their foes' go begins, but not its steps, which would tell of morale and spells."""
    table, same_go = act.table, current(act).acting_on == go.initiative
    current(act).change(acting_on=go.initiative, step=go.step)
    who = sentence(listed([side_called(table, side) for side in fight.acting_sides(table)]))
    if not (table.is_partys_go or same_go):
        act.announce(Kind.STEP, f"{side_does(table, fight.acting_sides(table)[0], 'acts', 'act')}.")
    act.report(Kind.STEP, f"{who}: {go.step.value}.", openly=table.is_partys_go)
