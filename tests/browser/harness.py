"""Ways to drive a real browser. The screenshot script uses these too."""

import re

from bench.chromium import launch
from bench.server import ROOT, Server, running_server

__all__ = ["ROOT", "Server", "launch", "running_server"]

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def open_page(browser, device, problems, **options):
    """A new person's browser. Script errors and security policy violations are added to `problems`."""
    page = browser.new_context(**device, **options).new_page()
    page.set_default_timeout(15_000)
    page.on("pageerror", lambda error: problems.append(str(error)))

    def note(message):
        if message.type == "error" and "Content Security Policy" in message.text:
            problems.append(message.text)

    page.on("console", note)
    return page


def take_seat(page, link):
    page.goto(link)
    page.get_by_role("button", name="Take this seat").click()
    page.wait_for_selector("#screen")
    return page


def send(page, act):
    """Does something that posts a form, and waits until the page has drawn the reply."""
    with page.expect_response(lambda response: response.request.method == "POST") as reply:
        act()
    reply.value.finished()
    page.wait_for_function("() => !document.querySelector('.htmx-request')")
    return reply.value


def tap(page, name, within="body", exact=True):
    return send(page, page.locator(within).get_by_role("button", name=name, exact=exact).first.click)


def type_in(page, label, text):
    """Types into a box and presses Enter."""
    box = page.get_by_label(re.compile(rf"^\s*{re.escape(label)}\*?\s*$")).first
    box.fill(text)
    return send(page, lambda: box.press("Enter"))


def open_panel(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_selector("dialog:modal")


def set_wandering_chance(referee, in_six):
    open_panel(referee, "Level")
    type_in(referee, "Chance in 6", str(in_six))


def throw(page, *faces):
    """Types real dice into the prompt, from its first box on, and leaves the rest to the server."""
    boxes = page.locator("dialog.throw input.form-control")
    for index, face in enumerate(faces):
        boxes.nth(index).fill(str(face))
    return tap(page, "Use these")
