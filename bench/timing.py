"""Timings with one request at a time. Those that are compared take turns, so a busy machine slows them alike."""

import statistics
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from urllib.parse import urlencode

from bench.client import Reply
from bench.table import Table

ROUNDS = 60
WARM_UP = 5
SEARCHES = ("tally", "chamber 3", "door", "torch", "bandit king", "wyvern", "zzz", "Faërie")

Request = Callable[[], Reply]


def p95_ms(seconds: Sequence[float]) -> float:
    return statistics.quantiles(seconds, n=20, method="inclusive")[-1] * 1000


def medians_ms(requests: Mapping[str, Request], rounds: int = ROUNDS) -> dict[str, float]:
    taken = [{name: request().checked().seconds for name, request in requests.items()} for _ in range(WARM_UP + rounds)]
    return {name: statistics.median(each[name] for each in taken[WARM_UP:]) * 1000 for name in requests}


def ratios(table: Table) -> dict[str, float]:
    calm = medians_ms({"floor": table.floor, "sheet": table.sheet, "turn": table.next_turn})
    table.start_fight()
    fight = medians_ms({"floor": table.floor, "table": table.screen, "attack": table.attack})
    return {
        "sheet_ratio": calm["sheet"] / calm["floor"],
        "table_ratio": fight["table"] / fight["floor"],
        "action_ratio": max(calm["turn"] / calm["floor"], fight["attack"] / fight["floor"]),
        **{f"{name}_ms": ms for name, ms in (calm | fight).items()},
    }


def growth(small: Table, large: Table) -> dict[str, float]:
    def compare(*requests: Callable[[Table], Reply]) -> dict[str, float]:
        ratio = {}
        for request in requests:
            taken = medians_ms({"small": partial(request, small), "large": partial(request, large)})
            ratio[f"growth_{request.__name__}"] = taken["large"] / taken["small"]
        return ratio

    found = compare(Table.next_turn, Table.sheet)
    small.start_fight()
    large.start_fight()
    found |= compare(Table.screen, Table.attack, Table.referees_log, Table.players_log)
    return {"growth_ratio": max(found.values()), **found}


def search(table: Table) -> dict[str, float]:
    """Half of the words are in no entry, which makes the database read them all."""
    paths = [f"log/?{urlencode({'q': words})}" for words in SEARCHES] * 3
    replies = [person.get(path).checked() for person in (table.referee, table.players[0]) for path in paths]
    return {"search_ms": p95_ms([reply.seconds for reply in replies])}


def forecast(table: Table) -> dict[str, float]:
    table.start_fight(foes=10)
    hit_points = count(10)

    def afresh() -> Reply:
        """A fight that stands as it did is not played again, so something changes first."""
        table.referee.act("change_hp", creature=table.members[0], amount=f"={next(hit_points)}").checked()
        return table.referee.get("?panel=forecast")

    return medians_ms({"forecast_ms": afresh}, rounds=5)
