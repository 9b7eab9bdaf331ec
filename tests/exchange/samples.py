"""The sample files, which are invented, and shaped like what referees really have."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent / "files"


def sample(name):
    return (FOLDER / name).read_text(encoding="utf-8")


BLOCKS = [json.loads(line) for line in sample("statblocks.jsonl").splitlines()]
