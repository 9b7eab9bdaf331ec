"""Drawings as files to keep."""

import re

from django.http import HttpResponse

from campaign.views.downloads import download

# A name may hold these, and one of them would make the whole file unreadable.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def svg_file(svg: str, name: str) -> HttpResponse:
    return download(_NOT_XML.sub("", svg), name, ".svg", "image/svg+xml; charset=utf-8")
