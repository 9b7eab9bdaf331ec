"""Says plainly when the fault is the database's, and whether the server is well."""

import logging
from collections.abc import Callable

from django.db import DatabaseError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from campaign.models import Server
from campaign.views.drawing import is_htmx
from campaign.views.people.accounts import theme_of

_FULL = "The server's disk is full, so that was not saved. Nothing earlier is lost. Free some space, and try again."
_BUSY = "The database was too busy, so that was not done. Try again."
_FAILING = "The server's disk is full or failing. Check it, and then check the log before you try again."
# As SQLite names them, and as PostgreSQL numbers them.
_MESSAGES = {"SQLITE_FULL": _FULL, "53100": _FULL, "SQLITE_BUSY": _BUSY, "SQLITE_IOERR": _FAILING}

logger = logging.getLogger(__name__)


class DatabaseTrouble:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        cause = error.__cause__ if isinstance(error, OperationalError) else None
        code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
        message = next((message for start, message in _MESSAGES.items() if code.startswith(start)), None)
        if message is None:
            return None
        logger.error("%s (%s)", message, error)
        if not is_htmx(request):
            return server_error(request, message)
        beside = render_to_string("game/refusal.html#beside", {"message": message})
        # Not 507: a page sends again by itself after any status that a proxy might give.
        return HttpResponse(beside, status=500, headers={"X-Refusal": "yes"})


def server_error(request: HttpRequest, message: str = "") -> HttpResponse:
    """It asks nothing of the database, which may be what failed."""
    return HttpResponse(render_to_string("500.html", {"message": message, "theme": theme_of(request)}), status=500)


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Server.objects.exists()
    except DatabaseError:
        logger.exception("The health check could not read the database")
        return HttpResponse("The database cannot be read.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


def wrong_method(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """A restored tab can open the address that a form was sent to, which Django answers with a blank page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 405 and request.method == "GET":
            response.content = render_to_string("405.html", request=request)
        return response

    return middleware
