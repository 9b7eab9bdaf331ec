"""Rumours, and the lists in which modules print them."""

import re
from dataclasses import dataclass

from rules.errors import RuleError
from rules.names import Name

LONGEST = 600
MOST_AT_ONCE = 100


class Truth(Name):
    TRUE = "true"
    PARTLY = "partly true"
    FALSE = "false"


@dataclass(frozen=True)
class Pasted:
    text: str
    truth: Truth
    notes: str = ""


_MARKS = {word: each for each in Truth for word in (each.value, each.value[0])}
_MARKS |= dict.fromkeys(("partial", "partially true", "half true"), Truth.PARTLY)
_MARK = re.compile(rf"[(\[]({'|'.join(_MARKS)})(?: ?[:;,–—-]([^)\]]{{0,{LONGEST}}}))?[)\]]", re.IGNORECASE | re.ASCII)
_BULLET = re.compile(r"^(?:[0-9]{1,3}(?:[-–][0-9]{1,3})?[.):]|[-*•]) ")


def read_list(text: str, unmarked: Truth) -> list[Pasted]:
    """A rumour a line. A mark such as (T) or (false: he fled) is taken out, since players will read the rest."""
    found = []
    for number, line in enumerate(text.splitlines(), start=1):
        mark = _MARK.search(line)
        words = _BULLET.sub("", " ".join(_MARK.sub(" ", line).split())).replace(" .", ".")
        if len(words) > LONGEST:
            raise RuleError(f"Line {number} has {len(words):,} characters, and a rumour can have {LONGEST}.")
        if words and mark:
            found.append(Pasted(words, _MARKS[mark[1].casefold()], (mark[2] or "").strip()))
        elif words:
            found.append(Pasted(words, unmarked))
    if not 1 <= len(found) <= MOST_AT_ONCE:
        raise RuleError(f"Give 1 to {MOST_AT_ONCE} rumours, each on a line of its own.")
    return found
