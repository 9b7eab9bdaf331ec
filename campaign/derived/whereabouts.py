"""Where a party is, in words that its players may read."""

from campaign.engine.table import Table


def whereabouts(table: Table) -> str:
    if table.delve:
        return table.delve.level.place.name
    return "The wilderness" if table.journey else ""
