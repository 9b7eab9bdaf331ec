"""Refuses a request that no form could accept, before any of it is read or written to disk."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.forms.fields import MAX_UPLOAD
from campaign.views.drawing import is_htmx

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_oversize(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if not length.isdecimal() or int(length) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return get_response(request)
        template = "game/refusal.html#beside" if is_htmx(request) else "413.html"
        message = f"An upload or a paste can be at most {MAX_UPLOAD // 2**20} MB, so nothing was changed."
        response = render(request, template, {"message": message}, status=413)
        response["X-Refusal"] = "yes"
        return response

    return middleware
