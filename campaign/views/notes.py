from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaign.derived.notes import readable
from campaign.models import Seat
from campaign.screens.frame import Option
from campaign.screens.notes import entries
from campaign.views.access import as_uuid, own_table, seated
from campaign.views.drawing import draw, home_of, screen
from campaign.views.log import searched_for
from campaign.views.parts import Context, Visit, panel


@screen
@seated
def notebook(request: HttpRequest, seat: Seat) -> HttpResponse:
    table = own_table(seat, request.GET.get("party"))
    shown = entries.notebook(seat, table, home_of(seat), searched_for(request), request.GET.get("page", ""))
    return draw(request, seat, table, "notes/page.html", {"notebook": shown})


@panel("note", "notes/edit.html", players=True)
def _edit(visit: Visit) -> Context | None:
    note = readable(visit.seat).filter(id__in=filter(None, [as_uuid(visit.of)])).first()
    return {"note": Option(note.id, note.text)} if note else None


urlpatterns = [path("notebook/", notebook, name="notebook")]
