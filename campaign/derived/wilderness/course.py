"""What the party is about to do, and what stands in its way."""

from uuid import UUID

from django.db.models import QuerySet

from campaign.derived import creatures, things
from campaign.derived.wilderness import land
from campaign.engine.table import Table, loads_for_party
from campaign.models.wilderness import Journey, Plan, as_hexes
from rules import time
from rules.wilderness import routes, travel
from rules.wilderness.checks import Targets, parse_targets
from rules.wilderness.hexes import Direction
from rules.wilderness.travel import Activity, Going

# In place of an activity: whatever following the route calls for at this hour.
BY_THE_ROUTE = "route"


@loads_for_party(Plan)
def _plans(party: UUID) -> QuerySet[Plan]:
    return Plan.objects.filter(party=party)


def plan(table: Table) -> Plan | None:
    return next(iter(table.rows(Plan)), None)


def speed(table: Table) -> int:
    """Out of doors a rider has their mount's speed, and a team its cart's."""
    return creatures.slowest(table, table.present)


def lost_targets(table: Table) -> Targets:
    return parse_targets(table.campaign.lost_targets)


def encounter_targets(table: Table) -> Targets:
    return parse_targets(table.campaign.encounter_targets)


def by_the_route(table: Table, journey: Journey) -> Direction | None:
    """The way that the planned route leads from where the party believes it is, until it ends."""
    planned, here = plan(table), journey.believed
    if not (planned and here) or planned.walked >= len(route := as_hexes(planned.route)) - 1:
        return None
    place = routes.next_on(route, planned.walked, here)
    return here.towards(route[place]) if place < len(route) else None


def going(table: Table, journey: Journey, believed: Direction) -> Going:
    """What the party really meets when it sets off that way."""
    truth, underfoot = land.grid(table), land.terrain(table, journey)
    if truth is None or journey.at is None:
        return Going(underfoot)
    return routes.going(truth, journey.at, journey.drift.true_direction(believed), underfoot)


def obstacle(table: Table, way: Going) -> str:
    return way.obstacle(carts=things.has_vehicle(table))


def is_rest_due(journey: Journey) -> bool:
    return journey.was_forced or journey.travel_days >= travel.TRAVEL_DAYS_A_WEEK


def should_camp(table: Table, journey: Journey) -> bool:
    rest_day = is_rest_due(journey) and not journey.marched
    return rest_day or journey.marched >= travel.DAYS_MARCH or not time.is_daylight(table.now)


def next_on_the_route(table: Table, journey: Journey) -> Activity:
    return Activity.CAMP if should_camp(table, journey) or journey.has_hunted else Activity.MARCH


def can_carry_on(table: Table) -> bool:
    """Whether the route goes on with nothing to decide. Being lost is no reason to stop, which would give it away."""
    journey = table.journey
    return bool(journey and not journey.halt and not table.encounter and by_the_route(table, journey))
