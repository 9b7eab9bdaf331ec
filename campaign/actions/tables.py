"""Writing random tables, and rolling on them."""

from dataclasses import dataclass

from campaign.derived import bestiary
from campaign.engine.act import Act
from campaign.models.tables import RandomTable
from rules import random_tables
from rules.monsters import Group, plain
from rules.rolls import Result


@dataclass(frozen=True)
class Rolled:
    """`groups` are the monsters that the text names, if any."""

    text: str
    rolls: list[Result]
    groups: list[Group]


def roll_on(act: Act, table: RandomTable) -> Rolled:
    """Rolls in secret, and logs nothing."""
    charts = {plain(each.name): each.chart for each in RandomTable.objects.filter(campaign=act.campaign)}
    text, rolls = random_tables.roll_chart(act.secret_dice, table.chart, charts)
    own = bestiary.own_lines(act.campaign)
    return Rolled(text, rolls, random_tables.groups_in(act.server_dice, text, own, outdoors=act.table.is_outdoors))
