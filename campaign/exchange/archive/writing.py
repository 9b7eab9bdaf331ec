"""Writes a campaign file."""

import gzip
import json
from typing import Any

from django.db import models
from django.utils import timezone

from campaign.engine.snapshot import snapshot
from campaign.exchange.archive import layout
from campaign.models import Campaign
from campaign.models.base import plain


def export(campaign: Campaign) -> bytes:
    with snapshot():
        tables = _tables(campaign)
    heading = {"format": layout.FORMAT, "version": layout.VERSION, "exported_at": timezone.now().isoformat()}
    document = heading | {"sha256": layout.checksum(tables), "tables": tables}
    return gzip.compress(json.dumps(document, separators=(",", ":")).encode(), compresslevel=6, mtime=0)


def _tables(campaign: Campaign) -> layout.Tables:
    """Rows that this server numbers are numbered again from 1, so that gaps tell nothing of other campaigns."""
    tables: layout.Tables = {}
    numbers: dict[Any, dict[int, int]] = {}
    for name, model in layout.exported_models().items():
        fields = layout.fields_of(model)
        rows = [
            {key: plain(each) for key, each in row.items()} for row in layout.rows_of(model, campaign).values(*fields)
        ]
        if isinstance(fields["id"], models.IntegerField):
            numbers[model] = {row["id"]: number for number, row in enumerate(rows, start=1)}
        for key, field in fields.items():
            if renumbered := numbers.get(model if key == "id" else field.related_model):
                for row in rows:
                    row[key] = renumbered[row[key]]
        tables[name] = rows
    return tables
