"""Files as replies."""

from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def download(content: str | bytes, name: str, suffix: str, content_type: str) -> HttpResponse:
    """`name` may be anything that a user typed."""
    filename = (slugify(name, allow_unicode=True)[:80] or "turnkeeper") + suffix
    response = HttpResponse(content, content_type=content_type)
    response["Content-Disposition"] = str(content_disposition_header(as_attachment=True, filename=filename))
    add_never_cache_headers(response)
    return response
