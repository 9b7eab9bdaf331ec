"""At least one example of every registered action. A new action needs a row here."""

from dataclasses import dataclass

from tests.engine.stage import (
    DUNGEON,
    FIGHT,
    HIDDEN,
    MELEE,
    MET,
    PARTY_WINS,
    TORCH,
    TWO_PARTIES,
    Move,
    edits,
    player,
    referee,
    second_player,
)

ROLLS = "rolls"  # It asks a sender who has real dice for them.
STEPWISE = "stepwise"  # It is refused from a page that shows another turn or step.
SECRET = "secret"  # No player can tell that it happened.
OWN = "own"  # No other player may send it.
ANYONE = "anyone"  # It needs no character in the party.
HISTORY = "history"  # It strikes out or restores log lines, writes none, and is not itself undone.


@dataclass(frozen=True)
class Example:
    """An action that any player may send has a player send it here."""

    scene: tuple[Move, ...]
    move: Move
    traits: tuple[str, ...]


def after(scene, move, *traits):
    return Example(tuple(scene), move, traits)


def at_once(move, *traits):
    return after((), move, *traits)


ASKED = [player("speak", creature="@Aldo", kind="question", text="Is it locked?")]
CALLED = [referee("call_for_roll", who="@Aldo", roll="save:death")]
CASTING = [*FIGHT, second_player("declare", creature="@Mira", intent="spell"), PARTY_WINS]
DOUSED = [*TORCH, player("pause_effect", effect="@effect")]
FAR_APART = [*FIGHT, referee("set_distance", feet=100), PARTY_WINS]
HURT = [referee("change_hp", creature="@Aldo", amount="5")]
LIT_DUNGEON = [*TORCH, *DUNGEON]
WATCHED = [*LIT_DUNGEON, referee("edit_dungeon", **edits(wandering_chance=("", 6)))]
WANDERERS = {"name": "Mud men", "number": "1d4", "ac": 7, "hit_dice": "2", "damage": "1d6", "morale": 8, "speed": 60}

EXAMPLES = [
    # Talk
    at_once(referee("describe", text="A low door.")),
    at_once(player("speak", creature="@Aldo", kind="declaration", text="I knock."), OWN),
    after(ASKED, referee("resolve", remark="@remark", text="It is.")),
    at_once(player("write_note", text="We owe the ferryman.")),
    at_once(referee("write_note", text="The ferryman is a spy.", secret="on"), SECRET),
    # Rolls
    at_once(player("roll_dice", dice="2d6+1"), ROLLS),
    at_once(referee("roll_dice", dice="2d6+1", secret="on"), ROLLS, SECRET),
    at_once(player("roll_for", creature="@Aldo", roll="ability:strength"), ROLLS, OWN),
    at_once(referee("call_for_roll", roll="save:wands")),
    after(CALLED, player("answer_calls", calls="@call"), ROLLS, OWN),
    after(CALLED, referee("withdraw_call", call="@call")),
    at_once(referee("oppose", creature="@Aldo", ability="strength", rival="@Mira"), ROLLS),
    # Characters and parties
    at_once(player("roll_character"), ROLLS, ANYONE),
    at_once(player("edit_creature", creature="@Aldo", **edits(name=("Aldo", "Aldo the Bold"))), OWN),
    after(MET, referee("edit_creature", creature="@Goblin 1", **edits(ac=(6, 2), morale=(7, 12))), SECRET),
    at_once(referee("assign_character", creature="@Aldo", seat="@second seat")),
    at_once(referee("change_hp", creature="@Aldo", amount="1d6"), ROLLS),
    at_once(referee("give_item", creature="@Aldo", kind="lantern")),
    at_once(player("spend_item", item="@torches", quantity=6), OWN),
    at_once(referee("form_party", name="The others")),
    at_once(player("rename_party", name="The Lantern Company")),
    at_once(player("set_presence", creature="@Aldo"), OWN),
    after(TWO_PARTIES, referee("move_here", creature="@Mira")),
    at_once(player("set_formation", abreast=2)),
    at_once(player("reorder", creature="@Mira", place=1)),
    at_once(referee("change_settings", **edits(dice_system=("target-numbers", "classic")))),
    at_once(referee("change_settings", **edits(wandering_chance=(0, 3))), SECRET),
    # Light and time
    at_once(player("kindle", source="torch", creature="@Aldo"), OWN),
    after(TORCH, player("pause_effect", effect="@effect"), OWN),
    after(DOUSED, player("resume_effect", effect="@effect"), OWN),
    after(TORCH, player("end_effect", effect="@effect"), OWN),
    at_once(referee("start_timer", timer="Bless 6 turns")),
    at_once(referee("start_timer", timer="The roof falls 6 turns", secret="on"), SECRET),
    at_once(referee("add_condition", creature="@Aldo", name="Paralysed", rounds="2 turns")),
    after([*TORCH, *HURT], referee("pass_time", rounds="2 days", manner="rest"), ROLLS, STEPWISE),
    # The dungeon
    at_once(referee("enter_dungeon", name="The barrow", level=2)),
    after(DUNGEON, referee("leave_dungeon")),
    after(DUNGEON, referee("edit_dungeon", **edits(lit=("False", "on")))),
    after(DUNGEON, referee("edit_dungeon", **edits(level=(1, 3), wandering_chance=("", 4))), SECRET),
    after(WATCHED, referee("next_turn", activity="secret-doors"), ROLLS, STEPWISE),
    after(DUNGEON, referee("enter_room", text="Bones.")),
    after(DUNGEON, referee("listen"), ROLLS),
    after(DUNGEON, referee("force_door"), ROLLS),
    # Encounters
    after(DUNGEON, referee("meet_wanderer"), ROLLS, SECRET),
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
    # Rounds
    after(FIGHT, player("declare", creature="@Aldo", intent="retreat"), STEPWISE, OWN),
    after(FIGHT, referee("next_step"), ROLLS, STEPWISE),
    after(MELEE, referee("go_to_step", side="@foes", step="missiles"), STEPWISE),
    after(FAR_APART, referee("close_in"), STEPWISE),
    after(CASTING, second_player("cast_spell", creature="@Mira", rounds="2 turns"), STEPWISE, OWN),
    after(MELEE, player("attack", attacker="@Aldo", target="@Goblin 1"), ROLLS, STEPWISE, OWN),
    after(MELEE, referee("check_morale", side="@foes"), ROLLS, STEPWISE, SECRET),
    after(MELEE, referee("settle_side", side="@foes", state="fled")),
    # History
    after(TORCH, player("undo", entry="@done"), HISTORY, OWN, ANYONE),
    after([*HURT, referee("undo", entry="@done")], referee("redo", entry="@undone"), HISTORY),
]
