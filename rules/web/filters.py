"""Template filters that write figures as the rules do."""

from django import template

from rules import wording

register = template.Library()
register.filter("number", lambda value: "–" if value is None else wording.number(value))
register.filter("signed", wording.signed)
register.filter("percent", wording.percent)
