"""Runs Turnkeeper as `manage.py` does, with the real date put forward by the days in a file of its data folder."""

import os
from datetime import timedelta
from pathlib import Path

from django.utils import timezone

DAYS_AHEAD = "days-ahead"

if __name__ == "__main__":
    days_ahead, true_now = Path(os.environ["TURNKEEPER_DATA"], DAYS_AHEAD), timezone.now
    timezone.now = lambda: true_now() + timedelta(days=int(days_ahead.read_text()))

    from campaign.site.cli import manage

    manage()
