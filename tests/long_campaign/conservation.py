"""Money and things come and go only by the ways listed here. Every other action at most moves them."""

from collections import Counter

from rules.money import COINS

MONEY = "money"

# Whatever the referee or the dice put into the world, and what newcomers bring with them.
SOURCES = {
    *("give_item", "give_coins", "roll_treasure", "take_spoils", "uncover_treasure"),
    *("roll_character", "finish_draft", "copy_character", "import_characters", "make_offer"),
}
# Things that are used up.
SINKS = {"spend_item", "kindle", "use_item", "spike_door", "use_magic_item", "attack", "roll_for", "drop_bait"}
# Money paid to someone outside the game's books, the tax on an inheritance included.
PAYMENTS = {"pay_debt", "pay_retainer", "dismiss_retainer", "raise_plan", "inherit"}
# Money for goods, and goods for money.
PURCHASES = {"buy_things", "buy_supplies", "write_in_item"}
SALES = {"sell_item", "part_with_animal", "settle"}
# The referee's word, and what a project costs, refunds or comes to.
RULINGS = {"edit_item", "rule_project", "agree_to_all", "settle_project", "describe_project", "roll_project"}
# Passing time eats and burns these, pays wages and keep, and brings in taxes and forage.
WITH_TIME = {MONEY, "torch", "oil", "iron-ration", "standard-ration"}


def census(rows):
    """All the money in copper, coffers included, and a count of everything else by kind."""
    found = Counter({MONEY: sum(line.cp for line in rows["LedgerLine"].values())})
    for item in rows["Item"].values():
        found[MONEY if item.kind in COINS else item.kind] += COINS.get(item.kind, 1) * item.quantity
    return found


def gains(before, after):
    if all(before[model] is after[model] for model in ("Item", "LedgerLine")):
        return {}
    found = census(after)
    found.subtract(census(before))
    return {kind: count for kind, count in found.items() if count}


def check(move, gained, *, time_passed):
    unexplained = {
        kind: count
        for kind, count in gained.items()
        if not (_is_allowed(move, kind, count) or (time_passed and kind in WITH_TIME))
    }
    assert not unexplained, f"Not conserved: {unexplained}"


def _is_allowed(move, kind, count):
    action, is_money = move.action, kind == MONEY
    if action == "pay_coins":
        return is_money and count < 0 and not any(move.fields.get("payee", ()))
    if action == "use_coffers":
        return is_money and move.fields["way"] == ["received" if count > 0 else "spent"]
    if count > 0:
        return action in SOURCES | RULINGS | (SALES if is_money else PURCHASES)
    return action in SINKS | RULINGS | (PAYMENTS | PURCHASES if is_money else SALES)
