from tests.engine.example import ROLLS, at_once
from tests.engine.stage import referee

EXAMPLES = [
    at_once(referee("roll_treasure", kind="S", count=2), ROLLS),
]
