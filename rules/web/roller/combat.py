"""Saves and attacks, for characters and for monsters."""

from typing import Any

from django import forms

from rules.bestiary import monsters
from rules.bestiary.hit_dice import HitDice
from rules.bestiary.monsters import StatLine
from rules.characters.classes import Calling, Hero, callings
from rules.combat.situation import LISTED, Fact
from rules.dice import Dice, Expression, parse_amount
from rules.errors import RuleError
from rules.names import Ability, CharacterClass, Save, Species
from rules.rolls import roll
from rules.systems import Options, Strike
from rules.tables import house
from rules.things.equipment import EQUIPMENT, UNARMED, UNARMOURED
from rules.web.roller.base import RollForm
from rules.web.roller.checks import USUAL_SCORE
from rules.web.roller.fields import LARGEST_FIGURE, Pick, Tick, Whole, Written
from rules.web.roller.odds import of_amount, of_check
from rules.web.roller.plans import Outcome, Plan, single
from rules.wording import signed

NORMAL_HUMAN = Calling(Species.HUMAN, CharacterClass.NORMAL_HUMAN)
FIGHTER = Calling(Species.HUMAN, CharacterClass.FIGHTER)
CALLINGS = {calling.key: calling for calling in (*callings(open_classes=True), NORMAL_HUMAN)}
WEAPONS = {
    f"{gear.key}.{use}": (gear, use)
    for use in ("melee", "missile")
    for gear in sorted((UNARMED, *EQUIPMENT.values()), key=lambda gear: gear.name)
    if use in gear.qualities
}
# Facts that rule one another out are offered as a list: its label, and its entry for none of them.
ONE_OF = {
    "range": ("Missile range", "Medium"),
    "cover": ("Cover", "None"),
    "magic": ("Magic weapon", "None"),
}


def _group(fact: Fact) -> str:
    return "cover" if fact is Fact.FULL_COVER else LISTED[fact].group


def _hinted(fact: Fact) -> str:
    shown = LISTED[fact].to_hit and fact is not Fact.BLIGHTED and _group(fact) != "magic"
    return f"{fact.label} {signed(LISTED[fact].to_hit)}" if shown else fact.label


def _monster(hit_dice: str) -> StatLine:
    HitDice.parse(hit_dice[:30])  # Keeps the refusal short.
    return monsters.improvise("Monster", ac=UNARMOURED, hit_dice=hit_dice, damage="1", morale=None, speed=0)


class ForCharacter(RollForm):
    takes_circumstances = True

    who = Pick("Character", [(key, calling.label) for key, calling in CALLINGS.items()], FIGHTER.key)
    level = Whole("Level", 1, help_text="Ignored for a normal human.")

    def clean(self) -> None:
        given = self.cleaned_data
        if "who" not in given or "level" not in given:
            return
        levels = house.SAVES[CALLINGS[given["who"]].character_class]
        if given["who"] == NORMAL_HUMAN.key:
            given["level"] = levels.lowest
        try:
            levels.at(given["level"])
        except RuleError as error:
            self.add_error("level", str(error))

    @property
    def hero(self) -> Hero:
        given = self.cleaned_data
        return Hero(CALLINGS[given["who"]], given["level"], {each: given.get(each, USUAL_SCORE) for each in Ability})


class ForMonster(RollForm):
    takes_circumstances = True

    hit_dice = Written("Hit Dice", "1", _monster, help_text="2, 3+1, 1-1, 1/2 or 1hp")


class CharacterSave(ForCharacter):
    title, section = "Save", "saving-throws"

    save = Pick("Against", Save.choices())
    wisdom = Whole("Wisdom", USUAL_SCORE)
    magical = Tick("The danger is magical")

    def more_fields(self) -> dict[str, forms.Field]:
        return {"better_saves": Tick("An elf uses the better class")} if self.uses_factors else {}

    def plan(self, given: dict[str, Any]) -> Plan:
        return single(self.system.save(self.hero, Save(given["save"]), self.circumstances, magical=given["magical"]))


class MonsterSave(ForMonster):
    title, section = "Monster's save", "saving-throws"

    save = Pick("Against", Save.choices())

    def plan(self, given: dict[str, Any]) -> Plan:
        return single(self.system.save(given["hit_dice"], Save(given["save"]), self.circumstances))


class Attack(RollForm):
    section = "attacks"

    def more_fields(self) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {"ac": Whole("Target's AC", UNARMOURED, -LARGEST_FIGURE)}
        for group, (label, nothing) in ONE_OF.items():
            fields[group] = Pick(
                label, [("", nothing), *((fact, _hinted(fact)) for fact in Fact if _group(fact) == group)]
            )
        fields["blight"] = Pick(
            "Blight counts as", [(each, signed(each)) for each in (Options.blight, -Options.blight)]
        )
        fields |= {fact.value: Tick(_hinted(fact)) for fact in Fact if _group(fact) not in ONE_OF}
        return fields | {"dark": Tick("In darkness")}

    def strike(self, attacker: Hero | StatLine, dice: Expression, *, missile: bool) -> Plan:
        given = self.cleaned_data
        facts = frozenset(fact for fact in Fact if given.get(fact) or given.get(_group(fact)) == fact)
        if Fact.BACKSTAB in facts and not (isinstance(attacker, Hero) and attacker.is_a(CharacterClass.THIEF)):
            raise RuleError("Only a thief can backstab.")
        strike = Strike(attacker, missile, facts, self.circumstances)
        to_hit, damage = self.system.attack(strike, given["ac"]), self.system.damage(strike, dice)

        def make(source: Dice) -> Outcome:
            first = roll(source, to_hit)
            if not first.success:
                return Outcome("Miss", [first])
            harm = roll(source, damage)
            return Outcome(f"Hit for {harm.total:,} damage", [first, harm])

        return Plan([of_check(to_hit), of_amount(damage)], [to_hit, damage], make)


class CharacterAttack(ForCharacter, Attack):
    title = "Attack"

    strength = Whole("Strength", USUAL_SCORE)
    dexterity = Whole("Dexterity", USUAL_SCORE)
    weapon = Pick(
        "Weapon", [(key, f"{gear.name}, {use} {gear.damage}") for key, (gear, use) in WEAPONS.items()], "sword.melee"
    )
    damage = Written("Other damage dice", "", parse_amount, required=False, help_text="In place of the weapon's.")

    def plan(self, given: dict[str, Any]) -> Plan:
        gear, use = WEAPONS[given["weapon"]]
        return self.strike(self.hero, given["damage"] or parse_amount(gear.damage), missile=use == "missile")


class MonsterAttack(ForMonster, Attack):
    title = "Monster's attack"

    damage = Written("Damage", "1d6", parse_amount)
    use = Pick("Kind of attack", [("melee", "Melee"), ("missile", "Missile")])

    def more_fields(self) -> dict[str, forms.Field]:
        return {name: field for name, field in super().more_fields().items() if name != Fact.BACKSTAB}

    def plan(self, given: dict[str, Any]) -> Plan:
        return self.strike(given["hit_dice"], given["damage"], missile=given["use"] == "missile")
