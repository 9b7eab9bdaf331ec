import gc
import random

import pytest
from hypothesis import settings

from campaign.engine import dice as engine_dice
from rules.dice import GivenDice, RandomDice
from tests.game import Game

settings.register_profile("seeded", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run the long tests at their full count")


def pytest_collection_finish():
    """As on the server, what is loaded by now is kept out of the garbage collector's rounds."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def full(request):
    return request.config.getoption("--full")


@pytest.fixture
def dice(monkeypatch):
    """The server's dice: whatever faces a test gives, and seeded ones after those."""
    scripted = GivenDice([], otherwise=RandomDice(random.Random(0)))
    monkeypatch.setattr(engine_dice, "server_dice", scripted)
    return scripted


@pytest.fixture
def game(db, dice):
    return Game(dice)
