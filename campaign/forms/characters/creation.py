"""The forms of the three ways to a new character: one tap, step by step, and from paper."""

from typing import Any

from campaign.actions.table.health import MOST_HIT_POINTS
from campaign.forms.base import ActionForm, form_for
from campaign.forms.fields import Choice, Id, Line, Number, Several, Text
from campaign.forms.things.shopping import BasketForm
from rules.careers.advancement import MOST_XP
from rules.characters import creation, trading
from rules.characters.classes import HIGHEST_LEVEL, HIGHEST_SCORE, LOWEST_SCORE
from rules.magic import spells
from rules.names import Ability, Alignment


@form_for("roll_scores", "discard_draft", "roll_first_hit_points", "roll_gold")
class MakerForm(ActionForm):
    """`seat` is whom a referee is making the character for."""

    seat = Id(required=False)


@form_for("finish_draft")
class NamingForm(MakerForm):
    name = Line(60, label="Name", required=False)


@form_for("roll_character")
class RollCharacterForm(NamingForm):
    calling = Line(40, required=False)
    level = Number(0, HIGHEST_LEVEL, label="Level", required=False)


@form_for("swap_scores")
class SwapForm(MakerForm):
    abilities = Several(Ability.choices())


@form_for("choose_calling")
class CallingForm(MakerForm):
    calling = Line(40, error_messages={"required": "Choose a class first."})


@form_for("trade_scores")
class TradeForm(MakerForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {
            trade.key: Number(0, creation.HIGHEST_ROLL, blank=0, label=trade.prime.label)
            for trade in trading.EVERY_TRADE
        }

    def points(self) -> dict[str, int]:
        """Whatever of them could be read."""
        return {trade.key: count for trade in trading.EVERY_TRADE if (count := self.cleaned_data.get(trade.key))}

    def values(self) -> dict[str, Any]:
        return {"seat": self.cleaned_data["seat"], "points": self.points()}


@form_for("choose_alignment")
class AlignmentForm(MakerForm):
    alignment = Choice(Alignment.choices(), label="Alignment")


@form_for("choose_languages")
class LanguagesForm(MakerForm):
    languages = Several([(each, each) for each in creation.LANGUAGES])


@form_for("choose_first_spells")
class FirstSpellsForm(MakerForm):
    book = Several([(key, key) for key in spells.SPELLS])


@form_for("fill_basket")
class FirstBasketForm(MakerForm, BasketForm):
    pass


@form_for("copy_character")
class PaperForm(MakerForm):
    name = Line(60, label="Name")
    calling = Line(40, label="Class")
    level = Number(0, HIGHEST_LEVEL, blank=1, label="Level")
    xp = Number(0, MOST_XP, label="XP", required=False)
    alignment = Choice(Alignment.choices(), label="Alignment")
    max_hp = Number(1, MOST_HIT_POINTS, label="Full hit points")
    hp = Number(1, MOST_HIT_POINTS, label="Hit points now", required=False)
    languages = Text(500, label="Languages", required=False)
    book = Text(2000, label="Spell book", required=False)
    equipment = Text(5000, label="Equipment", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {each.value: Number(LOWEST_SCORE, HIGHEST_SCORE, label=each.label) for each in Ability}

    def values(self) -> dict[str, Any]:
        values = super().values()
        scores = {each.value: values.pop(each) for each in Ability}
        return values | {"scores": scores}
