"""A dungeon's part of the referee's table, and its dialogs."""

from django.forms.models import model_to_dict

from campaign.forms.dungeons import EditDungeonForm
from campaign.screens import dungeons
from campaign.views.parts import Context, Visit, on_table, panel


@on_table
def _delve(visit: Visit) -> Context:
    table = visit.table
    return {"delve": dungeons.delve(table), "dungeons": [] if table.delve else dungeons.dungeon_names(table)}


@panel("dungeon", "dungeons/level.html")
def _level(visit: Visit) -> Context | None:
    if (delve := visit.table.delve) is None:
        return None
    initial = model_to_dict(delve.level) | {"level": delve.level.number, "lit": delve.lit}
    return {"dungeon_form": EditDungeonForm(initial=initial)}
