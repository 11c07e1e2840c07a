"""The loaded backend's cards, for the layers above it."""

from cpoker._backend import Cards
from cpoker._errors import PokerError
from cpoker._inputs import CardsLike, read_cards

REREADABLE = (str, list, tuple, Cards)
"""Kinds of cards that can be read twice, as an iterator cannot."""


def as_cards(cards: CardsLike, where: str = "") -> Cards:
    """`Cards(cards)`, with errors that say `where`."""
    if type(cards) is Cards:
        return cards
    if isinstance(cards, REREADABLE):
        try:
            return Cards(cards)
        except (PokerError, TypeError):
            pass
    return Cards(read_cards(cards, where))
