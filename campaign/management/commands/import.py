import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from campaign.engine.refusals import Refusal
from campaign.exchange.archive.reading import MOST_UNPACKED
from campaign.people import links, seats
from campaign.site import database


class Command(BaseCommand):
    help = "Adds a campaign from its file, and prints its id and the path of its referee's seat link as JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that export wrote")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        database.bring_up_to_date()
        try:
            with file.open("rb") as source:
                seat = seats.import_campaign(None, source.read(MOST_UNPACKED + 1))
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        link = reverse("take_seat", args=[links.issue(links.Purpose.SEAT, seat)])
        self.stdout.write(json.dumps({"campaign": str(seat.campaign_id), "referee": link}))
