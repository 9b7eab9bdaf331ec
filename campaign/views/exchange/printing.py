"""Sheets for the printer: the party's roster, its characters, and the referee's screen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache

from campaign.engine.snapshot import snapshot
from campaign.models import Seat
from campaign.models.random_tables import RandomTable
from campaign.screens.exchange import printing
from campaign.views.access import refereeing, table_of
from campaign.views.drawing import home_of
from rules.web.reference import chapters

SHEETS = {"party": "The party", "characters": "Character sheets", "screen": "The referee's screen"}
# What is looked up in play. The rest of the reference explains, or is on each character's sheet.
_ON_THE_SCREEN = (
    *("dungeon-turn", "encounter-turn", "combat-sequence", "light-and-rest", "surprise", "reactions", "morale"),
    *("attacks", "attack-modifiers", "damage", "saving-throws", "turning", "skill-checks", "circumstances"),
)


@never_cache
@refereeing
def sheets(request: HttpRequest, seat: Seat) -> HttpResponse:
    wanted = request.GET.get("sheet", "")
    with snapshot():
        table = table_of(seat, request.GET.get("party"))
        context: dict[str, object] = {"campaign": seat.campaign.name, "base": home_of(seat), "party": table.party}
        context |= {"sheets": SHEETS, "shown": wanted if wanted in SHEETS else "party"}
        context["date"] = seat.campaign.calendar.stamp(table.now)
        if wanted == "screen":
            sections = {each.anchor: each for chapter in chapters(table.system) for each in chapter.sections}
            context["sections"] = [sections[anchor] for anchor in _ON_THE_SCREEN]
            context["charts"] = [each.chart for each in RandomTable.objects.filter(campaign=seat.campaign)]
        else:
            context["members"] = printing.members(seat, table)
        return render(request, "exchange/print.html", context)


urlpatterns = [path("print/", sheets, name="print")]
