from tests.engine.example import OWN, ROLLS, SECRET, STEPWISE, after, at_once
from tests.engine.stage import (
    FIGHT,
    HIDDEN,
    MELEE,
    MET,
    PARTY_WINS,
    edits,
    player,
    referee,
)

FAR_APART = [*FIGHT, referee("set_distance", feet=100), PARTY_WINS]
WANDERERS = {"name": "Mud men", "number": "1d4", "ac": 7, "hit_dice": "2", "damage": "1d6", "morale": 8, "speed": 60}

EXAMPLES = [
    at_once(referee("meet_monsters", monsters="ghouls"), ROLLS, SECRET),
    at_once(referee("meet_improvised", **WANDERERS), ROLLS, SECRET),
    after(HIDDEN, referee("roll_surprise", reaction="on"), ROLLS, STEPWISE, SECRET),
    after(MET, referee("roll_surprise"), ROLLS, STEPWISE),
    after(MET, referee("roll_reaction", speaker="@Aldo"), ROLLS, SECRET),
    after(HIDDEN, referee("reveal")),
    after(HIDDEN, referee("dismiss_encounter"), SECRET),
    after(HIDDEN, referee("roll_first_initiative"), ROLLS, STEPWISE),
    after(MET, referee("respond", response="fight"), STEPWISE),
    after(MET, referee("set_distance", feet=40)),
    after(MELEE, referee("adjust_side", side="@foes", **edits(initiative=(2, 19)))),
    after(MELEE, referee("end_encounter"), STEPWISE),
    after(FIGHT, player("declare", creature="@Aldo", intent="retreat"), STEPWISE, OWN),
    after(FIGHT, referee("next_step"), ROLLS, STEPWISE),
    after(MELEE, referee("go_to_step", side="@foes", step="missiles"), STEPWISE),
    after(FAR_APART, referee("close_in"), STEPWISE),
    after(MELEE, player("attack", attacker="@Aldo", target="@Goblin 1"), ROLLS, STEPWISE, OWN),
    after(MELEE, referee("check_morale", side="@foes"), ROLLS, STEPWISE, SECRET),
    after(MELEE, referee("settle_side", side="@foes", state="fled")),
]
