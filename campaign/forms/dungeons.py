from campaign.actions.wording import THE_DUNGEON
from campaign.forms.base import ActionForm, ChangesForm, form_for
from campaign.forms.fields import Choice, Flag, Id, Line, Number, Text
from rules.dungeon import TABLE_BY_LEVEL

DEEPEST_LEVEL = 99
LONGEST_INTERVAL = 144
WANDERING_TABLES = [(table, f"Level {table}") for _, _, table in TABLE_BY_LEVEL.rows]


@form_for("enter_dungeon")
class EnterDungeonForm(ActionForm):
    name = Line(80, label="Dungeon", required=False)
    level = Number(1, DEEPEST_LEVEL, blank=1, label="Level")

    def clean_name(self) -> str:
        return self.cleaned_data["name"] or THE_DUNGEON


@form_for("edit_dungeon")
class EditDungeonForm(ChangesForm):
    level = Number(1, DEEPEST_LEVEL, label="Level")
    wandering_table = Choice([("", "The usual"), *WANDERING_TABLES], label="Wandering table", required=False)
    wandering_chance = Number(0, 6, label="Chance in 6", required=False, help_text="Empty: the campaign's. 0: never")
    wandering_interval = Number(
        1, LONGEST_INTERVAL, label="Turns between checks", required=False, help_text="Empty: the campaign's"
    )
    lit = Flag(label="This place has light of its own")


@form_for("listen", "force_door")
class DoerForm(ActionForm):
    creature = Id(required=False)


@form_for("next_turn")
class NextTurnForm(DoerForm):
    activity = Choice(["move", "rest", "secret-doors", "room-traps"], required=False)


@form_for("enter_room")
class EnterRoomForm(ActionForm):
    text = Text(required=False)


form_for("leave_dungeon", "meet_wanderer")(ActionForm)
