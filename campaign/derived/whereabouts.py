"""Where a party is, in words that its players may read."""

from campaign.derived.wilderness import charts
from campaign.engine.table import Table


def whereabouts(table: Table) -> str:
    if table.delve:
        return table.delve.level.place.name
    return charts.location(table) or ("The wilderness" if table.journey else "")
