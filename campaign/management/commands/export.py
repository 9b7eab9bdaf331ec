from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.text import slugify

from campaign.exchange.archive import layout, writing
from campaign.models import Campaign
from campaign.site import database


class Command(BaseCommand):
    help = "Writes a campaign to one file, secrets included, and prints the file's name."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", nargs="?", default="", help="its name or id, if there are several")
        parser.add_argument("file", nargs="?", type=Path, help="where to write (default: its name, in this folder)")

    def handle(self, *args: Any, campaign: str, file: Path | None, **options: Any) -> None:
        database.bring_up_to_date()
        found = _find(campaign)
        file = file or Path((slugify(found.name, allow_unicode=True) or "campaign") + layout.SUFFIX)
        try:
            with file.open("xb") as output:
                output.write(writing.export(found))
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(str(file))


def _find(wanted: str) -> Campaign:
    every = list(Campaign.objects.order_by("name"))
    found = [each for each in every if wanted.casefold() in ("", each.name.casefold(), str(each.id))]
    if len(found) == 1:
        return found[0]
    if not every:
        raise CommandError("This server has no campaigns.")
    trouble = "Say which campaign" if found else f"There is no campaign “{wanted}”"
    raise CommandError("\n".join([f"{trouble}. These are here:", *(f"  {each.id}  {each.name}" for each in every)]))
