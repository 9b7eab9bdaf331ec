"""Rumours, and the lists in which modules print them."""

import re

from rules.errors import RuleError
from rules.names import Name

LONGEST = 600
MOST_AT_ONCE = 100


class Truth(Name):
    TRUE = "true"
    PARTLY = "partly true"
    FALSE = "false"


_MARKS = {"t": Truth.TRUE, "f": Truth.FALSE, "p": Truth.PARTLY} | {each.value: each for each in Truth}
_MARK = re.compile(rf"[(\[]({'|'.join(_MARKS)})[)\]]", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[0-9]{1,3}(?:[-–][0-9]{1,3})?[.):]|[-*•]) ")


def read_list(text: str, unmarked: Truth) -> list[tuple[str, Truth]]:
    """A rumour a line. A mark such as (T) or (F) is taken out, since players will read what is left."""
    found = []
    for number, line in enumerate(text.splitlines(), start=1):
        mark = _MARK.search(line)
        words = _BULLET.sub("", " ".join(_MARK.sub(" ", line).split())).replace(" .", ".")
        if len(words) > LONGEST:
            raise RuleError(f"Line {number} has {len(words):,} characters, and a rumour can have {LONGEST}.")
        if words:
            found.append((words, _MARKS[mark[1].lower()] if mark else unmarked))
    if not 1 <= len(found) <= MOST_AT_ONCE:
        raise RuleError(f"Give 1 to {MOST_AT_ONCE} rumours, each on a line of its own.")
    return found
