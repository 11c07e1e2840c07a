"""deuces' `LookupTable`."""

from typing import ClassVar

from cpoker.compat._lookup import CLASSES, BaseLookupTable
from cpoker.compat.deuces.card import Card

__all__ = ["Card", "LookupTable"]


class LookupTable(BaseLookupTable):
    """The rank of every hand of five cards, by the product of its primes. The royal flush has no class of its own."""

    MAX_TO_RANK_CLASS: ClassVar[dict[int, int]] = {rank: number for number, (rank, _) in enumerate(CLASSES) if number}
    RANK_CLASS_TO_STRING: ClassVar[dict[int, str]] = {
        number: name for number, (_, name) in enumerate(CLASSES) if number
    }
