"""What every kind of roll has: defaults, a box for real dice, and perhaps circumstances."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from rules.circumstances import ADVANTAGES, FACTORS, HINDRANCES, Circumstances
from rules.errors import RuleError
from rules.systems import DiceSystem, Options, SystemName, dice_system
from rules.web.roller.fields import Pick, Tick, Written, adjustment
from rules.web.roller.plans import Plan

FACTOR_STEPS = (Options.factor_step, 2)
LONGEST_CIRCUMSTANCE = 60


@dataclass(frozen=True)
class FactorList:
    """Each factor's tick, with the box for its circumstance."""

    title: str
    rows: list[tuple[forms.BoundField, forms.BoundField]]


class RollForm(forms.Form):
    """Always bound: whatever the address leaves out takes its default, so there are odds to show from the start."""

    title: ClassVar[str]
    section: ClassVar[str]
    takes_circumstances: ClassVar[bool] = False
    has_dice: ClassVar[bool] = True

    def __init__(self, query: QueryDict, system_name: SystemName) -> None:
        super().__init__({}, use_required_attribute=False)
        self.system_name = system_name
        self.uses_factors = self.takes_circumstances and dice_system(system_name).uses_factors
        self.fields.update(self.more_fields())
        if self.takes_circumstances and not self.uses_factors:
            self.fields["plain"] = adjustment("Modifier")
        self.own_names = list(self.fields)
        if self.uses_factors:
            self.fields.update(_factor_fields())
        self.fields["faces"] = Written("Real dice", "", str, required=False)
        self.fields["faces"].widget.attrs["aria-describedby"] = "id_faces_helptext id_faces_error"
        self.data = {name: query.get(name, field.initial) for name, field in self.fields.items()}

    def more_fields(self) -> dict[str, forms.Field]:
        """Fields that are made from a table."""
        return {}

    def plan(self, given: dict[str, Any]) -> Plan:
        raise NotImplementedError

    def checked_plan(self) -> Plan | None:
        if not self.is_valid():
            return None
        try:
            return self.plan(self.cleaned_data)
        except RuleError as error:
            self.add_error(None, str(error))
            return None

    @property
    def system(self) -> DiceSystem:
        given = self.cleaned_data
        step, blight = given.get("step", Options.factor_step), given.get("blight", Options.blight)
        return dice_system(self.system_name, Options(int(step), int(blight), given.get("better_saves", False)))

    @property
    def circumstances(self) -> Circumstances:
        given = self.cleaned_data
        factors = tuple((key, given[f"why_{key}"] or "") for key in FACTORS if given.get(key))
        return Circumstances(factors, given.get("plain", 0), given.get("dark", False))

    def boxes(self) -> list[forms.BoundField]:
        return [self[name] for name in self.own_names if not isinstance(self.fields[name], Tick)]

    def ticks(self) -> list[forms.BoundField]:
        return [self[name] for name in self.own_names if isinstance(self.fields[name], Tick)]

    def factor_lists(self) -> list[FactorList]:
        def rows(keys: Iterable[str]) -> list[tuple[forms.BoundField, forms.BoundField]]:
            return [(self[key], self[f"why_{key}"]) for key in keys]

        return [FactorList("Advantages", rows(ADVANTAGES)), FactorList("Hindrances", rows(HINDRANCES))]

    def factors_in_use(self) -> bool:
        return any(self[key].value() for key in FACTORS)

    def problems(self) -> list[str]:
        """All that stands in the way of the odds. A wrong face does not."""
        return [str(message) for name, messages in self.errors.items() if name != "faces" for message in messages]


def _factor_fields() -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {"step": Pick("Each is worth", [(step, f"±{step}") for step in FACTOR_STEPS])}
    for key, factor in FACTORS.items():
        fields[key] = Tick(factor.label, factor.hint)
        why = fields[f"why_{key}"] = Written(factor.label, "", _circumstance, required=False)
        why.widget.attrs |= {"placeholder": "Circumstance (optional)", "aria-label": f"Circumstance for {factor.label}"}
        why.widget.attrs["maxlength"] = LONGEST_CIRCUMSTANCE
    return fields


def _circumstance(text: str) -> str:
    if len(text) > LONGEST_CIRCUMSTANCE:
        raise RuleError(f"A circumstance can have at most {LONGEST_CIRCUMSTANCE} characters.")
    return text
