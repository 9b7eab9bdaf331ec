"""What the server runs: streams on the event loop, and everything else through Django on threads."""

import os
from typing import Any, cast
from uuid import UUID

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.site.settings")
_django = WSGIMiddleware(cast(Any, get_wsgi_application()), workers=8)

from campaign.site import stream  # noqa: E402 -- it imports models, so Django must be set up first


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "http" and (found := stream.PATH.fullmatch(scope["path"])):
        await stream.stream(scope, receive, send, UUID(found[1]))
    else:
        await _django(scope, receive, send)
