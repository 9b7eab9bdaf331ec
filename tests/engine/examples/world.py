from campaign.models.world import Consequence, Rumour
from tests.engine.example import SECRET, after, at_once
from tests.engine.stage import referee
from tests.play import edits

ROWS = {"rumour": lambda game: Rumour.objects.get(), "consequence": lambda game: Consequence.objects.get()}
RUMOUR = referee("add_rumours", text="The ferryman is a spy.", truth="false")
TELL = referee("tell_rumour", rumour="@rumour")
HUSHED = referee("record_consequence", text="The spy has fled.", audience="referee")

EXAMPLES = [
    at_once(RUMOUR, SECRET),
    after([RUMOUR], TELL),
    after([RUMOUR, TELL], referee("edit_rumour", rumour="@rumour", **edits(truth=("false", "true"))), SECRET),
    after([RUMOUR, TELL], referee("remove_rumour", rumour="@rumour")),
    at_once(referee("record_consequence", text="The road is safe.", audience="party")),
    after([HUSHED], referee("edit_consequence", consequence="@consequence", **edits(audience=("referee", "everyone")))),
    after([HUSHED], referee("remove_consequence", consequence="@consequence"), SECRET),
]

SECRETS = {
    "a rumour's truth": (
        (),
        [RUMOUR, TELL, HUSHED],
        [referee("add_rumours", text="The ferryman is a spy. (T)", truth="false"), TELL],
    )
}
