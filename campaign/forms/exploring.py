from typing import Any

from django import forms

from campaign.actions.wording import THE_DUNGEON
from campaign.forms.base import ActionForm, ChangesForm, form_for
from campaign.forms.fields import Choice, Flag, Id, Length, Line, Number, Text, by_the_rules
from rules import time
from rules.dungeon import LIGHTS, TABLE_BY_LEVEL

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


@form_for("kindle")
class KindleForm(DoerForm):
    source = Choice(LIGHTS)


@form_for("start_timer")
class TimerForm(ActionForm):
    timer = Line(140, error_messages={"required": "Give a name and a length of time, such as “Bless 6 turns”."})
    secret = Flag()

    def clean_timer(self) -> tuple[str, str, int]:
        typed = self.cleaned_data["timer"]
        if rolled := by_the_rules(time.parse_rolled_length, typed):
            name, times, rounds = rolled
        else:
            (name, rounds), times = by_the_rules(time.parse_named_length, typed), "1"
        if len(name) > 80:
            raise forms.ValidationError("A timer's name can have at most 80 characters.")
        return name, times, rounds

    def values(self) -> dict[str, Any]:
        name, times, rounds = self.cleaned_data["timer"]
        return {"name": name, "times": times, "rounds": rounds, "secret": self.cleaned_data["secret"]}


@form_for("pause_effect", "resume_effect", "end_effect")
class EffectForm(ActionForm):
    effect = Id()


@form_for("pass_time")
class PassTimeForm(ActionForm):
    """A button's `preset` stands in for a typed length. Sleep is a night's, unless a length is typed."""

    rounds = Length(required=False)
    preset = Length(required=False)
    manner = Choice(["sleep", "rest", "busy"])
    watching = Flag()

    def clean(self) -> dict[str, Any]:
        read = self.cleaned_data
        night = time.NIGHTS_SLEEP if read.get("manner") == "sleep" else None
        read["rounds"] = read.pop("preset", None) or read.get("rounds") or night
        if not read["rounds"] and not self.errors:
            raise forms.ValidationError("Say how long, such as “3 turns”, “4 hours” or “2 days”.")
        return read
