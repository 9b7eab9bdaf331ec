"""Who is met on a journey: from the hex's own table if it has one, and otherwise from the terrain's."""

from campaign.actions.combat import encounters
from campaign.actions.random_tables import roll_on
from campaign.actions.wilderness.journeys import current
from campaign.derived.wilderness import land
from campaign.engine.act import Act, Kind
from campaign.engine.registry import Who, action
from campaign.engine.table import Mode
from campaign.models.wilderness import Journey
from rules.bestiary import npc_parties
from rules.wilderness.encounters import roll_encounter


@action(Who.REFEREE, Mode.WILDERNESS)
def meet_in_the_wild(act: Act) -> None:
    """Rolls straight on the table, with no check."""
    bring_on(act, current(act))


def bring_on(act: Act, journey: Journey) -> None:
    if region := land.region_at(act.table, journey.at):
        rolled = roll_on(act, region.table)
        if rolled.groups:
            encounters.meet(act, rolled.groups, region.table.name, rolled.rolls, remark=rolled.text)
        else:
            act.log(Kind.ENCOUNTER, f"{region.table.name}: {rolled.text}", rolls=rolled.rolls)
            journey.change(halt=f"{region.table.name}: {rolled.text}")
        return
    terrain = land.terrain(act.table, journey)
    met = roll_encounter(act.dice, terrain)
    groups = met.groups or npc_parties.roll_party(act.server_dice, met.name, outdoors=True)
    encounters.meet(act, groups, f"Met in {terrain.label.lower()}", met.results)
