"""treys' `Card`."""

from collections.abc import Sequence
from typing import ClassVar

from cpoker.compat._card import BaseCard

__all__ = ["Card"]


class Card(BaseCard):
    """Makes, reads and prints cards, which are plain ints."""

    PRETTY_SUITS: ClassVar[dict[int, str]] = {1: "♠", 2: "♥", 4: "♦", 8: "♣"}
    SUIT_COLORS: ClassVar[dict[int, str]] = {2: "red", 4: "blue", 8: "green"}
    _FRAME = "[{}{}]"

    @classmethod
    def ints_to_pretty_str(cls, card_ints: Sequence[int]) -> str:
        """The line that `print_pretty_cards` prints."""
        return cls._pretty_line(card_ints)

    @classmethod
    def _colour(cls, suit: int) -> str | None:
        return cls.SUIT_COLORS.get(suit)
