"""Anyone does anything, in any order, and the game stays sound.

`--full` plays 50,000 actions. TURNKEEPER_LONG_CAMPAIGN=7-9:2000 plays seeds 7 to 9, for 2,000 actions each.
Odd seeds use target numbers, and even ones Classic dice. Add -s to see what was reached.
"""

import os
import re

from django.core.management import call_command

from campaign.engine.registry import ACTIONS
from campaign.engine.table import Mode
from tests.engine.stage import what_if
from tests.long_campaign.playing import Tally, long_campaign

QUICK, FULL = "1-2:300", "1-25:2000"


def plan(full):
    wanted = os.environ.get("TURNKEEPER_LONG_CAMPAIGN") or (FULL if full else QUICK)
    first, last, length = re.fullmatch(r"(\d+)(?:-(\d+))?:(\d+)", wanted).groups()
    return range(int(first), int(last or first) + 1), int(length)


def test_a_long_campaign_keeps_every_invariant(transactional_db, full):
    """Each action is really committed, since that is when foreign keys are checked."""
    (seeds, length), tally = plan(full), Tally()
    for seed in seeds:
        with long_campaign(seed) as run:
            run.play(length)
        tally.add(run.tally)
        print(f"Seed {seed} is clean.", flush=True)
        call_command("flush", interactive=False, inhibit_post_migrate=True)
    print(tally)
    if len(seeds) > 1:
        assert set(tally.modes) == set(Mode)
        assert tally.done.total() > tally.sent.total() / 2
        assert len(tally.never_done) < len(ACTIONS) * (0.03 if tally.sent.total() >= 50_000 else 0.5), tally


def test_a_seed_plays_the_same_game_again(db):
    def played():
        with what_if(), long_campaign(3) as run:
            while run.sent < 20:
                run.step()
            return list(run.trail), run.game.log

    assert played() == played()
