"""What stops a start is explained in one line."""

import socket
import sqlite3
from contextlib import closing


def complaint(done):
    [line] = done.stderr.splitlines()
    assert done.returncode != 0
    return line


def test_a_busy_port(server):
    with socket.create_server(("127.0.0.1", server.port)):
        assert f"Cannot listen on port {server.port}" in complaint(server.manage("serve", "--port", str(server.port)))


def test_a_folder_that_cannot_be_written(server):
    (server.data / "file").touch()
    server.environment["TURNKEEPER_DATA"] = str(server.data / "file" / "folder")
    assert "Cannot use the data folder" in complaint(server.manage("serve"))


def test_an_older_database_is_backed_up_and_upgraded_and_a_newer_one_refused(server):
    assert server.manage("migrate", "sessions").returncode == 0
    assert server.manage("backup").returncode == 0
    assert len(list(server.data.glob("backups/before-upgrade-*.zip"))) == 1
    with closing(sqlite3.connect(server.data / "turnkeeper.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('campaign', '9999_new', '2030-01-01')"
        )
    assert "from a newer Turnkeeper" in complaint(server.manage("serve", "--port", str(server.port)))
