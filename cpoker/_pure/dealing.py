"""What the equity loops share: outcomes, numbered subsets and suit symmetry."""

from collections.abc import Iterator, Sequence
from math import comb

from cpoker._pure.sets import CARD_BITS, Hand, suits_of
from cpoker._spot import PAIRS

Twins = tuple[int, ...]
"""For each suit, the nearest earlier one that it can be swapped with, or -1."""

LOW_SHIFT = 32
"""An outcome is the mask of the high winners, with that of the low winners this many bits up."""


def combo_hand(combo: int) -> Hand:
    high, low = PAIRS[combo]
    return CARD_BITS[high] | CARD_BITS[low]


def best_seats(scores: Sequence[int]) -> int:
    """The mask of the seats with the best score. A score of 0 never wins."""
    best = max(scores)
    if scores.count(best) == 1:
        return 1 << scores.index(best) if best else 0
    return sum([1 << seat for seat, score in enumerate(scores) if score == best != 0])


def outcome_of(halves: Sequence[Sequence[int]]) -> int:
    """From everyone's scores for each half of the pot."""
    return best_seats(halves[0]) | (best_seats(halves[1]) << LOW_SHIFT if len(halves) > 1 else 0)


def subsets(cards: Sequence[Hand], size: int, start: int, stop: int) -> Iterator[Hand]:
    """The hands of `size` of the cards, numbered by their last card first: those from `start` to `stop`."""
    if size == 1:
        yield from cards[max(start, 0) : stop]
    elif size == 0:
        yield 0
    else:
        for last in range(size - 1, len(cards)):
            before = comb(last, size)
            if before < stop and comb(last + 1, size) > start:
                for rest in subsets(cards[:last], size - 1, start - before, stop - before):
                    yield rest | cards[last]


def refine(twins: Twins, cards: Hand) -> Twins | None:
    """The suits that are still alike after `cards`; or None if a swap of suits gives the cards that stand for these."""
    suits = suits_of(cards)
    refined = list(twins)
    for suit, twin in enumerate(twins):
        if twin >= 0 and suits[suit] != suits[twin]:
            if suits[suit] > suits[twin]:
                return None
            refined[suit] = -1
    return tuple(refined)


def count_swaps(twins: Twins) -> int:
    """How many ways the suits can be renamed: a factorial for each chain of twins."""
    depths: list[int] = []
    for twin in twins:
        depths.append(depths[twin] + 1 if twin >= 0 else 1)
    return depths[1] * depths[2] * depths[3]
