"""A short cut for the text, whole numbers and ids that fill a screen.

Django asks of every value in a template whether it is lazy, a time, or something to localise. On a sheet that was a
tenth of the request.
"""

from collections.abc import Callable
from html import escape
from typing import Any
from uuid import UUID

from django.template import Context, base

_the_long_way: Callable[[Any, Context], str] = base.render_value_in_context


def _render_value(value: Any, context: Context) -> Any:
    kind = type(value)
    if kind is str and context.autoescape:
        return escape(value)
    return str(value) if kind is int or kind is UUID else _the_long_way(value, context)


def install() -> None:
    base.render_value_in_context = _render_value
