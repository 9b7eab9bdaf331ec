"""The downtime page: what each character has in hand and owes, and the referee's queue."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from uuid import UUID

from campaign.derived import things
from campaign.derived.calendar import lag
from campaign.derived.careers import retainers
from campaign.derived.downtime import pursuits, ventures
from campaign.derived.whereabouts import whereabouts
from campaign.engine import undo
from campaign.engine.table import Table
from campaign.models import Creature, JournalEntry, Seat
from campaign.models.downtime import Project, Stage
from campaign.screens.calendar import months
from campaign.screens.calendar.timeline import pace
from campaign.screens.frame import Frame, Option, frame
from rules.downtime import MOST_TURNS_AT_ONCE, Figures
from rules.rolls import Check
from rules.time import WEEK

LATELY = 12
MOST_EVENTS = 20


@dataclass(frozen=True)
class Odds:
    working: str
    needs: str = ""
    chance: Fraction | None = None


@dataclass(frozen=True)
class Undertaking:
    """`cautions` are the rules that stand in the way of a declaration."""

    id: UUID
    party_id: UUID
    who: str
    title: str
    icon: str
    detail: str
    stage: str
    status: str
    figures: Figures
    gain_is: str
    turns_done: int
    awaits_referee: bool
    may_pause: bool
    odds: Odds | None
    rolled: str
    succeeded: bool
    cautions: tuple[str, ...]
    needs_pricing: bool


@dataclass(frozen=True)
class Owing:
    """A debt, or else the wages of the retainer whose id it has."""

    id: UUID
    cp: int
    owed_for: str
    is_wages: bool = False


@dataclass(frozen=True)
class Townsman:
    id: UUID
    party_id: UUID
    name: str
    rank: str
    hp: int
    max_hp: int
    purse: int
    own_clock: int | None
    date: str
    turns_due: int
    is_afield: bool
    will_rest: bool
    projects: tuple[Undertaking, ...]
    debts: tuple[Owing, ...]


@dataclass(frozen=True)
class Company:
    id: UUID
    name: str
    date: str
    where: str
    moment: str
    turns_due: int
    is_behind: bool
    is_in_town: bool
    people: tuple[Townsman, ...]


@dataclass(frozen=True)
class Ended:
    who: str
    title: str
    date: str
    outcome: str
    result: str


@dataclass(frozen=True)
class DowntimePage:
    companies: tuple[Company, ...]
    lately: tuple[Ended, ...]
    events: tuple[months.Listed, ...]
    world_date: str
    pace: str
    standing: str
    most_due: int
    living_cost: int
    animal_upkeep: int

    @property
    def at_once(self) -> int:
        return min(self.most_due, MOST_TURNS_AT_ONCE)

    @property
    def queue(self) -> list[Undertaking]:
        every = (project for company in self.companies for each in company.people for project in each.projects)
        return [each for each in every if each.awaits_referee]

    @property
    def plain_declarations(self) -> list[Undertaking]:
        return [
            each for each in self.queue if each.stage == Stage.DECLARED and not (each.cautions or each.needs_pricing)
        ]


def page(seat: Seat) -> DowntimePage:
    """A player is shown their own characters, in whatever parties."""
    campaign = seat.campaign
    tables = lag.known_to(seat)
    due = lag.all_due(tables) if seat.is_referee else []
    ended = ventures.known_to(seat).exclude(ended_at=None).order_by("-ended_at", "-created_at")[:LATELY]
    return DowntimePage(
        companies=tuple(sorted((_company(seat, table) for table in tables), key=lambda each: not each.is_in_town)),
        lately=tuple(_ended(seat, each) for each in ended),
        events=_events(seat, tables),
        world_date=str(campaign.calendar.date(campaign.world_time)),
        pace=pace(campaign),
        standing=lag.standing(campaign, tables) if seat.is_referee else "",
        most_due=max(due, default=0),
        living_cost=campaign.living_cost_cp,
        animal_upkeep=campaign.animal_upkeep_cp,
    )


def frame_over_all(seat: Seat, table: Table) -> Frame:
    """The page acts on every party, so a referee's Undo and Redo follow whichever was acted on last."""
    usual = frame(seat, table)
    if not seat.is_referee:
        return usual
    entries, campaign = JournalEntry.objects.order_by("-sequence"), seat.campaign_id
    done = entries.filter(campaign=campaign, state=JournalEntry.State.DONE).first()
    # Undone entries are rare, so they are sought by party, which has an index that holds the state.
    undone = entries.filter(party__campaign=campaign, state=JournalEntry.State.UNDONE).first()
    return replace(usual, undo=_offered(done), redo=_offered(undo.next_to_redo(undone.party) if undone else None))


