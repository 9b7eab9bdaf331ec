from campaign.actions.domains.building import MOST_OF_A_PART
from campaign.actions.domains.household import MOST_OF_A_KIND
from campaign.forms.base import ActionForm, ChangesForm, form_for
from campaign.forms.fields import Choice, Flag, Id, Line, Number
from campaign.forms.things.handling import Value
from rules.domains.hirelings import HIRELINGS
from rules.domains.holdings import MOST_SETTLERS
from rules.domains.strongholds import PIECES


@form_for("claim_domain")
class ClaimForm(ActionForm):
    creature = Id()
    name = Line(60, label="Its name")
    where = Line(80, label="Where")


@form_for("raise_plan", "call_followers", "give_up_domain")
class DomainForm(ActionForm):
    domain = Id()


@form_for("claim_tract")
class ClaimTractForm(DomainForm):
    where = Line(80)


@form_for("give_up_tract")
class TractForm(DomainForm):
    tract = Id()


@form_for("clear_tract")
class ClearForm(TractForm):
    cleared = Flag()


@form_for("edit_domain")
class EditDomainForm(ChangesForm):
    domain = Id()
    name = Line(60, label="Name")
    settlers = Number(0, MOST_SETTLERS, label="Settlers")
    yearly_tax_cp = Value(label="Tax a settler, a year")
    at_war = Flag(label="At war: mercenaries' wages double")
    in_town = Flag(label="In a town: stone costs 60% less, and wood 80%")
    in_favour = Flag(label="In divine favour: building costs half")


@form_for("pass_domain")
class HeirForm(DomainForm):
    creature = Id()


@form_for("draw_part")
class PartForm(DomainForm):
    part = Choice(PIECES)
    count = Number(1, MOST_OF_A_PART, blank=1, label="How many")
    furnished = Flag()


@form_for("draw_tower")
class TowerForm(DomainForm):
    width = Number(10, 200, label="Width")
    height = Number(10, 400, label="Height")
    half_round = Flag()
    furnished = Flag()


@form_for("draw_own_part")
class OwnPartForm(DomainForm):
    name = Line(60, label="What")
    price = Value(label="Price")


@form_for("remove_part")
class StructureForm(DomainForm):
    structure = Id()


@form_for("hire_company")
class HireForm(DomainForm):
    kind = Choice(HIRELINGS)
    count = Number(1, MOST_OF_A_KIND, blank=1, label="How many")


@form_for("add_company")
class OwnCompanyForm(DomainForm):
    kind = Line(60, label="Who")
    count = Number(1, MOST_OF_A_KIND, blank=1, label="How many")
    wage = Value(label="Wage each")


@form_for("edit_company")
class EditCompanyForm(ChangesForm):
    domain = Id()
    company = Id()
    count = Number(1, MOST_OF_A_KIND, label="How many")
    wage_cp = Value(label="Wage each, in peace")


@form_for("dismiss_company")
class DismissForm(DomainForm):
    company = Id()
    count = Number(1, MOST_OF_A_KIND, label="How many")


@form_for("use_coffers")
class CoffersForm(DomainForm):
    amount = Value(label="Sum")
    way = Choice(["in", "out", "spent", "received"])
    what = Line(80, label="What for", required=False)
