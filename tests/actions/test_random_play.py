"""Anyone does anything, in any order. TURNKEEPER_RANDOM_PLAY=5000 plays that many actions a game."""

import os
import random

from campaign.engine.registry import ACTIONS, Who
from campaign.models import Creature, JournalEntry, Party
from rules.conditions import CONDITIONS
from rules.equipment import EQUIPMENT
from rules.monsters import bestiary
from rules.situation import Fact
from rules.skills import SKILLS
from tests.actions.play import edits

LENGTH = int(os.environ.get("TURNKEEPER_RANDOM_PLAY", "120"))
FAVOURED = {"attack": 8, "next_step": 8, "next_turn": 4, "undo": 4, "respond": 3, "enter_dungeon": 2, "form_party": 0.2}
ROLLS = ["ability:strength", "save:spells", "chance:2-in-6", "turning", "attack:0", "attack:sword.melee"]
ROLLS += [f"skill:{key}" for key in SKILLS]


def fields_for(action, table, chance):
    """A plausible value for every field that any form has. Each form reads its own."""

    def one(options):
        options = list(options)
        return chance.choice(options) if options else ""

    def maybe(value):
        return one([value, ""])

    attacker = one(table.creatures)
    rivals = [each for each in table.creatures if attacker and each.side_id != attacker.side_id]
    everyone = Creature.objects.filter(campaign=table.campaign, party__isnull=False)
    state = JournalEntry.State.UNDONE if action == "redo" else JournalEntry.State.DONE
    flags = "secret present watching at_once party_aware foes_aware reaction skipping_side overruling magical"
    fields = {flag: maybe("on") for flag in flags.split()} | {
        "creature": one(everyone if action == "move_here" else table.creatures),
        "attacker": attacker,
        "target": one(rivals),
        "rival": maybe(one(table.members)),
        "speaker": maybe(one(table.members)),
        "side": one(table.sides),
        "effect": one(table.effects),
        "item": one(table.items),
        "remark": one(table.remarks),
        "call": one(table.calls),
        "calls": [call.id for call in table.calls[:2]],
        "seat": maybe(one(table.campaign.seats.all())),
        "entry": one(JournalEntry.objects.filter(campaign=table.campaign, state=state).order_by("-sequence")[:3]),
        "name": one([*CONDITIONS, "Old Tom"]),
        "text": "Some words.",
        "kind": one(EQUIPMENT if action == "give_item" else ["question", "declaration"]),
        "roll": one(ROLLS),
        "facts": [maybe(one(Fact).value)],
        "dice": "2d6",
        "ability": "dexterity",
        "amount": one(["1", "1d6", "20", "+5", "=0", "=9"]),
        "source": one(["torch", "lantern"]),
        "timer": "Sand 2 turns",
        "rounds": one(["2 rounds", "1 turn", "7 turns", "2 days"]),
        "manner": one(["sleep", "rest", "busy"]),
        "activity": one(["", "move", "rest", "secret-doors"]),
        "level": one([1, 2, 5, 9]),
        "monsters": f"{one([1, 2, 4])} {one(bestiary().values()).name}",
        "response": one(["fight", "fight", "fight", "run", "talk", "wait"]),
        "intent": one(["", "spell", "withdraw", "retreat"]),
        "state": one(["standing", "fled", "surrendered"]),
        "step": one(["morale", "movement", "missiles", "spells", "melee"]),
        "feet": one([0, 5, 40, 500]),
        "place": one([1, 2, 9]),
        "abreast": one([1, 2, 3]),
    }
    own = {
        "meet_improvised": [{"number": "1d3", "ac": 5, "hit_dice": "1/2", "damage": "1/d4", "morale": 2, "speed": 0}],
        "edit_creature": [edits(ac=("", 2)), edits(level=(1, 15)), edits(morale=("", 12)), edits(wisdom=(10, 25))],
        "edit_dungeon": [edits(level=(1, 4)), edits(lit=("False", "on")), edits(wandering_chance=("", 3))],
        "adjust_side": [edits(initiative=("", 3)), edits(initiative=(3, "")), edits(surprised=("False", "on"))],
        "change_settings": [edits(encumbrance=("", one(["basic", "off", "detailed"]))), edits(factor_step=(3, 2))],
    }
    return fields | one(own.get(action, [{}]))


def clocks(game):
    return dict(Party.objects.filter(campaign=game.campaign_id).values_list("id", "clock"))


def test_random_play_never_crashes_or_turns_the_clock_back(game, brann, wren, system):
    chance = random.Random(f"{system} {LENGTH}")
    game.arrange(game.campaign, wandering_chance=1)
    game.character("Maelis", game.player, calling="elf:fighter", kit={"long-bow": 1, "lantern": 1, "oil": 9})
    done = 0
    for _ in range(LENGTH):
        every_party = list(Party.objects.filter(campaign=game.campaign_id))
        party = chance.choice([every_party[0], chance.choice(every_party)])
        table, person = game.table(party), chance.choice([game.referee] * 4 + [game.player, game.second_player])
        offered = [
            name
            for name, action in sorted(ACTIONS.items())
            if table.mode_for(person.seat) in action.modes and (person.seat.is_referee or action.who is not Who.REFEREE)
        ]
        [action] = chance.choices(offered, [FAVOURED.get(name, 1) for name in offered])
        before = clocks(game)
        response = person.send(action, party=party, **fields_for(action, table, chance))
        if response.status_code != 200:
            assert response.headers.get("X-Refusal"), action
            assert clocks(game) == before, action
            continue
        done += 1
        if action not in ("undo", "redo"):
            assert all(clocks(game)[each] >= then for each, then in before.items()), action
        (game.player if person is game.referee else game.referee).reads()
    assert done > LENGTH // 3
