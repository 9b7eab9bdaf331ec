"""A character in the making, and what the step at hand offers."""

from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from campaign.derived.characters.creation import Step, next_step, open_steps, steps
from campaign.models import Campaign
from campaign.models.characters.creation import Draft
from campaign.screens.things import shop
from rules.careers import advancement
from rules.characters import classes, creation, kits, trading
from rules.characters.classes import Calling, Hero
from rules.characters.creation import FirstHitPoints, ScoreMethod, Scores
from rules.errors import RuleError
from rules.lookups import ability_modifier
from rules.magic import spells
from rules.names import Ability
from rules.things import money, shopping
from rules.wording import counted, listed, signed


@dataclass(frozen=True)
class Stage:
    """`answer` is what a step that is done came to."""

    key: str
    label: str
    answer: str
    done: bool
    may_change: bool


@dataclass(frozen=True)
class Figure:
    ability: Ability
    score: int
    modifier: int
    change: int
    prime: bool


@dataclass(frozen=True)
class Making:
    step: str
    label: str
    number: int
    stages: tuple[Stage, ...]
    is_revisit: bool
    figures: tuple[Figure, ...]
    method: str
    may_arrange: bool
    set_aside: int


@dataclass(frozen=True)
class Prospect:
    calling: Calling
    facts: str
    xp_bonus: int
    lack: str


@dataclass(frozen=True)
class Deal:
    """Each offer is a number of points bought, with what they cost."""

    trade: trading.Trade
    offers: tuple[tuple[int, int], ...]
    chosen: int


@dataclass(frozen=True)
class Trading:
    deals: tuple[Deal, ...]
    xp_bonus: int
    fault: str


@dataclass(frozen=True)
class Pick:
    key: str
    name: str
    text: str
    chosen: bool


@dataclass(frozen=True)
class Picking:
    title: str
    most: int
    picks: tuple[Pick, ...]


@dataclass(frozen=True)
class Unfinished:
    seat: UUID
    player: str
    step: str
    set_aside: int


def making(campaign: Campaign, draft: Draft, revisit: str, points: Mapping[str, int] | None = None) -> Making:
    """`revisit` is the key of an earlier step to show, and `points` a trade that is being weighed."""
    needed, open_now = steps(draft), open_steps(draft)
    step = next((each for each in open_now if each.key == revisit), open_now[-1])
    method = ScoreMethod(campaign.score_method)
    return Making(
        step=step.key,
        label=step.capitalize(),
        number=list(needed).index(step) + 1,
        stages=tuple(
            Stage(each.key, each.capitalize(), _answer(draft, each) if done else "", done, each in open_now)
            for each, done in needed.items()
        ),
        is_revisit=step is not open_now[-1],
        figures=_figures(draft, points) if draft.scores else (),
        method=method.label,
        may_arrange=method is ScoreMethod.ARRANGED,
        set_aside=draft.set_aside,
    )


def _figures(draft: Draft, points: Mapping[str, int] | None) -> tuple[Figure, ...]:
    primes = draft.hero.calling.advancement.prime if draft.calling else ()
    return tuple(
        Figure(ability, score, ability_modifier(score), score - draft.rolled[ability], ability in primes)
        for ability, score in _after(draft, points).items()
    )


def _after(draft: Draft, points: Mapping[str, int] | None) -> Scores:
    try:
        return trading.traded(draft.rolled, draft.bought if points is None else trading.by_key(points))
    except RuleError:
        return draft.rolled


def _answer(draft: Draft, step: Step) -> str:
    match step:
        case Step.CLASS:
            return draft.hero.calling.label + (f", level {draft.level}" if draft.level > 1 else "")
        case Step.TRADE:
            return listed([f"{signed(count)} {trade.prime.label}" for trade, count in draft.bought.items()]) or "None"
        case Step.HIT_POINTS:
            return str(advancement.hit_points(draft.hero, draft.hit_die_faces))
        case Step.ALIGNMENT:
            return draft.alignment.capitalize()
        case Step.LANGUAGES:
            return ", ".join((*creation.native_languages(draft.hero.calling), *(draft.languages or ())))
        case Step.SPELLS:
            return listed([spells.SPELLS[key].name for key in draft.spells or ()]) or "Left to the dice"
        case Step.GOLD:
            return f"{draft.gold} gp"
        case Step.SHOP:
            basket = draft.basket or {}
            return f"{counted(len(basket), 'purchase')}, for {money.text(shopping.price(basket))}"
    return ""


