"""The referee's random tables."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaign.forms.random_tables import EditTableForm, TableForm
from campaign.models import Seat
from campaign.models.random_tables import RandomTable
from campaign.views.access import as_uuid, refereeing, table_of
from campaign.views.drawing import draw, screen
from campaign.views.parts import Context, Visit, panel
from rules.bestiary.monsters import plain


@screen
@refereeing
def tables(request: HttpRequest, seat: Seat) -> HttpResponse:
    every = list(RandomTable.objects.filter(campaign=seat.campaign))
    names = {plain(each.name) for each in every}
    shown = [
        {
            "id": each.id,
            "chart": each.chart,
            "rows": [(row, each.chart.chance_of(row)) for row in each.chart.rows],
            "missing": [name for name in each.chart.nested if plain(name) not in names],
        }
        for each in every
    ]
    return draw(request, seat, table_of(seat, request.GET.get("party")), "random_tables/page.html", {"tables": shown})


@panel("write_table", "random_tables/editor.html")
def write_table(visit: Visit) -> Context | None:
    if not visit.of:
        return {"table_form": TableForm()}
    found = RandomTable.objects.filter(campaign=visit.seat.campaign, id__in=filter(None, [as_uuid(visit.of)])).first()
    if found is None:
        return None
    initial = {"table": found.id, "name": found.name, "dice": found.dice, "text": found.text}
    return {"table_form": EditTableForm(initial=initial), "edited": found}


@panel("tables", "random_tables/panel.html")
def roll_a_table(visit: Visit) -> Context:
    return {"own_tables": RandomTable.objects.filter(campaign=visit.seat.campaign).values("id", "name")}


urlpatterns = [path("tables/", tables, name="tables")]
