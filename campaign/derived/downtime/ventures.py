"""Projects and debts, and whom each is waiting for."""

from dataclasses import dataclass, replace
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign.derived import checks, things
from campaign.derived.calendar import lag
from campaign.derived.downtime import pursuits
from campaign.engine.table import Table, loads_for_party
from campaign.models import Creature, Seat
from campaign.models.downtime import Debt, Project, Stage
from rules.dice import parse
from rules.downtime import read_trial
from rules.rolls import Amount, Check, free_roll
from rules.things import money


@loads_for_party(Project)
def _open_projects(party: UUID) -> QuerySet[Project]:
    return Project.objects.filter(creature__party=party, ended_at=None)


@loads_for_party(Debt)
def _debts(party: UUID) -> QuerySet[Debt]:
    return Debt.objects.filter(creature__party=party)


def projects_of(table: Table, creature: Creature) -> list[Project]:
    """Those that have not ended, in the order that they get turns."""
    return [each for each in table.rows(Project) if each.creature_id == creature.id and each.ended_at is None]


def main_action(table: Table, creature: Creature) -> Project | None:
    """What their next turn goes to. With none, they rest."""
    return next((each for each in next_turns_work(table, creature) if pursuits.of(each.pursuit).takes_their_time), None)


def next_turns_work(table: Table, creature: Creature) -> list[Project]:
    """The first project that wants their time, and every one that goes on without them."""
    wanting = [each for each in projects_of(table, creature) if each.wants_turns and not creature.is_dead]
    own = [each for each in wanting if pursuits.of(each.pursuit).takes_their_time]
    return [each for each in wanting if each not in own[1:]]


def is_held_up(table: Table, creature: Creature) -> bool:
    """Whether something that they declared would get their next turn, if only it had been ruled on."""
    declared = [each for each in projects_of(table, creature) if each.stage == Stage.DECLARED and each.turns]
    is_free = main_action(table, creature) is None
    return not creature.is_dead and any(is_free or not pursuits.of(each.pursuit).takes_their_time for each in declared)


def needs_pricing(table: Table, creature: Creature, project: Project) -> bool:
    return project.stage == Stage.DECLARED and pursuits.of(project.pursuit).needs_pricing(table, creature, project)


def cautions(table: Table, creature: Creature, project: Project) -> list[str]:
    """The rules that stand in the way of a declaration."""
    found = [*obstacles(table, creature, project), shortfall(table, creature, project.cost_cp)]
    return [each for each in found if each]


def obstacles(table: Table, creature: Creature, project: Project) -> list[str]:
    """The same, apart from its cost."""
    pursuit = pursuits.of(project.pursuit)
    is_afield = pursuit.needs_ruling and creature.is_present and lag.is_in_the_field(table.party)
    found = [f"{creature.name} is not in town." if is_afield else "", pursuit.caution(table, creature, project)]
    return [each for each in found if each]


def shortfall(table: Table, creature: Creature, cp: int) -> str:
    has = things.wealth(table, creature)
    return f"{creature.name} has {money.text(has)}, and would owe the other {money.text(cp - has)}." if cp > has else ""


def debts_of(table: Table, creature: Creature) -> list[Debt]:
    return [each for each in table.rows(Debt) if each.creature_id == creature.id]


def known_to(seat: Seat) -> QuerySet[Project]:
    every = Project.objects.filter(campaign=seat.campaign_id).select_related("creature__party")
    return every if seat.is_referee else every.filter(creature__character__seat=seat)


def trial(table: Table, creature: Creature, project: Project) -> Check | Amount:
    wanted = read_trial(project.roll)
    if wanted.dice:
        return free_roll(project.title, parse(wanted.dice))
    check = checks.named_check(table, creature, wanted.check, {"plain": wanted.modifier})
    return replace(check, label=f"{project.title} ({check.label})")


@dataclass(frozen=True)
class Waiting:
    """Something on the downtime page that this seat has to deal with."""

    text: str
    icon: str


def waiting_for(seat: Seat) -> list[Waiting]:
    """Across the whole campaign: rulings and results for a referee, and rolls and debts for a player."""
    living = {"campaign": seat.campaign_id, "creature__hp__gt": 0, "creature__party__isnull": False}
    projects = Project.objects.filter(**living).select_related("creature")
    if seat.is_referee:
        own_rolls = Q(stage=Stage.TO_ROLL, creature__character__seat=None)
        queue = projects.filter(Q(stage__in=(Stage.DECLARED, Stage.TO_DESCRIBE)) | own_rolls)
        return [
            Waiting(f"{each.creature.name}: {each.title}. {Stage(each.stage).label}.", "hourglass") for each in queue
        ]
    rolls = projects.filter(creature__character__seat=seat, stage=Stage.TO_ROLL)
    debts = Debt.objects.filter(creature__character__seat=seat, **living).select_related("creature")
    return [
        *(Waiting(f"{each.creature.name} has a roll to make: {each.title}.", "dices") for each in rolls),
        *(Waiting(f"{each.creature.name} owes {money.text(each.cp)} for {each.owed_for}.", "coins") for each in debts),
    ]