def _offered(entry: JournalEntry | None) -> Option | None:
    return Option(entry.id, entry.label) if entry else None


def _events(seat: Seat, tables: Iterable[Table]) -> tuple[months.Listed, ...]:
    """Those of the week gone, the turns due and the week to come, since the page has no log for them to come up in."""
    times = [seat.campaign.world_time, *(table.now for table in tables if not lag.is_in_the_field(table.party))]
    marks = sorted(months.occasions(seat, min(times) - WEEK, max(times) + WEEK + 1), key=lambda mark: mark.start)
    return months.listing(seat.campaign.calendar, marks[:MOST_EVENTS])


def _company(seat: Seat, table: Table) -> Company:
    living = [each for each in table.members if each.is_character and not each.is_dead]
    own = [each for each in living if seat.is_referee or table.seat_of(each) == seat.id]
    return Company(
        id=table.party.id,
        name=table.party.name,
        date=str(table.campaign.calendar.date(table.now)),
        where=whereabouts(table),
        moment=table.moment_for(seat),
        turns_due=lag.turns_due(table),
        is_behind=table.now < table.campaign.world_time,
        is_in_town=not lag.is_in_the_field(table.party) and table.encounter_for(seat) is None,
        people=tuple(townsman(table, each) for each in own),
    )


def townsman(table: Table, creature: Creature) -> Townsman:
    projects = ventures.projects_of(table, creature)
    return Townsman(
        id=creature.id,
        party_id=table.party.id,
        name=creature.name,
        rank=creature.character.hero.rank,
        hp=creature.hp,
        max_hp=creature.max_hp,
        purse=things.wealth(table, creature),
        own_clock=creature.own_clock,
        date=str(table.campaign.calendar.date(table.time_of(creature))),
        turns_due=lag.turns_due(table, creature),
        is_afield=creature.is_present and lag.is_in_the_field(table.party),
        will_rest=ventures.main_action(table, creature) is None
        and all(each.stage != Stage.DECLARED for each in projects),
        projects=tuple(undertaking(table, creature, each) for each in projects),
        debts=tuple(_debts(table, creature)),
    )


def undertaking(table: Table, creature: Creature, project: Project) -> Undertaking:
    pursuit = pursuits.of(project.pursuit)
    is_queued = project.wants_turns and project not in ventures.next_turns_work(table, creature)
    is_own_roll = project.stage == Stage.TO_ROLL and table.seat_of(creature) is None
    return Undertaking(
        id=project.id,
        party_id=table.party.id,
        who=creature.name,
        title=project.title,
        icon=pursuit.icon,
        detail="" if project.detail.rstrip(".") == project.title else project.detail,
        stage=project.stage,
        status="Next in line" if is_queued and project.stage == Stage.UNDER_WAY else Stage(project.stage).label,
        figures=project.figures,
        gain_is=pursuit.gain_is,
        turns_done=min(len(project.worked), project.turns),
        awaits_referee=project.stage in (Stage.DECLARED, Stage.TO_DESCRIBE) or is_own_roll,
        may_pause=project.wants_turns and not project.rolled,
        odds=_odds(table, creature, project) if project.stage == Stage.TO_ROLL else None,
        rolled=project.rolled,
        succeeded=project.succeeded,
        cautions=tuple(ventures.cautions(table, creature, project)) if project.stage == Stage.DECLARED else (),
        needs_pricing=ventures.needs_pricing(table, creature, project),
    )


def _odds(table: Table, creature: Creature, project: Project) -> Odds:
    wanted = ventures.trial(table, creature, project)
    if not isinstance(wanted, Check):
        return Odds(wanted.working)
    return Odds(wanted.working, wanted.needs if wanted.modifiers else "", wanted.chance)


def _debts(table: Table, creature: Creature) -> Iterator[Owing]:
    for debt in ventures.debts_of(table, creature):
        yield Owing(debt.id, debt.cp, debt.owed_for)
    for servant, job in retainers.employed(table):
        if job.employer_id == creature.character.id and job.arrears_cp:
            yield Owing(servant.id, retainers.owed(table, servant, job), f"{servant.name}'s wages", is_wages=True)


def _ended(seat: Seat, project: Project) -> Ended:
    outcome = "" if project.stage == Stage.DROPPED else "Done" if project.succeeded else "Failed"
    date = seat.campaign.calendar.date(project.ended_at or 0).short
    return Ended(project.creature.name, project.title, date, outcome, project.result)
