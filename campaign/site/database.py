"""Makes the database ready for a command, or says in one line why it cannot be."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from campaign.site import backups


def check_not_empty() -> None:
    """The wrong data folder would otherwise give a backup of nothing, and no warning."""
    with faults_explained():
        if not connection.introspection.table_names():
            name = connection.settings_dict["NAME"]
            raise CommandError(f"The database {name} is empty. Set TURNKEEPER_DATA or DATABASE_URL as for the server.")


def bring_up_to_date() -> None:
    with faults_explained():
        executor = MigrationExecutor(connection)
        applied, known = executor.loader.applied_migrations, executor.loader.disk_migrations
        if any(app == "campaign" and (app, name) not in known for app, name in applied):
            raise CommandError("This database is from a newer Turnkeeper. Upgrade, or restore a backup from before.")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if applied and connection.vendor == "sqlite":
                backups.take_and_prune("before-upgrade")
            call_command("migrate", verbosity=0)


@contextmanager
def faults_explained() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        name = connection.settings_dict["NAME"]
        raise CommandError(f"Cannot use the database {name}: {' '.join(str(error).split())}") from error
    except backups.BackupError as error:
        raise CommandError(f"{error} The database was not upgraded.") from error
