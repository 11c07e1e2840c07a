"""What the drop-ins need to be fast: Cactus Kev's card ints, his ranks from 1 to 7462, and shuffles."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement
from types import FunctionType
from typing import Any

from cpoker._kev import KEV_CARDS
from cpoker._pure.games import scorers
from cpoker._pure.high import score_high
from cpoker._pure.sets import CARD_BITS, Hand, hand_of

_BITS = dict(zip(KEV_CARDS, CARD_BITS))
_SEQUENCES = frozenset((list, tuple))


@cache
def _ranks() -> dict[int, int]:
    """The place of each score among those of all hands of five cards, best first."""
    clubs = range(0, 52, 4)
    hands = [hand_of(flush) for flush in combinations(clubs, 5)]
    for values in combinations_with_replacement(clubs, 5):
        if values[0] != values[4]:
            hands.append(hand_of(club + place % 4 for place, club in enumerate(values)))
    scores = sorted((score_high(hand, 0) for hand in hands), reverse=True)
    return {score: rank for rank, score in enumerate(scores, 1)}


def _read(cards: Any) -> Hand:
    """The distinct card ints of a list or tuple, or -1 for anything else."""
    if type(cards) not in _SEQUENCES or len(cards) > 7:
        return -1
    hand = 0
    for card in cards:
        if type(card) is not int or card not in _BITS:
            return -1
        hand |= _BITS[card]
    return hand if hand.bit_count() == len(cards) else -1


def _high(hand: object, board: object) -> int:
    hole, shared = _read(hand), _read(board)
    cards = hole | shared
    if cards < 0 or hole & shared or not 5 <= cards.bit_count() <= 7:
        return 0
    return _ranks()[score_high(cards, 0)]


def _omaha(hand: object, board: object) -> int:
    hole, shared = _read(hand), _read(board)
    if hole | shared < 0 or hole & shared or not (4 <= hole.bit_count() <= 6 and 3 <= shared.bit_count() <= 5):
        return 0
    return _ranks()[scorers("omaha")[0](hole, shared)]


def kev_rank(cards: object) -> int:
    """The rank of five to seven distinct card ints in a list or tuple, or 0 for anything else."""
    return _high(cards, ())


class TreysBase:
    """Answers plain calls of `evaluate` while nothing has been customised, and leaves the rest to a subclass."""

    __slots__ = ("_standard_steps", "_standard_table")
    _standard_steps: bool
    _standard_table: bool
    _evaluate_in_steps: Callable[[Any, Any], int]

    def __new__(cls, *args: object, **kwargs: object) -> "TreysBase":
        self = super().__new__(cls)
        object.__setattr__(self, "_standard_table", False)
        object.__setattr__(self, "_standard_steps", False)
        return self

    def evaluate(self, hand: Iterable[int], board: Iterable[int]) -> int:
        """The rank of the best five of five to seven cards, from 1 for a royal flush to 7462."""
        return (self._standard_table and self._standard_steps and _high(hand, board)) or self._evaluate_in_steps(
            hand, board
        )


class DeucesBase(TreysBase):
    """The same, with deuces' name for the first argument."""

    __slots__ = ()

    def evaluate(self, cards: Iterable[int], board: Iterable[int]) -> int:
        """The rank of the best five of five to seven cards, from 1 for a royal flush to 7462."""
        return TreysBase.evaluate(self, cards, board)


class OmahaBase(TreysBase):
    """The same for Omaha, which takes none of the steps that a subclass can replace."""

    __slots__ = ()

    def evaluate(self, hand: Iterable[int], board: Iterable[int]) -> int:
        """The rank of the best two cards of the hand with three of the board, from 1 to 7462."""
        return (self._standard_table and _omaha(hand, board)) or self._evaluate_in_steps(hand, board)


def adopt_evaluate(cls: type[TreysBase]) -> None:
    """Makes the inherited `evaluate` the class's own, so that it pickles under the class's name."""
    inherited = cls.evaluate
    method = FunctionType(inherited.__code__, inherited.__globals__)
    method.__module__, method.__qualname__ = cls.__module__, f"{cls.__qualname__}.evaluate"
    cls.evaluate = method  # type: ignore[method-assign]


def shuffled_as_random(cards: Iterable[int], getrandbits: Callable[[int], int]) -> list[int]:
    """A new list in the order that `random.shuffle` would give, leaving its generator in the same state."""
    deck = list(cards)
    for size in range(len(deck), 1, -1):
        while (pick := getrandbits(size.bit_length())) >= size:
            pass
        deck[size - 1], deck[pick] = deck[pick], deck[size - 1]
    return deck


def shuffled_by_bytes(cards: Iterable[int], noise: bytes) -> list[int]:
    """A new list of up to 52 cards, in the order that 32 random bytes spell.

    The bytes are a fraction. Multiplied by the number of cards left, its whole part picks one and the rest goes on.
    """
    deck = list(cards)
    if len(noise) != 32 or len(deck) > 52:
        raise ValueError("32 bytes shuffle up to 52 cards")
    fraction, below_one = int.from_bytes(noise, "little"), (1 << 256) - 1
    for size in range(len(deck), 1, -1):
        fraction *= size
        pick, fraction = fraction >> 256, fraction & below_one
        deck[size - 1], deck[pick] = deck[pick], deck[size - 1]
    return deck
