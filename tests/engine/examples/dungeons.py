from tests.engine.example import ROLLS, SECRET, STEPWISE, after, at_once
from tests.engine.stage import (
    DUNGEON,
    TORCH,
    edits,
    referee,
)

LIT_DUNGEON = [*TORCH, *DUNGEON]
WATCHED = [*LIT_DUNGEON, referee("edit_dungeon", **edits(wandering_chance=("", 6)))]

EXAMPLES = [
    at_once(referee("enter_dungeon", name="The barrow", level=2)),
    after(DUNGEON, referee("leave_dungeon")),
    after(DUNGEON, referee("edit_dungeon", **edits(lit=("False", "on")))),
    after(DUNGEON, referee("edit_dungeon", **edits(level=(1, 3), wandering_chance=("", 4))), SECRET),
    after(WATCHED, referee("next_turn", activity="secret-doors"), ROLLS, STEPWISE),
    after(DUNGEON, referee("enter_room", text="Bones.")),
    after(DUNGEON, referee("listen"), ROLLS),
    after(DUNGEON, referee("force_door"), ROLLS),
    after(DUNGEON, referee("meet_wanderer"), ROLLS, SECRET),
]
