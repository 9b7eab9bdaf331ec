"""A module for each subject. `EXAMPLES` has every action, `SECRETS` has stories, and `ROWS` names rows for both."""

from campaign.discovery import import_all
from tests.engine import stage

EXAMPLES, SECRETS = [], {}
for module in import_all(__name__):
    subject = module.__name__.rpartition(".")[2]
    EXAMPLES += [(subject, example) for example in getattr(module, "EXAMPLES", ())]
    SECRETS |= {f"{subject}: {name}": story for name, story in getattr(module, "SECRETS", {}).items()}
    assert not set(getattr(module, "ROWS", {})) & set(stage.ROWS), f"{subject} reuses the name of a row"
    stage.ROWS.update(getattr(module, "ROWS", {}))
