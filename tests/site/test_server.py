"""The real server, with two workers, over plain HTTP."""

import http.cookiejar
import re
import subprocess
import sys
import urllib.error
import urllib.parse
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from uuid import uuid4

import pytest

from tests.browser.harness import running_server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("data"), "--workers", "2") as running:
        yield running


class Visitor:
    def __init__(self, link):
        cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
        self.open = urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies).open
        self.page = self.open(link).read().decode()
        with self.post(link) as response:
            self.url, self.page = response.url, response.read().decode()

    def field(self, name):
        return re.search(rf'name="{name}" value="([^"]*)"', self.page)[1]

    def post(self, url, **fields):
        data = fields | {"csrfmiddlewaretoken": self.field("csrfmiddlewaretoken")}
        return self.open(url, urllib.parse.urlencode(data).encode(), timeout=30)

    def does(self, action, **fields):
        envelope = {"on_party": self.field("on_party"), "form_key": uuid4().hex}
        return self.post(f"{self.url}do/{action}/", **envelope | fields).read().decode()


def turnkeeper(server, *arguments):
    command = [Path(sys.executable).with_name("turnkeeper"), *arguments]
    return subprocess.run(command, env=server.environment, capture_output=True, text=True, timeout=60)


def next_version(stream):
    line = stream.readline()
    stream.readline()
    return int(line.removeprefix(b"data: "))


def test_it_serves_with_debug_off(server):
    with pytest.raises(urllib.error.HTTPError) as missing:
        urllib.request.urlopen(f"{server.url}/no-such-page/")
    assert "Nothing here" in missing.value.read().decode()


def test_a_stream_carries_only_its_seats_version_and_ends_with_the_seat(server):
    referee, player = map(Visitor, server.demo().values())
    with player.open(f"{player.url}stream/", timeout=30) as stream:
        first = next_version(stream)
        referee.does("write_note", text="Only I know", secret="on")
        referee.does("describe", text="The door opens.")
        assert next_version(stream) == first + 1

        people = referee.open(f"{referee.url}people/").read().decode()
        referee.post(server.url + re.search(r'action="([^"]+/people/[0-9a-f-]{36}/)"', people)[1], do="remove")
        assert stream.read() == b""


def test_an_outsider_gets_no_stream(server):
    ours, theirs = Visitor(server.demo()["referee"]), Visitor(server.demo()["referee"])
    with pytest.raises(urllib.error.HTTPError, match="404"):
        theirs.open(f"{ours.url}stream/", timeout=30)


def test_changes_sent_at_once_all_count_and_a_form_sent_at_once_counts_once(server):
    referee = Visitor(server.demo()["referee"])
    creature = re.search(r'id="member-([^"]+)"', referee.page)[1]
    referee.does("change_hp", creature=creature, amount="=100")
    keys = [f"key-{number % 10}" for number in range(20)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda key: referee.does("change_hp", creature=creature, amount="1", form_key=key), keys))
    assert '<b>90</b><span class="faint">/100</span>' in referee.open(referee.url).read().decode()


def test_a_busy_port_is_explained(server):
    result = turnkeeper(server, "serve", "--port", str(server.port))
    assert result.returncode != 0
    assert f"Cannot listen on port {server.port}" in result.stderr


def test_an_unknown_command_is_explained(server):
    result = turnkeeper(server, "sreve")
    assert result.returncode != 0
    assert "there is no command “sreve”" in result.stderr
