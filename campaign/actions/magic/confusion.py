"""What those under Confusion do, which is rolled afresh for each round of a fight."""

from campaign.actions.magic.retelling import Account
from campaign.derived.checks import save_against
from campaign.derived.combat import fight
from campaign.engine.act import Act, Kind
from campaign.models import Creature
from rules.magic import mechanisms
from rules.magic.mechanisms import Power
from rules.names import Save
from rules.rolls import roll_all

BEWILDERED = "bewildered"


def begin_round(act: Act) -> None:
    if confused := bewildered(act):
        account = Account(act)
        roll_behaviour(account, confused)
        account.write(
            Kind.COMBAT, "Confusion:" if account.text() else "", secret="" if account.text() else "Confusion:"
        )


def bewildered(act: Act) -> list[Creature]:
    table = act.table
    under = {each.creature_id for each in table.effects if each.code == BEWILDERED and not each.is_paused}
    return [each for side in fight.in_play(table) for each in fight.standing(table, side) if each.id in under]


def roll_behaviour(account: Account, confused: list[Creature]) -> None:
    """Players are told only of the party's own, since a foe's save would give away its Hit Dice."""
    act = account.act
    strong = [each for each in confused if mechanisms.can_clear_its_head(each.figures)]
    checks = {each: save_against(act.table, each, Power(save=Save.SPELLS), {}) for each in strong}
    saves = roll_all(act.secret_dice, [check.titled(f"{each.name}: {check.label}") for each, check in checks.items()])
    plans = {each: "may act freely" for each, save in zip(strong, saves, strict=True) if save.success}
    adrift = [each for each in confused if each not in plans]
    whims = roll_all(act.secret_dice, [mechanisms.bewilderment(each.name) for each in adrift])
    plans |= {each: f"will {whim.outcome}" for each, whim in zip(adrift, whims, strict=True)}
    account.rolled([*saves, *whims], openly=False)
    for each, plan in plans.items():
        account.fate(each, f"{plan} this round", f"{plan} this round", secret=not each.party_id)
