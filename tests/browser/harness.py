"""A real server and a real browser. The screenshot script uses these too."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Server:
    def __init__(self, data):
        self.data = Path(data)
        self.environment = os.environ | {"TURNKEEPER_DATA": str(data), "PYTHONUNBUFFERED": "1"}
        for name in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL"):
            self.environment.pop(name, None)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.output = self.data / "output.txt"

    def start(self, *options):
        command = [sys.executable, str(ROOT / "manage.py"), "serve", "--port", str(self.port), *options]
        with self.output.open("w") as output:
            self.process = subprocess.Popen(command, env=self.environment, stdout=output, stderr=subprocess.STDOUT)
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline and self.process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.1)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.output.read_text()}")

    def stop(self):
        self.process.terminate()
        self.process.wait(20)

    @property
    def owner_link(self):
        return re.search(r"http://\S+/start/\S+", self.output.read_text())[0]

    def demo(self):
        """Adds a sample campaign, and returns its two seat links by role."""
        command = [sys.executable, str(ROOT / "manage.py"), "demo"]
        printed = subprocess.run(command, env=self.environment, capture_output=True, check=True).stdout
        return {role: self.url + path for role, path in json.loads(printed).items()}


@contextmanager
def running_server(data, *options):
    server = Server(data)
    server.start(*options)
    try:
        yield server
    finally:
        server.stop()


def launch(playwright):
    """The system's Chromium or Chrome if there is one, and otherwise Playwright's own."""
    names = (os.environ.get("TURNKEEPER_BROWSER", ""), "chromium", "chromium-browser", "google-chrome")
    return playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, names)), None), args=QUIET)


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
