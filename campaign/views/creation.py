"""The ways to a new character."""

from campaign.screens import creation
from campaign.views.parts import Context, Visit, panel


@panel("recruit", "characters/recruit_panel.html", players=True)
def _recruit(visit: Visit) -> Context:
    return {"recruiting": creation.recruiting(visit.seat)}
