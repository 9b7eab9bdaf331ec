"""A backup is a zip of the whole database, as of one instant, and the secret key."""

import logging
import os
import shutil
import sqlite3
import subprocess
import tempfile
import threading
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection

KEPT = {"daily": 7, "before-upgrade": 3, "before-restore": 3}
CHECK_EVERY_SECONDS = 3600
LONGEST_RESTORE_SECONDS = 3600
_KEY = "secret-key"
_LOCK = "serving.lock"
_DUMPS = {"sqlite": "turnkeeper.sqlite3", "postgresql": "turnkeeper.pgdump"}

logger = logging.getLogger(__name__)


class BackupError(Exception):
    """Its message is one line for whoever runs the server."""


def usual_file(reason: str) -> Path:
    return Path(settings.DATA, "backups", f"{reason}-{datetime.now(UTC):%Y%m%d-%H%M%S}.zip")


def take(file: Path) -> None:
    """The file appears only once it is whole."""
    try:
        file.parent.mkdir(mode=0o700, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            dump, draft = Path(folder, _DUMPS[connection.vendor]), Path(folder, "draft.zip")
            if connection.vendor == "sqlite":
                _copy_sqlite(connection.settings_dict["NAME"], dump)
            else:
                _run_postgres_tool("pg_dump", "--format=custom", f"--file={dump}")
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.write(dump, dump.name)
                archive.writestr(_KEY, settings.SECRET_KEY)
            draft.chmod(0o600)
            draft.replace(file)
    except (OSError, sqlite3.Error) as error:
        raise BackupError(f"Cannot write the backup {file}: {getattr(error, 'strerror', None) or error}.") from error


def take_and_prune(reason: str) -> Path:
    file = usual_file(reason)
    take(file)
    for old in sorted(file.parent.glob(f"{reason}-*.zip"))[: -KEPT[reason]]:
        old.unlink(missing_ok=True)
    return file


def restore(file: Path) -> Path | None:
    """Replaces everything. Returns a backup of what was there, if it could be read."""
    with _no_server_running(), tempfile.TemporaryDirectory(dir=settings.DATA) as folder:
        dump, key = _unpack(file, Path(folder))
        if connection.vendor == "sqlite":
            kept = _restore_sqlite(dump)
        else:
            kept = take_and_prune("before-restore")
            _restore_postgres(dump)
        # Written in place, so that it still belongs to the server's user after a restore by root.
        (settings.DATA / _KEY).write_bytes(key.read_bytes())
    return kept


@contextmanager
def no_restoring() -> Iterator[None]:
    """A server holds this while it runs. SQLite's locks work on every system, and end with their process."""
    with closing(sqlite3.connect(settings.DATA / _LOCK, timeout=LONGEST_RESTORE_SECONDS)) as lock:
        lock.executescript("BEGIN; SELECT * FROM sqlite_master")
        yield


@contextmanager
def _no_server_running() -> Iterator[None]:
    with closing(sqlite3.connect(settings.DATA / _LOCK, timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY":
                raise BackupError(f"Cannot write in {settings.DATA}: {error}. Nothing was changed.") from error
            raise BackupError("The server is running. Stop it first. Nothing was changed.") from error
        yield


def keep_taking_daily() -> None:
    """A laptop is seldom on at a set hour, so this takes one whenever today has none."""

    def watch() -> None:
        while True:
            try:
                take_todays()
            except BackupError as error:
                logger.error("%s", error)
            time.sleep(CHECK_EVERY_SECONDS)

    threading.Thread(target=watch, name="backups", daemon=True).start()


def take_todays() -> None:
    file = usual_file("daily")
    if not any(file.parent.glob(f"{file.stem.rpartition('-')[0]}-*.zip")):
        logger.info("Took today's backup: %s", take_and_prune("daily"))


def _unpack(file: Path, folder: Path) -> tuple[Path, Path]:
    try:
        with zipfile.ZipFile(file) as archive:
            for vendor, name in _DUMPS.items():
                if vendor != connection.vendor and name in archive.namelist():
                    raise BackupError(f"{file} is a backup of {vendor}. To change database, export each campaign.")
            return Path(archive.extract(_DUMPS[connection.vendor], folder)), Path(archive.extract(_KEY, folder))
    except OSError as error:
        raise BackupError(f"Cannot read {file}: {error.strerror}.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError) as error:
        raise BackupError(f"{file} is damaged, or is not a Turnkeeper backup. Nothing was changed.") from error


def _restore_sqlite(dump: Path) -> Path | None:
    database = Path(connection.settings_dict["NAME"])
    if not _is_sound(dump):
        raise BackupError("The database in that backup is damaged. Nothing was changed.")
    kept = None
    if database.exists() and _is_sound(database):
        kept = take_and_prune("before-restore")
    elif database.exists():
        # SQLite cannot write over a broken database, and someone may yet want to pick through it.
        for part in database.parent.glob(f"{database.name}*"):
            part.replace(part.with_name(f"damaged-{part.name}"))
    _copy_sqlite(dump, database)
    return kept


def _is_sound(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(database)) as opened:
            return bool(opened.execute("PRAGMA quick_check").fetchone() == ("ok",))
    except sqlite3.DatabaseError:
        return False


def _copy_sqlite(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source, timeout=20)) as old, closing(sqlite3.connect(target, timeout=20)) as new:
        old.backup(new)


def _restore_postgres(dump: Path) -> None:
    """Tables that a later release added must go too, so all are dropped in the restore's own transaction."""
    script = dump.with_suffix(".sql")
    _run_postgres_tool("pg_restore", "--no-owner", "--no-privileges", f"--file={script}", str(dump), connect=False)
    tables = ", ".join(map(connection.ops.quote_name, connection.introspection.table_names()))
    connection.close()
    dropping = [f"--command=DROP TABLE {tables} CASCADE"] if tables else []
    _run_postgres_tool("psql", "--single-transaction", "--set=ON_ERROR_STOP=1", *dropping, f"--file={script}")


def _run_postgres_tool(name: str, *arguments: str, connect: bool = True) -> None:
    if (tool := shutil.which(name)) is None:
        raise BackupError(f"This needs PostgreSQL's {name}, which is not on the PATH.")
    known = connection.settings_dict
    names = {"PGHOST": "HOST", "PGPORT": "PORT", "PGUSER": "USER", "PGPASSWORD": "PASSWORD", "PGDATABASE": "NAME"}
    where = {variable: str(known[key]) for variable, key in names.items() if connect and known[key]}
    done = subprocess.run([tool, *arguments], env=os.environ | where, capture_output=True, text=True)
    if done.returncode:
        raise BackupError(f"{name} failed: {' '.join(done.stderr.split())}")
