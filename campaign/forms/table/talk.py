from campaign.forms.base import ActionForm, form_for
from campaign.forms.fields import Choice, Id, Text
from campaign.models import Remark


@form_for("describe")
class DescribeForm(ActionForm):
    text = Text()


@form_for("speak")
class SpeakForm(ActionForm):
    creature = Id()
    kind = Choice(Remark.Kind.values)
    text = Text()


@form_for("resolve")
class ResolveForm(ActionForm):
    remark = Id()
    text = Text(required=False)
