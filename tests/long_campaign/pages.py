"""Reads the links and forms off a page. Patterns are enough for our own markup, and far quicker than a parser."""

import re
from dataclasses import dataclass, field
from html import unescape

_TAG = re.compile(r"<(/form|form|input|select|option|textarea|button)\b([^>]*)>([^<]*)")
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')
_LINK = re.compile(r'(?:href|src)="((?:/c/|\?)[^"#]*)')


@dataclass
class Control:
    """`preset` is what it sends untouched. With no `options`, it is typed into."""

    preset: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    takes_many: bool = False


@dataclass(frozen=True)
class Button:
    """One way to send a form. `sends` is the button's own name and value."""

    url: str
    controls: dict[str, Control]
    sends: dict[str, list[str]]
    is_primary: bool


def links(html, path):
    return [unescape(path + link if link[0] == "?" else link) for link in dict.fromkeys(_LINK.findall(html))]


def buttons(html):
    """A form that sends itself, with no button, counts as having one."""
    urls, controls, pressed, inside, menu = {}, {}, [], None, Control()
    for place, (tag, written, text) in enumerate(_TAG.findall(html)):
        has = {name: unescape(value) for name, value in _ATTRIBUTE.findall(written)}
        form = has.get("form", inside)
        if tag.endswith("form"):
            inside = has.get("id", place) if tag == "form" else None
            urls[inside] = has.get("action", "")
        elif "disabled" in has:
            continue
        elif tag == "option":
            _add_option(menu, has.get("value", unescape(text).strip()), "selected" in has)
        elif tag == "button":
            pressed += [(form, has)] if has.get("type") != "button" else []
        elif "name" in has:
            control = controls.setdefault(form, {}).setdefault(has["name"], Control())
            menu = control if tag == "select" else Control()
            _read_control(control, tag, has, unescape(text))
    pressed += [(form, {}) for form in urls if all(form != each for each, _ in pressed)]
    return [_button(urls[form], controls.get(form, {}), has) for form, has in pressed if urls.get(form)]


def _button(url, controls, has):
    sends = {has["name"]: [has.get("value", "")]} if "name" in has else {}
    return Button(has.get("formaction", url), controls, sends, "primary" in has.get("class", ""))


def _add_option(menu, value, selected):
    if selected or not menu.options:
        menu.preset = [value]
    menu.options.append(value)


def _read_control(control, tag, has, text):
    if has.get("type") in ("checkbox", "radio"):
        control.takes_many = has["type"] == "checkbox"
        control.options.append(has.get("value", "on"))
        control.preset += control.options[-1:] if "checked" in has else []
    elif has.get("type") == "hidden":
        control.preset.append(has.get("value", ""))
        control.options.append(control.preset[-1])
    elif tag != "select":
        control.preset.append(text.removeprefix("\n") if tag == "textarea" else has.get("value", ""))
