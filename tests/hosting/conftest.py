import os
from uuid import uuid4

import psycopg
import pytest

from bench.server import Server


@pytest.fixture
def server(tmp_path):
    """Not yet started. It has a database of its own, on PostgreSQL when the tests are."""
    environment = {}
    if url := os.environ.get("DATABASE_URL"):
        name = f"server_{uuid4().hex}"
        with psycopg.connect(url, autocommit=True) as cluster:
            cluster.execute(f"CREATE DATABASE {name}")
        environment["DATABASE_URL"] = f"{url.rpartition('/')[0]}/{name}"
    made = Server(tmp_path / "data", **environment)
    yield made
    if hasattr(made, "process"):
        made.stop()
        assert "Traceback" not in made.output.read_text()
