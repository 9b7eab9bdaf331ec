import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import seeded_server
from tests.browser.harness import LAPTOP, PHONE, Server, launch, open_page, take_seat

expect.set_options(timeout=15_000)


# Playwright's event loop must be gone before a test that uses the database runs, so these last one module.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="module")
def server(request, tmp_path_factory):
    """A module whose story needs other luck sets DICE_SEED."""
    running = Server(tmp_path_factory.mktemp("data"), DICE_SEED=str(getattr(request.module, "DICE_SEED", 1)))
    running.command = [sys.executable, "-m", seeded_server.__name__]
    running.start()
    yield running
    running.stop()
    assert "Traceback" not in running.output.read_text()


@pytest.fixture
def person(browser):
    """Opens a browser for one more person. Any script error on their pages fails the test."""
    problems, pages = [], []

    def open_one(device, **options):
        pages.append(open_page(browser, device, problems, **options))
        return pages[-1]

    yield open_one
    for page in pages:
        page.context.close()
    assert problems == []


@pytest.fixture
def links(server):
    return server.demo()


@pytest.fixture
def referee(person, links):
    return take_seat(person(LAPTOP), links["referee"])


@pytest.fixture
def player(person, links):
    return take_seat(person(PHONE), links["player"])
