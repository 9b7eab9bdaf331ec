import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.helpers import LAPTOP, PATIENCE_MS, PHONE, launch, open_page, take_seat
from tests.browser.rigged import RiggedServer

expect.set_options(timeout=PATIENCE_MS)


# Playwright's event loop must be gone before a test that uses the database runs, so this lasts only for the package.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


def serving(data):
    running = RiggedServer(data)
    running.start()
    yield running
    running.stop()
    assert "Traceback" not in running.output.read_text()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    yield from serving(tmp_path_factory.mktemp("data"))


@pytest.fixture
def server(shared_server):
    """Other tests' campaigns are on it too."""
    before = len(shared_server.output.read_text())
    yield shared_server
    assert "Traceback" not in shared_server.output.read_text()[before:]


@pytest.fixture
def new_server(tmp_path):
    """For a test that needs a first start, or changes the whole server."""
    yield from serving(tmp_path / "data")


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
