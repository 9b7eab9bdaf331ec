"""Timings with live clients: each player follows their stream, and fetches their screen when it changes."""

import random
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

from bench.client import TIMEOUT_SECONDS, Client
from bench.table import Table
from bench.timing import WARM_UP, p95_ms

TAPS = 100
ACTING_EVERY_SECONDS = 10
CLUB_ACTIONS_EACH = 6


class LiveTable:
    """The referee's new fragment is the reply to their tap. The players are on phones, looking at Now."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._news: Queue[Exception | None] = Queue()
        threading.Thread(target=lambda: list(table.referee.versions()), daemon=True).start()
        for player in table.players:
            threading.Thread(target=self._follow, args=[player], daemon=True).start()
        self._await_players()

    def tap(self) -> tuple[float, float]:
        """The seconds until the referee has their reply, and until everyone has the new screen."""
        began = time.perf_counter()
        reply = self.table.next_turn().checked()
        self._await_players()
        return reply.seconds, time.perf_counter() - began

    def _await_players(self) -> None:
        for _ in self.table.players:
            if error := self._news.get(timeout=TIMEOUT_SECONDS):
                raise error

    def _follow(self, player: Client) -> None:
        shown = -1
        try:
            for version in player.versions():
                if version > shown:
                    shown = player.refresh(tabs="now").version
                    self._news.put(None)
        except (OSError, RuntimeError) as error:
            self._news.put(error)


def fan_out(table: Table) -> dict[str, float]:
    live = LiveTable(table)
    return {"fanout_ms": p95_ms([live.tap()[1] for _ in range(WARM_UP + TAPS)][WARM_UP:])}


def club(tables: Sequence[Table]) -> dict[str, float]:
    """Any error, in an action or in a player's refresh, ends the benchmark."""
    chance, live = random.Random(1), [LiveTable(table) for table in tables]
    start = time.monotonic() + 1

    def play(table: LiveTable, phase: float) -> list[float]:
        taken = []
        for turn in range(CLUB_ACTIONS_EACH):
            time.sleep(max(0, start + phase + turn * ACTING_EVERY_SECONDS - time.monotonic()))
            taken.append(table.tap()[0])
        return taken

    with ThreadPoolExecutor(len(live)) as pool:
        played = pool.map(play, live, [chance.uniform(0, ACTING_EVERY_SECONDS) for _ in live])
        return {"club_ms": p95_ms([seconds for taken in played for seconds in taken])}
