from typing import Any

from django import forms

from campaign.forms.base import ActionForm, form_for
from campaign.forms.fields import Id, Line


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
