"""The danger forecast: of the open encounter, or of a fight with something in the bestiary."""

from campaign.actions.combat.encounters import MAX_COMBATANTS
from campaign.derived.bestiary import catalogue, forecast
from campaign.screens.bestiary.forecast import reading
from campaign.views.parts import Context, Visit, panel
from rules.bestiary.forecast import spread_of
from rules.dice import parse_amount
from rules.rolls import Amount


@panel("forecast", "bestiary/forecast.html")
def danger(visit: Visit) -> Context | None:
    table = visit.table
    if not visit.of:
        outlook = forecast.of_the_encounter(table)
        return {"reading": outlook and reading(outlook)}
    if (line := catalogue.line_at(table.campaign, visit.of)) is None:
        return None
    usual = Amount("Number", parse_amount(line.usual_number(outdoors=table.is_outdoors)), least=1)
    count = min(spread_of(usual).draw(0.5), MAX_COMBATANTS)
    typed = visit.choices("forecast").fields.get("number", "").strip()
    is_a_count = typed.isdecimal() and len(typed) < 4 and 1 <= int(typed) <= MAX_COMBATANTS
    outlook = forecast.against(table, line, int(typed) if is_a_count else count)
    complaint = f"Type a whole number from 1 to {MAX_COMBATANTS}." if typed and not is_a_count else ""
    return {"reading": outlook and reading(outlook), "key": visit.of, "usual": count, "complaint": complaint}
