"""Who pays for whom in town, and how much."""

from collections.abc import Sequence

from campaign.derived import things
from campaign.derived.careers import retainers
from campaign.engine.table import Table
from campaign.models import Campaign, Creature


def payer_for(table: Table, creature: Creature) -> Creature | None:
    """An employer keeps their retainers and a keeper their animals, while alive and of the same party."""
    if not creature.is_character:
        keeper = things.keeper_of(table, creature)
        return payer_for(table, keeper) if keeper and not keeper.is_dead else None
    employer = retainers.employer_of(table, job) if (job := retainers.job_of(creature)) else None
    return employer if employer and employer.party_id == creature.party_id and not employer.is_dead else creature


def weekly_keep(campaign: Campaign, household: Sequence[Creature]) -> dict[str, int]:
    people = sum(each.is_character for each in household)
    bills = {
        "living costs": people * campaign.living_cost_cp,
        "the keep of animals": (len(household) - people) * campaign.animal_upkeep_cp,
    }
    return {name: cp for name, cp in bills.items() if cp}
