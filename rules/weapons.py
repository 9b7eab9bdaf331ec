"""What weapons shoot, and what matters about the foe that they strike."""

from rules.monsters import Size, StatLine

OIL, HOLY_WATER, TORCH = "oil", "holy-water", "torch"
_ARROWS = ("arrows", "silver-tipped-arrow")
AMMUNITION = {"short-bow": _ARROWS, "long-bow": _ARROWS, "crossbow": ("bolts",), "sling": ("sling-stones",)}
ELEMENTS = {OIL: "fire", TORCH: "fire", HOLY_WATER: "holy"}


def is_large(foe: StatLine) -> bool:
    """Bigger than a human, and so clumsy against a halfling."""
    return foe.size in (Size.LARGE, Size.HUGE, Size.GIGANTIC)


def is_undead(foe: StatLine) -> bool:
    return "undead" in foe.tags


def charges(foe: StatLine) -> bool:
    return "charge" in foe.tags
