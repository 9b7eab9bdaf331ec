"""The `turnkeeper` command, and `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line

from campaign.site.data import check_writable, data_folder

USAGE = """\
usage: turnkeeper COMMAND [options]

  serve     Start the server, and print where to go.
  demo      Add the sample campaign, and print the paths of two seat links as JSON.
  read      Print as JSON what importing a file would give, and store nothing.
  export    Write a campaign to one file.
  import    Add a campaign from such a file.
  backup    Write the whole server to one file.
  restore   Put the whole server back from such a file.
  password  Set a new password for an account.

Add --help to a command for its options. TURNKEEPER_DATA names the data folder."""

COMMANDS = ("serve", "demo", "read", "export", "import", "backup", "restore", "password")


def main() -> None:
    command = sys.argv[1] if sys.argv[1:] else "--help"
    if command in ("--help", "-h", "help"):
        print(USAGE)
    elif command in COMMANDS:
        manage()
    else:
        sys.exit(f"turnkeeper: there is no command “{command}”.\n\n{USAGE}")


def manage() -> None:
    """Runs any Django command."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.site.settings")
    try:
        check_writable(data_folder())
    except OSError as error:
        sys.exit(f"Cannot use the data folder {error.filename}: {error.strerror}. Set TURNKEEPER_DATA to another.")
    execute_from_command_line(sys.argv)
