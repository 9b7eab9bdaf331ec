from tests.engine.example import OWN, at_once
from tests.engine.stage import (
    player,
    referee,
)

EXAMPLES = [
    at_once(referee("give_item", creature="@Aldo", kind="lantern")),
    at_once(player("spend_item", item="@torches", quantity=6), OWN),
]
