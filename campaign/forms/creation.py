from campaign.forms.base import ActionForm, form_for
from campaign.forms.fields import Id, Line, Number
from campaign.forms.characters import HIGHEST_LEVEL


@form_for("roll_character")
class RollCharacterForm(ActionForm):
    calling = Line(40, required=False)
    name = Line(60, label="Name", required=False)
    level = Number(0, HIGHEST_LEVEL, label="Level", required=False)
    seat = Id(required=False)
