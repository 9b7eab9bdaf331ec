from tests.engine.example import ANYONE, OWN, ROLLS, SECRET, after, at_once
from tests.engine.stage import (
    MET,
    edits,
    player,
    referee,
)

EXAMPLES = [
    at_once(player("roll_character"), ROLLS, ANYONE),
    at_once(player("edit_creature", creature="@Aldo", **edits(name=("Aldo", "Aldo the Bold"))), OWN),
    after(MET, referee("edit_creature", creature="@Goblin 1", **edits(ac=(6, 2), morale=(7, 12))), SECRET),
    at_once(referee("assign_character", creature="@Aldo", seat="@second seat")),
]
