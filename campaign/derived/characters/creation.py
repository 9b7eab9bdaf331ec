"""How far a draft has come."""

from enum import StrEnum

from campaign.models.characters.creation import Draft
from rules.characters import creation, trading


class Step(StrEnum):
    SCORES = "scores"
    CLASS = "class"
    TRADE = "trade"
    HIT_POINTS = "hit points"
    ALIGNMENT = "alignment"
    LANGUAGES = "languages"
    SPELLS = "spells"
    GOLD = "gold"
    SHOP = "shop"
    NAME = "name"

    @property
    def key(self) -> str:
        return self.name.lower()


def steps(draft: Draft) -> dict[Step, bool]:
    """Each step that this character needs, and whether it is done."""
    hero = draft.hero if draft.calling else None
    unneeded = {
        Step.TRADE: hero and not trading.on_offer(hero.calling, draft.rolled) and not draft.trades,
        Step.LANGUAGES: hero and not creation.extra_languages(hero),
        Step.SPELLS: hero and not hero.calling.is_arcane,
    }
    done = {
        Step.SCORES: bool(draft.scores),
        Step.CLASS: bool(draft.calling),
        Step.TRADE: draft.trades is not None,
        Step.HIT_POINTS: bool(draft.hit_die_faces),
        Step.ALIGNMENT: bool(draft.alignment),
        Step.LANGUAGES: draft.languages is not None,
        Step.SPELLS: draft.spells is not None,
        Step.GOLD: draft.gold is not None,
        Step.SHOP: draft.basket is not None,
        Step.NAME: False,
    }
    return {step: is_done for step, is_done in done.items() if not unneeded.get(step)}


def next_step(draft: Draft) -> Step:
    return next(step for step, done in steps(draft).items() if not done)


def open_steps(draft: Draft) -> list[Step]:
    """The next step, and earlier choices that can still be changed. Dice stand, and a hit die settles the class."""
    closed = {Step.SCORES, Step.HIT_POINTS, Step.GOLD} | ({Step.CLASS} if draft.hit_die_faces else set())
    needed, current = list(steps(draft)), next_step(draft)
    return [*(step for step in needed[: needed.index(current)] if step not in closed), current]
