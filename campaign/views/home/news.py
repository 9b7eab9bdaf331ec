"""A person's home page in a campaign."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_POST

from campaign.models import Seat
from campaign.screens import home as screens
from campaign.screens.calendar.timeline import timeline
from campaign.views.access import own_table, seated
from campaign.views.drawing import draw, draw_again, screen
from campaign.views.home import looks


@screen
@seated
def home(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {
        "errands": screens.errands(seat),
        "news": screens.news(seat, looks.read_until(seat)),
        "timeline": timeline(seat),
    }
    return draw(request, seat, own_table(seat, request.GET.get("party")), "home/news.html", context)


@require_POST
@seated
def mark_as_read(request: HttpRequest, seat: Seat) -> HttpResponse:
    looks.catch_up(seat)
    return draw_again(request, seat)


urlpatterns = [path("home/", home, name="news"), path("home/read/", mark_as_read, name="mark_as_read")]
