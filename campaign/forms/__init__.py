"""Forms turn what was typed into plain values. Importing a module registers its actions' forms."""

from campaign.forms import characters, combat, exploring, parties, rolls, settings, talk
from campaign.forms.base import FORMS

__all__ = ["FORMS", "characters", "combat", "exploring", "parties", "rolls", "settings", "talk"]
