from uuid import uuid4

from django.db import transaction

from campaign.derived.attacks import arms
from campaign.engine.perform import Order, perform
from campaign.models import LogEntry
from rules.monsters import bestiary


def test_every_monster_can_be_met_and_use_each_of_its_attacks(game, system):
    """It goes straight to the engine, and by the dozen, since drawing a page after every action would take minutes."""
    hero = game.character("Hero", level=9, hp=9999)
    seat, party, lines = game.referee.seat, str(game.party.id), list(bestiary().values())

    def play(action, moment, faces=(), **values):
        game.dice.faces = [str(face) for face in faces]
        return perform(seat, Order(action, party, uuid4().hex, values, moment, overruling=True))

    for start in range(0, len(lines), 12):
        with transaction.atomic():
            dozen = lines[start : start + 12]
            play("meet_monsters", "", wanted=[["1", line.name] for line in dozen], alias="", distance=None, joining="")
            play("respond", game.table().moment_for(seat), response="fight")
            table = game.table()
            for line, monster in zip(dozen, table.foes, strict=True):
                assert (monster.name, monster.is_dead) == (line.name, False)
                assert len(arms(table, monster)) == (line.attacks.count("|") + 1 if "x " in line.attacks else 0), line
                for arm in arms(table, monster):
                    with transaction.atomic():
                        twenties = [20 for blow in arm.blows if not blow.is_power]
                        aim = {"attacker": str(monster.id), "arm": arm.key, "target": str(hero.id)}
                        act = play("attack", table.moment_for(seat), twenties, picks={}, most=None, **aim)
                        text = LogEntry.objects.filter(act=act).exclude(text="").first().text
                        assert text.startswith(f"{line.name} hits Hero" if twenties else line.name), text
                        transaction.set_rollback(True)
            assert game.referee.get().status_code == 200
            transaction.set_rollback(True)
