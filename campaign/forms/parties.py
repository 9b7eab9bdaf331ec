from campaign.actions.combat.encounters import MAX_COMBATANTS
from campaign.actions.parties import FORMATIONS
from campaign.forms.base import ActionForm, form_for
from campaign.forms.fields import Choice, Flag, Id, Line, Number


@form_for("form_party", "rename_party")
class PartyNameForm(ActionForm):
    name = Line(80, label="Name")


@form_for("set_presence")
class PresenceForm(ActionForm):
    creature = Id()
    present = Flag()


@form_for("move_here")
class MoveHereForm(ActionForm):
    creature = Id()


@form_for("set_formation")
class FormationForm(ActionForm):
    abreast = Choice(FORMATIONS.items(), coerce=int)


@form_for("reorder")
class ReorderForm(ActionForm):
    creature = Id()
    place = Number(1, MAX_COMBATANTS, label="Place")


@form_for("merge_party")
class MergeForm(ActionForm):
    other = Id()


form_for("order_by_armour")(ActionForm)
