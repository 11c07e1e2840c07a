"""Card and Cards."""

import operator
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import total_ordering
from typing import NoReturn, SupportsIndex, final, overload

from cpoker._inputs import CardLike, CardsLike, read_card, read_pieces
from cpoker._pure.sets import CARD_BITS
from cpoker._text import NAMES


class _Frozen:
    __slots__ = ()

    def __init_subclass__(cls) -> None:
        if _Frozen not in cls.__bases__:
            raise TypeError(f"type 'cpoker.{cls.__bases__[0].__name__}' is not an acceptable base type")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is immutable")

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return getattr(sys.modules["cpoker"], type(self).__name__), (str(self),)


@final
@total_ordering
class Card(_Frozen):
    """One playing card, from text such as "As" or from its id, 0 to 51."""

    __slots__ = ("_bit", "_id")
    _bit: int
    _id: int

    def __new__(cls, card: CardLike) -> "Card":
        return card if type(card) is Card else DECK[read_card(card)]

    @property
    def value(self) -> int:
        """The face value, from 2 to 14 for an ace."""
        return self._id // 4 + 2

    @property
    def suit(self) -> str:
        """One of "c", "d", "h" and "s"."""
        return NAMES[self._id][1]

    def __index__(self) -> int:
        return self._id

    def __str__(self) -> str:
        return NAMES[self._id]

    def __hash__(self) -> int:
        return self._id

    def __lt__(self, other: "Card") -> bool:
        return self._id < other._id if type(other) is Card else NotImplemented


def _only_instance(card_id: int) -> Card:
    """There is one object for each card, so cards are equal when they are identical."""
    card = object.__new__(Card)
    object.__setattr__(card, "_id", card_id)
    object.__setattr__(card, "_bit", CARD_BITS[card_id])
    return card


DECK = tuple(map(_only_instance, range(52)))


@final
@total_ordering
class Cards(_Frozen, Sequence[Card]):
    """An immutable sequence of distinct cards. Each argument is a card, text or an iterable of cards."""

    __slots__ = ("_cards",)
    _cards: tuple[Card, ...]

    def __new__(cls, *cards: CardsLike) -> "Cards":
        if len(cards) == 1 and type(cards[0]) is Cards:
            return cards[0]
        return known_cards([DECK[card] for card in read_pieces(cards)])

    def __len__(self) -> int:
        return len(self._cards)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> "Cards": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "Card | Cards":
        if isinstance(index, slice):
            return known_cards(self._cards[index])
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError("Cards index out of range")
        return self._cards[index]

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __contains__(self, card: object) -> bool:
        return DECK[read_card(card)] in self._cards

    def index(self, card: CardLike, start: int = 0, stop: int = 52) -> int:
        """The place of a card."""
        if Card(card) not in self._cards[start:stop]:
            raise ValueError(f"{Card(card)} is not among the cards")
        return self._cards.index(Card(card))

    def count(self, card: CardLike) -> int:
        """1 if the card is here, or 0."""
        return int(card in self)

    def __add__(self, other: CardsLike) -> "Cards":
        return NotImplemented if isinstance(other, int) else Cards(self, other)

    def __radd__(self, other: CardsLike) -> "Cards":
        return NotImplemented if isinstance(other, int) else Cards(other, self)  # sum() starts from 0, which is an id

    def __str__(self) -> str:
        return " ".join(map(str, self._cards))

    def __hash__(self) -> int:
        return hash(self._cards)

    def __eq__(self, other: object) -> bool:
        return self._cards == other._cards if type(other) is Cards else NotImplemented

    def __lt__(self, other: "Cards") -> bool:
        return self._cards < other._cards if type(other) is Cards else NotImplemented


def known_cards(cards: Iterable[Card]) -> Cards:
    """Cards that are already known to be distinct."""
    made = object.__new__(Cards)
    object.__setattr__(made, "_cards", tuple(cards))
    return made
