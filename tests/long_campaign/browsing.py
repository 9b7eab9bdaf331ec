"""Chooses the next page to draw, from the links that have been seen."""

import re
from collections import Counter, defaultdict

from tests.long_campaign import pages

_PARTICULARS = re.compile(r"[0-9a-f-]{36}|(?<!panel)(?<!tab)(?<!tool)(?<!sheet)=[^&]*")


class Browser:
    def __init__(self, game, chance):
        self.game, self.chance = game, chance
        self.links, self.visits = defaultdict(dict), Counter()

    def notice(self, person, url, html):
        """Keeps the latest links to each kind of page, which is an address without its ids."""
        found = defaultdict(list)
        for link in pages.links(html, url.partition("?")[0]):
            if link.startswith(self.game.url):
                found[_kind(link)].append(link)
        self.links[person] |= found

    def somewhere(self, person, party_id):
        """The table, or else a kind of page that has seldom been drawn. A player sometimes tries the referee's."""
        links = self.links[self.game.referee if self.chance.random() < 0.1 else person]
        if not links or self.chance.random() < 0.3:
            return f"{self.game.url}?party={party_id}"
        [kind] = self.chance.choices(list(links), [1 / (1 + self.visits[person, kind]) ** 2 for kind in links])
        self.visits[person, kind] += 1
        return self.chance.choice(links[kind])


def _kind(link):
    """A panel is the same over any page."""
    panel = re.search(r"panel=[\w-]+", link)
    return panel[0] if panel else _PARTICULARS.sub("", link)
