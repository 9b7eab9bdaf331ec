"""Links as they are shown for passing on."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


@dataclass(frozen=True)
class SharedLink:
    url: str

    @property
    def qr_code(self) -> str:
        return segno.make(self.url, error="m").svg_data_uri(border=3, dark="#000", light="#fff", omitsize=True)

    @property
    def only_works_here(self) -> bool:
        return _is_loopback(self.url)


def shared_link(request: HttpRequest, route: str, token: str) -> SharedLink:
    """A phone cannot open "localhost", so the server's public address takes its place where there is one."""
    path = reverse(route, args=[token])
    url = request.build_absolute_uri(path)
    return SharedLink(settings.PUBLIC_URL + path if settings.PUBLIC_URL and _is_loopback(url) else url)


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
