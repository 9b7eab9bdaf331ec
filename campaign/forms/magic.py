from campaign.forms.base import ActionForm, form_for
from campaign.forms.fields import Id, Length, Line


@form_for("cast_spell")
class CastForm(ActionForm):
    creature = Id()
    spell = Line(80, label="Spell", required=False)
    rounds = Length(label="Lasts", required=False)
