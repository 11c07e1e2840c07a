"""treys' `LookupTable`."""

from typing import ClassVar

from cpoker.compat._lookup import CLASSES, BaseLookupTable
from cpoker.compat.treys.card import Card

__all__ = ["Card", "LookupTable"]


class LookupTable(BaseLookupTable):
    """The rank of every hand of five cards, by the product of its primes. The royal flush is class 0."""

    MAX_ROYAL_FLUSH: ClassVar[int] = 1
    MAX_TO_RANK_CLASS: ClassVar[dict[int, int]] = {rank: number for number, (rank, _) in enumerate(CLASSES)}
    RANK_CLASS_TO_STRING: ClassVar[dict[int, str]] = {number: name for number, (_, name) in enumerate(CLASSES)}
