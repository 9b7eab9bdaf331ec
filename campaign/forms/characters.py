from typing import Any

from django import forms

from campaign.actions.health import MOST_HIT_POINTS
from campaign.actions.items import MOST_IN_A_STACK
from campaign.forms.base import ActionForm, ChangesForm, form_for
from campaign.forms.fields import Choice, Id, Length, Line, Number
from rules.equipment import EQUIPMENT
from rules.names import Alignment

LOWEST_SCORE, HIGHEST_SCORE = 1, 25


@form_for("roll_character")
class RollCharacterForm(ActionForm):
    calling = Line(40, required=False)
    name = Line(60, label="Name", required=False)


@form_for("edit_creature")
class EditCreatureForm(ChangesForm):
    creature = Id()
    name = Line(90, label="Name")
    alignment = Choice(Alignment.choices(), label="Alignment")
    max_hp = Number(1, MOST_HIT_POINTS, label="Full hit points")
    ac = Number(-20, 20, label="AC", required=False, help_text="Empty: worked out")
    speed = Number(0, 1000, label="Feet a turn", required=False, help_text="Empty: worked out")
    morale = Number(2, 12, label="Morale", required=False, help_text="For the whole group")
    level = Number(1, 16, label="Level")
    xp = Number(0, 100_000_000, label="XP")
    strength = Number(LOWEST_SCORE, HIGHEST_SCORE, label="Strength")
    intelligence = Number(LOWEST_SCORE, HIGHEST_SCORE, label="Intelligence")
    wisdom = Number(LOWEST_SCORE, HIGHEST_SCORE, label="Wisdom")
    dexterity = Number(LOWEST_SCORE, HIGHEST_SCORE, label="Dexterity")
    constitution = Number(LOWEST_SCORE, HIGHEST_SCORE, label="Constitution")
    charisma = Number(LOWEST_SCORE, HIGHEST_SCORE, label="Charisma")


@form_for("assign_character")
class AssignForm(ActionForm):
    creature = Id()
    seat = Id(required=False)


@form_for("change_hp")
class HitPointsForm(ActionForm):
    """4 or -4 is damage, +4 heals, and =4 sets. Dice work too."""

    creature = Id()
    amount = Line(200, error_messages={"required": "Type 4 for damage, +4 to heal, or =4 to set."})

    def clean_amount(self) -> str:
        typed: str = self.cleaned_data["amount"]
        if not any(letter.isdigit() for letter in typed):
            raise forms.ValidationError(f"“{typed[:30]}” is not a number. Type 4 for damage, +4 to heal, or =4 to set.")
        return typed

    def values(self) -> dict[str, Any]:
        typed = self.cleaned_data["amount"]
        change = {"+": "heal", "=": "set"}.get(typed[0], "damage")
        return super().values() | {"change": change, "amount": typed[1:] if typed[0] in "+=-−" else typed}


@form_for("add_condition")
class ConditionForm(ActionForm):
    creature = Id()
    name = Line(80, label="Condition")
    rounds = Length(label="How long", required=False)


@form_for("give_item")
class GiveItemForm(ActionForm):
    creature = Id()
    kind = Choice([(gear.key, gear.name) for gear in EQUIPMENT.values()], label="Item")
    quantity = Number(1, MOST_IN_A_STACK, blank=1, label="How many")


@form_for("spend_item")
class SpendItemForm(ActionForm):
    item = Id()
    quantity = Number(1, MOST_IN_A_STACK, blank=1, label="How many")
