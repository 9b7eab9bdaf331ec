"""Where a party is, in words that its players may read."""

from campaign.derived.wilderness import charts
from campaign.engine.table import Table


def whereabouts(table: Table) -> str:
    if delve := table.delve:
        room = delve.sight.get("name") if delve.has_looked else ""
        return f"{delve.level.place.name}, {room}" if room else delve.level.place.name
    return charts.location(table) or ("The wilderness" if table.journey else "")
