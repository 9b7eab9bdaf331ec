"""Where one dungeon turn meets the next: the wandering check, and the end of an encounter."""

from campaign.actions.combat import encounters
from campaign.actions.random_tables import roll_on
from campaign.derived.dungeons import delving
from campaign.engine.act import Act, Kind
from campaign.engine.clock import advance
from campaign.engine.registry import Who, action
from campaign.engine.table import Mode
from rules import time
from rules.bestiary.npc_parties import roll_party
from rules.dungeons import turns
from rules.rolls import Result, roll


def begin_turn(act: Act) -> None:
    if check := check_for(act, act.table.now):
        meet_what_came(act, [check])


def check_for(act: Act, moment: int) -> Result | None:
    """Rolls the wandering check of the turn that begins at this moment, if that turn has one."""
    delve = act.table.delve
    if delve is None:
        return None
    wandering = delving.wandering(act.campaign, delve)
    if not wandering.is_checked_on(delving.turn_number(delve, moment)):
        return None
    return roll(act.dice, turns.wandering_check(wandering.in_six))


def spend(act: Act, rounds: int, *, resting: bool = False) -> list[Result]:
    """Passes time that may run over into later turns. Returns their wandering checks, up to the first that bites."""
    until = act.table.now + rounds
    checks: list[Result] = []
    for moment in range(time.end_of_turn(act.table.now), until + 1, time.TURN):
        if not (checks and checks[-1].success) and (check := check_for(act, moment)):
            checks.append(check)
    advance(act, until, resting=resting)
    return checks


def meet_what_came(act: Act, checks: list[Result]) -> None:
    if not checks:
        return
    if checks[-1].success:
        _bring_on_a_wanderer(act, checks)
    else:
        act.log(Kind.EXPLORING, "No wandering monsters.", rolls=checks)


@action(Who.REFEREE, Mode.DUNGEON)
def meet_wanderer(act: Act) -> None:
    """Rolls straight on the level's table, as when the party has made a noise."""
    _bring_on_a_wanderer(act, [])


@action(Who.REFEREE, Mode.ENCOUNTER, Mode.COMBAT, stepwise=True)
def end_encounter(act: Act) -> None:
    use_up_the_turn(act)
    begin_turn(act)


def use_up_the_turn(act: Act) -> None:
    """Ends the encounter, which takes the rest of its turn."""
    if act.table.known_encounter is None:
        act.announce(Kind.EXPLORING, "A turn passes.")
    encounters.close(act)
    advance(act, time.end_of_turn(act.table.now))


def _bring_on_a_wanderer(act: Act, checks: list[Result]) -> None:
    assert act.table.delve is not None
    level = act.table.delve.level
    if level.own_table is None:
        table = delving.wandering(act.campaign, act.table.delve).table
        meeting = turns.roll_wanderer(act.dice, table)
        groups = [(meeting.monster, meeting.count)] if meeting.monster else roll_party(act.server_dice, meeting.party)
        encounters.meet(act, groups, "Wandering monsters", [*checks, *meeting.results])
    elif (rolled := roll_on(act, level.own_table)).groups:
        encounters.meet(act, rolled.groups, "Wandering monsters", [*checks, *rolled.rolls], remark=rolled.text)
    else:
        act.log(Kind.EXPLORING, f"{level.own_table.name}: {rolled.text}", rolls=[*checks, *rolled.rolls])
