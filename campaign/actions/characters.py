"""Rolling up a character, and editing anyone's figures."""

from campaign.actions import rest
from campaign.actions.changes import Changes, describe
from campaign.actions.encounters import hold_to_combatant_limit
from campaign.actions.items import new_item
from campaign.actions.parties import end_of_line
from campaign.actions.showing import showing_what_is_plain
from campaign.derived import creatures
from campaign.engine.act import Act, Kind
from campaign.engine.refusals import NotYours, Refusal
from campaign.engine.registry import Who, action
from campaign.models import Character, Creature, Seat
from rules import classes, creation
from rules.given_names import pick_name
from rules.names import Ability
from rules.rolls import pick
from rules.wording import counted

PLAYERS_MAY_EDIT = {"name", "alignment"}
_ON_THE_SHEET = {"alignment", "level", "xp", *Ability}
_LABELS = {"ac": "AC", "max_hp": "full hit points", "xp": "XP"}


@action(Who.ANYONE)
def roll_character(act: Act, *, calling: str, name: str) -> None:
    """With no calling or no name, the dice choose."""
    campaign, table = act.campaign, act.table
    hold_to_combatant_limit(act, 1)
    allowed = {each.key: each for each in classes.callings(open_classes=campaign.open_classes)}
    chosen = allowed.get(calling) if calling else pick(act.server_dice, "Class", list(allowed.values()))
    if chosen is None:
        raise Refusal("This campaign does not allow that mix of species and class.")
    method, first_hit_points = (
        creation.ScoreMethod(campaign.score_method),
        creation.FirstHitPoints(campaign.first_hit_points),
    )
    recruit = creation.roll_recruit(act.dice, chosen, method, first_hit_points)
    background = creation.roll_background(act.server_dice, recruit.hero)
    taken = set(Character.objects.filter(campaign=campaign).values_list("creature__name", flat=True))

    creature = Creature(
        name=name or pick_name(act.server_dice, chosen.species, taken),
        hp=recruit.hit_points,
        max_hp=recruit.hit_points,
        party=table.party,
        position=end_of_line(act),
    )
    table.add(creature)
    sheet = Character(
        creature=creature,
        seat=None if act.seat.is_referee else act.seat,
        species=chosen.species.value,
        character_class=chosen.character_class.value,
        alignment=background.alignment.value,
        hit_die_faces=[recruit.hit_die],
        languages=list(background.languages),
        spell_book=list(background.spells),
        **{ability.value: score for ability, score in recruit.hero.scores.items()},
    )
    table.add(sheet)
    table.add_all([new_item(creature, kind, quantity) for kind, quantity in recruit.kit.items()])
    rest.start_afresh(act, [creature])
    line = (
        f"{creature.name} joins the party: a level 1 {chosen.label.lower()} with {counted(creature.hp, 'hit point')}."
    )
    act.announce(Kind.PARTY, line, rolls=recruit.results, about=[creature])


@action(Who.PARTY)
def edit_creature(act: Act, *, creature: str, changes: Changes) -> None:
    subject = act.creature(creature)
    if not act.seat.is_referee and set(changes) - PLAYERS_MAY_EDIT:
        raise NotYours("You can change your character's name and alignment. The rest is for the referee.")
    editor = "The referee" if act.seat.is_referee else act.seat.name
    line = f"{editor} sets {subject.name}'s {describe(changes, _LABELS)}."
    with showing_what_is_plain(act):
        for name, value in changes.items():
            _set(act, subject, name, value)
    kind = Kind.RULING if act.seat.is_referee else Kind.PARTY
    if subject.is_character and "alignment" in changes:
        # A character's alignment is between their player and the referee.
        player = subject.character.seat_id
        act.announce(kind, line, about=[subject], to=[player] if player else [])
        act.show()
    else:
        act.report(kind, line, openly=subject.is_character, about=[subject])


@action(Who.REFEREE)
def assign_character(act: Act, *, creature: str, seat: str) -> None:
    """With no seat, the referee runs the character."""
    subject = act.find([each for each in act.table.members if each.is_character], creature, "character")
    player = act.find(Seat.objects.filter(campaign=act.campaign, removed=False), seat, "player") if seat else None
    act.show()  # Whoever had the character may be leaving the party.
    subject.character.change(seat=player)
    act.announce(
        Kind.PARTY, f"{subject.name} is played by {player.name if player else 'the referee'}.", about=[subject]
    )


def _set(act: Act, subject: Creature, name: str, value: int | str | None) -> None:
    if name == "ac":
        subject.ac_ruling = 0
        natural = creatures.armour_class(act.table, subject)
        if natural is None:
            raise Refusal(f"{subject.name} has no AC, since it cannot be missed.")
        subject.change(ac_ruling=0 if value is None else natural - int(value))
    elif name == "speed":
        subject.change(speed_ruling=value)
    elif name == "max_hp":
        subject.change(max_hp=value, hp=min(subject.hp, int(value or 1)))
    elif name == "name":
        subject.change(name=value)
    elif name == "morale" and subject.stat_block:
        subject.stat_block.change(morale=value)
    elif name in _ON_THE_SHEET and subject.is_character:
        top = subject.character.hero.calling.top_level
        if name == "level" and int(value or 1) > top:
            raise Refusal(f"The tables for {subject.name}'s class end at level {top}.")
        subject.character.change(**{name: value})
    else:
        raise Refusal(f"{subject.name} has no {name}.")
