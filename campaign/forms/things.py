from campaign.actions.items import MOST_IN_A_STACK
from campaign.forms.base import ActionForm, form_for
from campaign.forms.fields import Choice, Id, Number
from rules.equipment import EQUIPMENT


@form_for("give_item")
class GiveItemForm(ActionForm):
    creature = Id()
    kind = Choice([(gear.key, gear.name) for gear in EQUIPMENT.values()], label="Item")
    quantity = Number(1, MOST_IN_A_STACK, blank=1, label="How many")


@form_for("spend_item")
class SpendItemForm(ActionForm):
    item = Id()
    quantity = Number(1, MOST_IN_A_STACK, blank=1, label="How many")
