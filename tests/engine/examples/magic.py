from tests.engine.example import OWN, SECRET, STEPWISE, after, at_once
from tests.engine.stage import (
    FIGHT,
    PARTY_WINS,
    TORCH,
    player,
    referee,
    second_player,
)

CASTING = [*FIGHT, second_player("declare", creature="@Mira", intent="spell"), PARTY_WINS]
DOUSED = [*TORCH, player("pause_effect", effect="@effect")]

EXAMPLES = [
    at_once(player("kindle", source="torch", creature="@Aldo"), OWN),
    after(TORCH, player("pause_effect", effect="@effect"), OWN),
    after(DOUSED, player("resume_effect", effect="@effect"), OWN),
    after(TORCH, player("end_effect", effect="@effect"), OWN),
    at_once(referee("start_timer", timer="Bless 6 turns")),
    at_once(referee("start_timer", timer="The roof falls 6 turns", secret="on"), SECRET),
    at_once(referee("add_condition", creature="@Aldo", name="Paralysed", rounds="2 turns")),
    after(CASTING, second_player("cast_spell", creature="@Mira", rounds="2 turns"), STEPWISE, OWN),
]
