from uuid import uuid4

from django.db import transaction

from campaign.derived.attacks import arms
from campaign.engine.perform import Order, perform
from campaign.models import LogEntry
from rules.monsters import bestiary
from tests.actions.play import BOTH_SYSTEMS, use


def test_every_monster_can_be_met_and_use_each_of_its_attacks(game):
    """It goes straight to the engine, since drawing a page after every action would take minutes."""
    hero = game.character("Hero", hp=9999)
    seat, party = game.referee.seat, str(game.party.id)

    def play(action, moment, faces=(), **values):
        game.dice.faces = [str(face) for face in faces]
        return perform(seat, Order(action, party, uuid4().hex, values, moment, overruling=True))

    for place, line in enumerate(bestiary().values()):
        with transaction.atomic():
            use(game, BOTH_SYSTEMS[place % 2])
            play("meet_monsters", "", wanted=[["1", line.name]], alias="", distance=None, joining="")
            play("respond", game.table().moment_for(seat), response="fight")
            table = game.table()
            [monster], moment = table.foes, table.moment_for(seat)
            assert (monster.name, monster.is_dead) == (line.name, False)
            assert len(arms(table, monster)) == (line.attacks.count("|") + 1 if "x " in line.attacks else 0), line
            for arm in arms(table, monster):
                twenties = [20 for blow in arm.blows if not blow.is_power]
                act = play(
                    "attack",
                    moment,
                    twenties,
                    attacker=str(monster.id),
                    arm=arm.key,
                    target=str(hero.id),
                    picks={},
                    most=None,
                )
                text = LogEntry.objects.filter(act=act).last().text
                assert text.startswith((f"{line.name} hits Hero", f"{line.name} uses its")), text
            transaction.set_rollback(True)
