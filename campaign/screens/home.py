"""A person's home page: what is waiting for them, and what has happened since they last looked."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from campaign.derived import domains
from campaign.derived.calendar import lag
from campaign.derived.careers import advancement
from campaign.derived.downtime import gathering, ventures
from campaign.engine.table import Table
from campaign.models import Creature, LogEntry, Seat
from campaign.models.downtime import Debt, Stage
from campaign.screens import log
from campaign.screens.domains import known_to
from rules.things import money
from rules.wording import counted

MOST_LINES = 40


@dataclass(frozen=True)
class Errand:
    """`path` leads, within the campaign, to where it is dealt with."""

    text: str
    icon: str
    path: str


@dataclass(frozen=True)
class News:
    passages: tuple[log.Passage, ...]
    has_more: bool


def errands(seat: Seat) -> tuple[Errand, ...]:
    theirs = gathering.tables(seat)
    at_table = _for_a_referee if seat.is_referee else _for_a_player
    found = [errand for table in theirs for errand in at_table(seat, table)]
    if not (seat.is_referee or theirs):
        found.append(Errand("You have no character yet. Make one.", "user-plus", "new/"))
    return (*found, *_in_domains(seat))


def news(seat: Seat, since: datetime) -> News:
    """What they did themselves is no news."""
    page = log.page(seat, log.Filter(without=LogEntry.Kind.STEP), MOST_LINES)
    fresh = [each for each in page.passages if each.real_time > since]
    has_more = page.older is not None and len(fresh) == len(page.passages)
    own = set(LogEntry.objects.filter(act__in=[each.act for each in fresh], author=seat).values_list("act", flat=True))
    return News(tuple(each for each in fresh if not each.undone_by and each.act not in own), has_more)


def _for_a_referee(seat: Seat, table: Table) -> Iterator[Errand]:
    party = f"?party={table.party.id}"
    for remark in table.remarks:
        verb = "asks" if remark.kind == remark.Kind.QUESTION else "declares"
        yield Errand(f"{table.creature(remark.creature_id).name} {verb}: “{remark.text}”", "message-circle", party)
    living = table.living_characters
    if due := max((lag.turns_due(table, each) for each in living), default=0):
        text = f"{table.party.name}: {counted(due, 'downtime turn')} to pass."
        yield Errand(text, "calendar-days", f"downtime/{party}")
    for doer in living:
        for project in ventures.projects_of(table, doer):
            if ventures.awaits_referee(table, doer, project):
                text = f"{doer.name}: {project.title}. {Stage(project.stage).label}."
                yield Errand(text, "hourglass", f"downtime/{party}")


def _for_a_player(seat: Seat, table: Table) -> Iterator[Errand]:
    for each in table.members:
        if each.is_character and each.character.seat_id == seat.id and not each.is_dead:
            yield from _for_a_character(table, each)


def _for_a_character(table: Table, hero: Creature) -> Iterator[Errand]:
    playing, downtime = f"?as={hero.id}", f"downtime/?party={table.party.id}"
    if calls := sum(each.creature_id == hero.id for each in table.calls):
        yield Errand(f"The referee has called on {hero.name} for {counted(calls, 'roll')}.", "dices", playing)
    if advancement.is_due(table, hero):
        yield Errand(f"{hero.name} is ready for {advancement.step_up(hero)}.", "award", playing)
    if (due := lag.turns_due(table, hero)) and ventures.will_rest(table, hero):
        text = f"{hero.name} has {counted(due, 'downtime turn')} due, and will rest unless you declare something."
        yield Errand(text, "calendar-days", downtime)
    for project in (each for each in ventures.projects_of(table, hero) if each.stage == Stage.TO_ROLL):
        yield Errand(f"{hero.name} has a roll to make: {project.title}.", "dices", downtime)
    for debt in table.rows_of(Debt, hero):
        yield Errand(f"{hero.name} owes {money.text(debt.cp)} for {debt.owed_for}.", "coins", downtime)


def _in_domains(seat: Seat) -> Iterator[Errand]:
    for domain in known_to(seat).prefetch_related("tracts", "structures"):
        path, lord = f"domains/{domain.id}/", domain.lord
        if lord.is_dead or lord.party_id is None:
            if seat.is_referee:
                yield Errand(f"{domain.name} has lost {lord.name}, and needs an heir.", "crown", path)
        elif seat.is_referee:
            if wild := sum(not each.is_cleared for each in domain.tracts.all()):
                yield Errand(f"{domain.name}: {counted(wild, 'claim')} to be cleared.", "flag", path)
        elif lord.character.seat_id == seat.id and domains.draws_followers(domain):
            yield Errand(f"Followers are ready to come to {domain.name}.", "castle", path)
