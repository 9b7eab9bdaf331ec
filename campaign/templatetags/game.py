"""Forms that send actions. They are built here, since a template include in every row of a table is slow."""

import zlib
from collections.abc import Mapping
from functools import lru_cache
from html import escape
from uuid import UUID

from django import template
from django.template import Context
from django.utils.safestring import SafeString, mark_safe

from campaign.templatetags.assets import icon

register = template.Library()


@register.simple_block_tag(takes_context=True)
def act(
    context: Context,
    content: SafeString,
    action: str,
    css: str = "",
    steer: str = "",
    tag: object = "",
    form: str = "",
    stay: bool = False,
    then: str = "",
    values: Mapping[str, object] | None = None,
    **more: object,
) -> SafeString:
    """A form for one action. Other keywords become hidden fields.

    `steer` names a form whose unsent choices the page's odds follow. `tag` tells apart two that are otherwise alike.
    `form` is an id, for buttons that stand outside it.
    `stay` keeps a panel open afterwards, and `then` is the address of a screen to go on to.
    """
    address = context["address"]
    own = {**(values or {}), **more}
    onward = {"back": address.here, "stay": "on"} if stay else {"back": address.back}
    fields = context["envelope"] | onward | ({"then": then} if then else {}) | own
    hidden = "".join(map(_hidden, fields, map(str, fields.values())))
    # A steady id keeps what is being typed with the same form when the page is morphed.
    telling = str(tag) + "".join(f"{name}={each}" for name, each in own.items())
    identity = form or (f"{action}-{zlib.crc32(telling.encode()):x}" if telling else action)
    url = f"{address.base}do/{action}/"
    steering = f' data-steer="{steer}"' if steer else ""
    return mark_safe(
        f'<form id="{identity}" class="{css}" method="post" action="{url}" hx-post="{url}" hx-sync="this:drop"'
        f' autocomplete="off" novalidate{steering}>{hidden}{content}</form>'
    )


@register.simple_tag(takes_context=True)
def hp_box(context: Context, creature: UUID, name: str) -> SafeString:
    """The referee's box for hurting or healing someone."""
    box = (
        f'<input class="form-control" name="amount" placeholder="±" aria-label="Damage or heal {escape(name)}"'
        ' title="4 is damage, +4 heals, =4 sets" enterkeyhint="go">'
    )
    return act(context, mark_safe(box), "change_hp", creature=creature)


@lru_cache(maxsize=256)
def _hidden(name: str, value: str) -> str:
    """Every form of a page carries the same envelope."""
    return f'<input type="hidden" name="{name}" value="{escape(value)}">'


@register.simple_tag(takes_context=True)
def opens(context: Context, panel: str = "", of: object = "") -> SafeString:
    """The attributes of a link that opens a panel or, with none named, closes it."""
    address = context["address"]
    url = escape(f"{address.panel}{panel}{f'&of={of}' if of else ''}" if panel else address.back)
    history = "push" if panel else "replace"  # So that Back closes a panel, and never opens one again.
    return mark_safe(f'href="{url}" hx-get="{url}" hx-{history}-url="true" hx-sync="this:drop"')


@register.simple_block_tag(takes_context=True)
def term(context: Context, content: SafeString, anchor: str) -> SafeString:
    """Makes its words a link that opens that section of the rules reference over the screen."""
    link = opens(context, "rule", anchor)
    return mark_safe(f'<a class="term" {link} title="Read the rule">{content}{icon("circle-help")}</a>')
