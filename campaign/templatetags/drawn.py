"""An include that is drawn once for each set of values, since most of a screen is the same from one tap to the next."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=4096)
def drawn(name: str, **values: Hashable) -> SafeString:
    """The template sees only these values. They must be frozen: a model equals itself however it has changed."""
    return render_to_string(name, values)
