"""The commands name a full disk in one line. What a page says of it is tested with the engine's failures."""

import errno
import sqlite3
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError

from bench.server import free_port

SERVE = "campaign.management.commands.serve"
NO_SPACE = OSError(errno.ENOSPC, "No space left on device")
FULL = "database or disk is full"


@pytest.mark.parametrize(
    ("step", "error", "said"),
    [("_collect_static_files", NO_SPACE, "No space left"), ("links.first_start_token", OperationalError(FULL), FULL)],
)
def test_starting(step, error, said, monkeypatch, settings, tmp_path):
    settings.DATA = tmp_path
    for skipped in ("database.bring_up_to_date", "_collect_static_files", "uvicorn.run"):
        monkeypatch.setattr(f"{SERVE}.{skipped}", Mock())
    monkeypatch.setattr(f"{SERVE}.{step}", Mock(side_effect=error))
    with pytest.raises(CommandError, match=said):
        call_command("serve", port=free_port())


@pytest.mark.parametrize(("error", "said"), [(NO_SPACE, "No space left"), (sqlite3.OperationalError(FULL), FULL)])
def test_restoring(error, said, monkeypatch):
    monkeypatch.setattr("campaign.site.backups.restore", Mock(side_effect=error))
    with pytest.raises(CommandError, match=said):
        call_command("restore", "night.zip")
