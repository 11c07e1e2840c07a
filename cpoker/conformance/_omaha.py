"""Counts the categories of all 463,563,500,400 Omaha deals, by scoring one deal of each pattern.

First every hole is set beside every board, by face values alone, in suits that make no flush. Then the deals with a
flush are moved to the category that they really have. Only one suit can have three cards on the board, so call it
spades and count each deal four times. The other suits are then all alike.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, combinations_with_replacement
from math import comb, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cpoker import Category, category_of
from cpoker.conformance._exhaustive import score_rows
from cpoker.conformance._oracle import STRAIGHT_FLUSH, Contest
from cpoker.conformance._published import ROYAL
from cpoker.conformance._scoring import CATEGORIES

DEALS = comb(52, 4) * comb(48, 5)

Ranks = tuple[int, ...]

_SPADES = 3
_CHOOSE = np.array([[comb(count, chosen) for chosen in range(5)] for count in range(5)])


def census(
    backend: Any, contest: Contest, progress: Callable[[float], None], ranks: Sequence[int] = range(13)
) -> Counter[str]:
    """How many deals from a deck of these ranks (0 is the deuce) make each kind of hand."""
    totals = np.zeros(len(Category))  # doubles are exact far beyond the number of deals

    def categories(holes: NDArray[Any], board: Sequence[int]) -> NDArray[Any]:
        scores = score_rows(backend, contest, holes.astype(np.uint8, copy=False), np.array(board, np.uint8))
        return category_of(scores)

    holes = _multisets(ranks, 4, most=4)
    by_values = {}
    for board, possible, ids, board_ids, ways in _without_flushes(ranks, holes):
        by_values[board] = np.zeros(len(holes), np.int8)
        by_values[board][possible] = found = categories(ids, board_ids)
        totals += np.bincount(found, ways, len(totals))
    for done, board, hole_numbers, ids, board_ids, ways in _with_flushes(ranks, holes):
        totals += np.bincount(categories(ids, board_ids), ways, len(totals))
        totals -= np.bincount(by_values[board][hole_numbers], ways, len(totals))
        progress(done)

    counts = Counter({shape: int(totals[category]) for shape, category in CATEGORIES.items()})
    counts[ROYAL] = int(totals[Category.ROYAL_FLUSH])
    counts[STRAIGHT_FLUSH] += counts[ROYAL]
    return counts


def _multisets(ranks: Sequence[int], size: int, most: int) -> list[Ranks]:
    return [some for some in combinations_with_replacement(ranks, size) if all(some.count(n) <= most for n in some)]


def _copies(some: Ranks) -> list[int]:
    """For each card, how many of its rank come before it."""
    return [some[:place].count(rank) for place, rank in enumerate(some)]


def _counts(holes: Sequence[Ranks]) -> NDArray[Any]:
    return np.array([[hole.count(rank) for rank in range(13)] for hole in holes])


def _ways(hole_counts: NDArray[Any], board: Ranks, suits: int) -> NDArray[Any]:
    """In how many ways the board, and each hole beside it, can be given suits."""
    left = suits - _counts([board])[0]
    board_ways = prod(comb(suits, board.count(rank)) for rank in set(board))
    ways: NDArray[Any] = board_ways * _CHOOSE[left, hole_counts].prod(axis=1)
    return ways


def _without_flushes(ranks: Sequence[int], holes: list[Ranks]) -> Iterator[tuple[Any, ...]]:
    """The board takes the suits in turn, so it has no three alike. Each hole card takes the next that its rank has."""
    hole_ranks, hole_counts, copies = np.array(holes), _counts(holes), np.array([_copies(hole) for hole in holes])
    for board in _multisets(ranks, 5, most=4):
        next_suit = np.zeros(13, int)
        for place, rank in enumerate(board):
            next_suit[rank] = place + 1
        ways = _ways(hole_counts, board, 4)
        ids = 4 * hole_ranks + (next_suit[hole_ranks] + copies) % 4
        yield board, ways > 0, ids[ways > 0], [4 * rank + place % 4 for place, rank in enumerate(board)], ways[ways > 0]


def _with_flushes(ranks: Sequence[int], holes: list[Ranks]) -> Iterator[tuple[Any, ...]]:
    """Beside their spades, the board takes suits from clubs up and the hole from hearts down."""
    number_of = {hole: number for number, hole in enumerate(holes)}
    suited = [
        (spades, others)
        for size in (2, 3, 4)
        for spades in combinations(ranks, size)
        for others in _multisets(ranks, 4 - size, most=3)
    ]
    numbers = np.array([number_of[tuple(sorted(spades + others))] for spades, others in suited])
    ids = np.array([_cards(spades, others, (2, 1, 0)) for spades, others in suited], np.uint8)
    masks = np.array([_mask(spades) for spades, _ in suited], np.uint16)
    other_counts = _counts([others for _, others in suited])

    boards = sum(comb(len(ranks), size) * len(_multisets(ranks, 5 - size, most=3)) for size in (3, 4, 5))
    done = 0
    for size in (3, 4, 5):
        for others in _multisets(ranks, 5 - size, most=3):
            ways = 4.0 * _ways(other_counts, others, 3)
            for spades in combinations(ranks, size):
                rows = np.flatnonzero((masks & _mask(spades) == 0) & (ways > 0))
                board, board_ids = tuple(sorted(spades + others)), _cards(spades, others, (0, 1, 2))
                done += 1
                yield done / boards, board, numbers[rows], ids.take(rows, axis=0), board_ids, ways[rows]


def _cards(spades: Ranks, others: Ranks, suits: Sequence[int]) -> list[int]:
    return [4 * rank + _SPADES for rank in spades] + [4 * rank + suits[n] for rank, n in zip(others, _copies(others))]


def _mask(ranks: Ranks) -> int:
    return sum(1 << rank for rank in ranks)
