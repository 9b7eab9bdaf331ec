"""The memorial."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaign.forms.careers.deaths import InscribeForm
from campaign.models import Seat
from campaign.screens.careers import deaths
from campaign.views.access import own_table, seated
from campaign.views.drawing import draw, screen
from campaign.views.parts import Context, Visit, panel


@screen
@seated
def memorial(request: HttpRequest, seat: Seat) -> HttpResponse:
    table = own_table(seat, request.GET.get("party"))
    return draw(request, seat, table, "careers/memorial.html", {"graves": deaths.memorial(seat)})


@panel("inscribe", "careers/inscribe.html", players=True)
def _inscribe(visit: Visit) -> Context | None:
    grave = visit.subject_among(deaths.memorial(visit.seat))
    if grave is None or not grave.may_inscribe:
        return None
    facts = {"cause": grave.cause, "place": grave.place} if visit.seat.is_referee else {}
    return {"grave": grave, "form": InscribeForm(initial={"death": grave.id, "epitaph": grave.epitaph} | facts)}


urlpatterns = [path("memorial/", memorial, name="memorial")]
