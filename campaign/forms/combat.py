import re
from typing import Any

from campaign.derived.fight import SIDE_STEPS
from campaign.forms.base import ActionForm, ChangesForm, form_for
from campaign.forms.fields import Choice, DiceText, Flag, Id, Line, Number, reads
from campaign.forms.rolls import PicksForm
from campaign.models import Deed, Encounter, Side
from rules.hit_dice import HitDice
from rules.monsters import parse_damage
from rules.names import Reaction

_COUNTED = re.compile(r"(?:an? |the )?((?:-?[0-9]|d[0-9])\S*)(?: (.*))?", re.IGNORECASE)


def count_and_name(typed: str) -> tuple[str, str]:
    """Splits "6 goblins" or "2d4 orcs". Either part may be missing."""
    if found := _COUNTED.fullmatch(typed):
        return found[1], found[2] or ""
    article, _, rest = typed.partition(" ")
    return ("1", rest) if rest and article.lower() in ("a", "an", "one") else ("", typed)


@form_for("meet_monsters")
class MeetForm(ActionForm):
    monsters = Line(100, required=False)
    chosen = Line(80, required=False)

    def clean(self) -> dict[str, Any]:
        typed, chosen = self.cleaned_data.get("monsters", ""), self.cleaned_data.get("chosen", "")
        number, name = count_and_name(typed)
        if not (chosen or name or self.errors):
            self.add_error(None, "Type what they meet, such as “6 goblins”, or pick from the list.")
        elif not chosen and re.search(r"(,| and) ", name):
            self.add_error(None, "An encounter has one kind of monster. Name one, such as “6 goblins”.")
        return {"name": chosen or name, "number": number}


@form_for("meet_improvised")
class ImproviseForm(ActionForm):
    name = Line(80, label="Name")
    number = DiceText(label="How many", initial="1")
    ac = Number(-20, 20, label="AC", initial=7, help_text="9 is unarmoured")
    hit_dice = Line(12, label="Hit Dice", initial="1", help_text="2, 3+1, 1/2", validators=[reads(HitDice.parse)])
    damage = Line(
        100, label="Damage", initial="1d6", help_text="Several: 1d4/1d4/1d8", validators=[reads(parse_damage)]
    )
    morale = Number(2, 12, label="Morale", initial=7)
    speed = Number(0, 1000, label="Feet a turn", initial=120)


@form_for("roll_reaction")
class ReactionForm(ActionForm):
    speaker = Id(required=False)


@form_for("roll_surprise")
class SurpriseForm(ReactionForm):
    party_aware = Flag()
    foes_aware = Flag()
    reaction = Flag()


@form_for("respond")
class RespondForm(ActionForm):
    response = Choice(Encounter.Response.values)


@form_for("set_distance")
class DistanceForm(ActionForm):
    feet = Number(0, 100_000, label="Distance")


@form_for("adjust_side")
class AdjustSideForm(ChangesForm):
    side = Id()
    initiative = Number(1, 99, label="Initiative", required=False)
    reaction = Choice([("", "Not rolled"), *Reaction.choices()], label="Reaction", required=False)
    surprised = Flag(label="Surprised")


@form_for("check_morale")
class SideForm(ActionForm):
    side = Id()


@form_for("settle_side")
class SettleForm(SideForm):
    state = Choice([Side.State.STANDING, Side.State.FLED, Side.State.SURRENDERED])


@form_for("go_to_step")
class GoToStepForm(SideForm):
    step = Choice(SIDE_STEPS)


@form_for("next_step")
class NextStepForm(ActionForm):
    skipping_side = Flag()


@form_for("declare")
class DeclareForm(ActionForm):
    creature = Id()
    intent = Choice(Deed.Intent.values, required=False)
    spell = Line(80, label="Spell", required=False)


@form_for("attack")
class AttackForm(PicksForm):
    attacker = Id(label="Attacker")
    arm = Line(100, required=False)
    target = Id(label="Target")

    def clean_arm(self) -> str:
        """An arm comes with its owner's id, since the attacker may have been changed before the page caught up."""
        owner, _, key = self.cleaned_data["arm"].partition("/")
        return str(key) if owner == self.cleaned_data.get("attacker") else ""


form_for("close_in", "dismiss_encounter", "end_encounter", "reveal", "roll_first_initiative")(ActionForm)
