"""Gathers what a spell did to many creatures into one short log entry."""

from collections.abc import Iterable

from campaign.derived import creatures
from campaign.engine.act import Act, Kind
from campaign.models import Creature
from rules.rolls import Result
from rules.wording import listed


class Account:
    """Whatever concerns a creature that players do not know of goes to the secret part."""

    def __init__(self, act: Act) -> None:
        self.act = act
        self.rolls: list[Result] = []
        self.secret_rolls: list[Result] = []
        self.about: list[Creature] = []
        self._fates: dict[tuple[str, str, bool], list[str]] = {}
        self._endings: list[tuple[str, bool]] = []

    def fate(self, creature: Creature, one: str, many: str, *, secret: bool = False) -> None:
        """Those who share a fate share a sentence, so it is worded both for one and for many."""
        names = self._fates.setdefault((one, many, secret or not self._sees(creature)), [])
        if creature.name not in names:
            names.append(creature.name)
        if creature not in self.about and not secret and self._sees(creature):
            self.about.append(creature)

    def then(self, creature: Creature, sentences: str) -> None:
        """Adds what came of a wound, folding plain deaths into one sentence."""
        falls = f" {creature.name} falls."
        if sentences.startswith(falls):
            self.fate(creature, "falls", "fall")
        self.say(sentences.removeprefix(falls).strip(), secret=not self._sees(creature))

    def say(self, sentence: str, *, secret: bool = False) -> None:
        if sentence and (sentence, secret) not in self._endings:
            self._endings.append((sentence, secret))

    def rolled(self, results: Iterable[Result], *, openly: bool) -> None:
        (self.rolls if openly else self.secret_rolls).extend(results)

    def text(self, *, secret: bool = False) -> str:
        """Each sentence has a space before it."""
        fates = sorted(self._fates.items(), key=lambda each: each[0][0] == "falls")
        shared = [(f"{listed(names)} {many if names[1:] else one}.", hidden) for (one, many, hidden), names in fates]
        return "".join(f" {sentence}" for sentence, hidden in [*shared, *self._endings] if hidden == secret)

    def write(self, kind: Kind, opening: str, *, secret: str = "", reveals: bool = False) -> None:
        line, secret = f"{opening}{self.text()}".strip(), f"{secret}{self.text(secret=True)}".strip()
        if line:
            self.act.announce(
                kind,
                line,
                rolls=self.rolls,
                secret=secret,
                secret_rolls=self.secret_rolls,
                about=self.about,
                reveals=reveals,
            )
        else:
            self.act.log(kind, secret, rolls=[*self.rolls, *self.secret_rolls])

    def _sees(self, creature: Creature) -> bool:
        return creatures.is_known(self.act.table, creature)
