"""Passing downtime turns: for a party, for someone who is away, or for the whole world."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from campaign.actions.calendar.scheduling import move_world
from campaign.actions.downtime import projects
from campaign.actions.table import rest
from campaign.derived.calendar import lag
from campaign.derived.downtime import pursuits, ventures
from campaign.engine.act import Act, Kind
from campaign.engine.clock import advance
from campaign.engine.refusals import Refusal, Stale
from campaign.engine.registry import Who, action
from campaign.engine.table import Mode, Table
from campaign.models import Creature
from campaign.models.downtime import Project, Stage
from rules import time
from rules.wording import listed

_MOVED_ON = "Time has moved on since that page was drawn, so nothing was done. This is how it stands now."


@action(Who.REFEREE, Mode.FREE, stepwise=True)
def pass_weeks(act: Act, *, weeks: int) -> None:
    """For those who are with the party. It may take them ahead of the world."""
    _hold_to_rulings(act, act.table.present)
    for _ in range(weeks):
        _pass_a_week(act, None)


@action(Who.REFEREE)
def pass_week_apart(act: Act, *, creature: str, since: int) -> None:
    """For someone who is away, whose own time was `since`."""
    absentee = act.find(act.table.members, creature, "character")
    if absentee.own_clock != since:
        raise Stale(_MOVED_ON)
    _hold_to_rulings(act, [absentee])
    _pass_a_week(act, absentee)


@action(Who.REFEREE)
def pass_weeks_for_all(act: Act, *, weeks: int, standing: str) -> None:
    """Up to so many turns, for everyone who has them due. If nobody has, the world gains a week first."""
    tables = lag.tables(act.campaign)
    if standing != lag.standing(act.campaign, tables):
        raise Stale(_MOVED_ON)
    if not lag.all_due(tables):
        move_world(act, date="")
    for table in tables:
        due = lag.behind(table)
        with _at(act, table):
            _hold_to_rulings(act, [each for each in table.members if (None if each.is_present else each) in due])
    for _ in range(weeks):
        # They are loaded afresh, since one party's week can change what another has loaded.
        for table in lag.tables(act.campaign):
            with _at(act, table):
                for alone in lag.behind(table):
                    _pass_a_week(act, alone)


@action(Who.REFEREE)
def agree_to_all(act: Act, *, seen: list[str]) -> None:
    """Agrees to those declarations at their listed figures, and leaves any that have none or break a rule."""
    for table in lag.tables(act.campaign):
        with _at(act, table):
            for project in [each for each in table.rows(Project) if str(each.id) in seen]:
                doer = table.creature(project.creature_id)
                is_priced = project.stage == Stage.DECLARED and not ventures.needs_pricing(table, doer, project)
                if is_priced and not ventures.cautions(table, doer, project):
                    projects.agree(act, doer, project, project.figures)
    if not act.lines:
        raise Refusal("None of those can be agreed to as it stands. Rule on them one by one.")


def catch_up(act: Act, member: Creature, until: int) -> int:
    """Spends the gap as downtime, on their projects first. Returns the rounds that were left for resting."""
    table = act.table
    if act.seat.is_referee and until - table.time_of(member) >= time.WEEK:
        _hold_to_rulings(act, [member])
    while until - table.time_of(member) >= time.WEEK and ventures.next_turns_work(table, member):
        _pass_a_week(act, member)
    start = table.time_of(member)
    if until - start >= time.WEEK and member.is_character and not member.is_dead:
        line = f"The {time.remaining(until - start)} between are downtime, and {member.name} rests."
        act.announce(Kind.TIME, line, about=[member], at=start)
    advance(act, until, resting=True, alone=member)
    return until - start


def _pass_a_week(act: Act, alone: Creature | None) -> None:
    table = act.table
    start = table.time_of(alone)
    living = [each for each in ([alone] if alone else table.present) if not each.is_dead]
    work = [(each, project) for each in living for project in ventures.next_turns_work(table, each)]
    busy = [each for each in living if _is_busy(table, each)]
    resting = [each for each in living if each not in busy]
    if alone is None or alone.is_character:
        act.announce(Kind.TIME, _account(act, start, work, resting), about=living, at=start)
    else:
        act.show()
    advance(act, start + time.WEEK, resting=True, alone=alone)
    rest.finish_resting(act, time.WEEK, resting)
    for doer, project in work:
        projects.spend_turn_on(act, doer, project, start)
    rest.finish_resting(act, time.NIGHTS_SLEEP, busy)


def _is_busy(table: Table, creature: Creature) -> bool:
    main = ventures.main_action(table, creature)
    return main is not None and not pursuits.of(main.pursuit).is_restful


def _account(act: Act, start: int, work: Sequence[tuple[Creature, Project]], resting: Sequence[Creature]) -> str:
    lines = [f"A downtime turn passes, from {act.campaign.calendar.date(start)}."]
    for doer, project in work:
        if not pursuits.of(project.pursuit).is_restful:
            count = f" (turn {len(project.worked) + 1} of {project.turns})" if project.turns > 1 else ""
            lines.append(f"{doer.name}: {project.title}{count}.")
    if names := [each.name for each in resting if each.is_character]:
        lines.append(f"{listed(names)} {'rest' if names[1:] else 'rests'}.")
    return "\n".join(lines)


def _hold_to_rulings(act: Act, creatures: Sequence[Creature]) -> None:
    """A week that passed over a declaration would be lost to it."""
    names = [each.name for each in creatures if ventures.is_held_up(act.table, each)]
    act.hold_to(not names, f"What {listed(names)} declared for downtime awaits a ruling, and would lose the week.")


@contextmanager
def _at(act: Act, table: Table) -> Iterator[None]:
    """Lets one action work through several parties, and be undone as one."""
    own, act.table = act.table, table
    try:
        yield
    finally:
        act.table = own
