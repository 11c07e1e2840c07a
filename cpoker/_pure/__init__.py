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
from cpoker._pure.deals import Deals
from cpoker._pure.patterns import find_flush, find_straight, same_value_groups
from cpoker._pure.sampler import Sampler
from cpoker._pure.scoring import evaluate, score_rows, winners
from cpoker._pure.sweep import Sweep

NAME = "python"
KERNEL = "none"

__all__ = [
    "KERNEL",
    "NAME",
    "Card",
    "Cards",
    "Deals",
    "DeucesBase",
    "OmahaBase",
    "Sampler",
    "Sweep",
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
