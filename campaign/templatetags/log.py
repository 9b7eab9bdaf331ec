"""Every redraw of a screen shows the same passages of the log again, so each is drawn once."""

from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.screens.log import Passage

register = template.Library()


@register.simple_tag
def passages(shown: Iterable[Passage], scope: str, is_referee: bool, in_full: object) -> SafeString:
    return mark_safe("".join(_article(passage, scope, is_referee, bool(in_full)) for passage in shown))


@lru_cache(maxsize=2048)
def _article(passage: Passage, scope: str, is_referee: bool, in_full: bool) -> SafeString:
    css = "passage" + " undone" * bool(passage.undone_by) + " slight" * (passage.is_slight and not in_full)
    content = render_to_string("log/passage.html", {"passage": passage, "is_referee": is_referee})
    return format_html('<article id="{}-{}" class="{}">{}</article>', scope, passage.act, css, content)
