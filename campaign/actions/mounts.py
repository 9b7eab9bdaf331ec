"""Animals, which are creatures of the party that a character keeps."""

from dataclasses import asdict
from itertools import count, islice

from campaign.engine.act import Act
from campaign.engine.refusals import Refusal
from campaign.models import Creature, StatBlock
from rules import monsters
from rules.rolls import Amount, roll_all

MOST_ANIMALS = 100


def add_animals(act: Act, keeper: Creature | None, kind: str, number: int) -> list[Creature]:
    table, line = act.table, monsters.bestiary()[kind]
    if number + sum(not each.is_character for each in table.members) > MOST_ANIMALS:
        raise Refusal(f"A party can have at most {MOST_ANIMALS} animals.")
    taken, plain = {each.name for each in table.members}, line.name.capitalize()
    names = (name for n in count(1) if (name := plain if n == 1 else f"{plain} {n}") not in taken)
    rolled = roll_all(act.server_dice, [Amount("Hit points", line.hit_points, least=1)] * number)
    block = table.add(StatBlock(**asdict(line) | {"saves": list(line.saves), "tags": list(line.tags)}, ac_known=True))
    last = max((each.position for each in table.members), default=0)
    shared = {"stat_block": block, "party": table.party, "keeper": keeper, "own_clock": keeper and keeper.own_clock}
    herd = [
        Creature(name=name, hp=hp.total, max_hp=hp.total, position=last + place, **shared)
        for place, (name, hp) in enumerate(zip(islice(names, number), rolled, strict=True), 1)
    ]
    return list(table.add_all(herd))
