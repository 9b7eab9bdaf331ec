"""The campaign's name and house rules."""

from campaign.actions.changes import Changes, describe
from campaign.engine.act import Act, Kind
from campaign.engine.registry import Who, action

_LABELS = {
    "factor_step": "each advantage or hindrance",
    "players_pick_factors": "players pick advantages",
    "open_classes": "dwarves and halflings in any class",
    "blight": "Blight",
}


@action(Who.REFEREE)
def change_settings(act: Act, *, changes: Changes) -> None:
    describe(changes, _LABELS)
    act.campaign.change(**changes)
    secret = {name: value for name, value in changes.items() if name.startswith("wandering")}
    if open_to_all := {name: value for name, value in changes.items() if name not in secret}:
        act.announce(Kind.RULING, f"The referee sets {describe(open_to_all, _LABELS)}.", to=act.everyone)
    if secret:
        act.log(Kind.RULING, f"The referee sets {describe(secret, _LABELS)}.")
