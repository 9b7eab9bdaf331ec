from campaign.actions.careers.hiring import MOST_APPLICANTS
from campaign.forms.base import ActionForm, ChangesForm, form_for
from campaign.forms.careers.advancement import CreatureForm
from campaign.forms.fields import Flag, Id, Line, Number
from campaign.forms.things.handling import Value
from rules.careers.retainers import USUAL_SHARE

MOST_SHARE = 300


form_for("clear_applicants")(ActionForm)
form_for("ask_to_stay", "dismiss_retainer", "pay_retainer")(CreatureForm)


@form_for("roll_applicants")
class ApplicantsForm(ActionForm):
    count = Number(1, MOST_APPLICANTS, blank=3, label="How many")
    calling = Line(40, required=False)
    level = Number(1, 16, blank=1, label="Level")


@form_for("make_offer")
class OfferForm(ActionForm):
    applicant = Id()
    employer = Id()
    wage = Value(label="Wage")
    share = Number(0, MOST_SHARE, blank=USUAL_SHARE, label="Share")
    repute = Number(-4, 4, blank=0, label="Repute")
    agreed = Flag()


@form_for("change_terms")
class TermsForm(ChangesForm):
    creature = Id()
    wage = Value(label="Wage a day")
    share = Number(0, MOST_SHARE, label="Share, in %")


@form_for("set_employer")
class EmployerForm(CreatureForm):
    employer = Id()


@form_for("adjust_loyalty")
class LoyaltyForm(CreatureForm):
    by = Number(-10, 10)


@form_for("try_loyalty")
class PerilForm(ActionForm):
    creature = Id(required=False)
