"""The pure-Python backend: the same interface as `cpoker._core`, written to be read as the rules."""

from cpoker._pure.cards import Card, Cards
from cpoker._pure.compat import (
    DeucesBase,
    OmahaBase,
    TreysBase,
    adopt_evaluate,
    kev_rank,
    shuffled_as_random,
    shuffled_by_bytes,
)
from cpoker._pure.patterns import find_flush, find_straight, same_value_groups
from cpoker._pure.scoring import evaluate, score_rows, winners

NAME = "python"
KERNEL = "none"

__all__ = [
    "KERNEL",
    "NAME",
    "Card",
    "Cards",
    "DeucesBase",
    "OmahaBase",
    "TreysBase",
    "adopt_evaluate",
    "evaluate",
    "find_flush",
    "find_straight",
    "kev_rank",
    "same_value_groups",
    "score_rows",
    "shuffled_as_random",
    "shuffled_by_bytes",
    "winners",
]