def prospects(campaign: Campaign, draft: Draft) -> tuple[Prospect, ...]:
    """Those that the scores allow come first, and of them those that the scores favour."""
    found = [_prospect(each, draft.rolled) for each in classes.callings(open_classes=campaign.open_classes)]
    return tuple(sorted(found, key=lambda each: (bool(each.lack), -each.xp_bonus)))


def _prospect(calling: Calling, scores: Scores) -> Prospect:
    primes = " and ".join(f"{each.short} {scores[each]}" for each in calling.advancement.prime)
    facts = f"Prime: {primes} · d{calling.advancement.hit_die} · level 2 at {advancement.xp_for(calling, 2):,} XP"
    return Prospect(calling, facts, advancement.prime_bonus(calling, scores), creation.shortfall(calling, scores))


def trades(draft: Draft, points: Mapping[str, int] | None) -> Trading:
    calling, bought = draft.hero.calling, draft.bought if points is None else trading.by_key(points)
    deals = tuple(
        Deal(trade, tuple((count, count * trading.PRICE) for count in range(most + 1)), bought.get(trade, 0))
        for trade, most in trading.on_offer(calling, draft.rolled).items()
    )
    try:
        fault = trading.fault(calling, draft.rolled, bought)
    except RuleError as error:
        fault = str(error)
    return Trading(deals, advancement.prime_bonus(calling, _after(draft, points)), fault)


def hit_dice(campaign: Campaign, hero: Hero) -> str:
    """What is about to be rolled."""
    setting = FirstHitPoints(campaign.first_hit_points)
    first, *later = creation.hit_dice(hero, setting)
    rule = {
        FirstHitPoints.ROLLED: f"{first.working}, and at least 1.",
        FirstHitPoints.REROLL_LOW: f"{first.working}. A 1 or 2 is rolled again.",
        FirstHitPoints.MAXIMUM: f"The first hit die counts as its highest face: {first.working}.",
    }[setting]
    return f"{rule} Then {later[0].working}, for each of {counted(len(later), 'more level')}." if later else rule


def languages(draft: Draft) -> Picking:
    hero, chosen = draft.hero, draft.languages or ()
    native = creation.native_languages(hero.calling)
    picks = tuple(Pick(each, each, "", each in chosen) for each in creation.LANGUAGES if each not in native)
    return Picking(listed(native), creation.extra_languages(hero), picks)


def spell_book(draft: Draft) -> tuple[Picking, ...]:
    """The spells on offer at each level that the book has room for."""
    hero, chosen = draft.hero, draft.spells or ()
    return tuple(
        Picking(
            f"Level {level}",
            most,
            tuple(
                Pick(spell.key, spell.name, spell.text, spell.key in chosen)
                for spell in spells.spells_of(spells.SpellList.MAGIC_USER, level)
            ),
        )
        for level, most in enumerate(spells.slots(hero.calling, hero.level), start=1)
    )


def first_shop(campaign: Campaign, draft: Draft, typed: Mapping[str, str]) -> shop.Shop:
    """The basket starts with the class's kit, so that someone in a hurry need only go on."""
    calling, gold = draft.hero.calling, draft.gold or 0
    basket = kits.class_basket(calling, gold) if draft.basket is None else draft.basket
    boxes = typed or {f"buy-{key}": str(bundles) for key, bundles in basket.items()}
    return shop.shop(gold * money.GP, calling, boxes, campaign.encumbrance)


def unfinished(campaign: Campaign) -> tuple[Unfinished, ...]:
    """For referees: each player who has begun a character, or thrown one away."""
    drafts = Draft.objects.filter(campaign=campaign, seat__role="player", seat__removed=False).select_related("seat")
    return tuple(
        Unfinished(draft.seat_id, draft.seat.name, next_step(draft), draft.set_aside)
        for draft in drafts.order_by("seat__created_at")
        if draft.scores or draft.set_aside
    )
