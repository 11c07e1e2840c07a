"""Low hands. Each is scored as the high hand that its five cards make, and turned upside down."""

from itertools import combinations

from cpoker._pure.high import high_scorer
from cpoker._pure.sets import (
    FULL_HOUSE,
    MADE,
    PAIR,
    QUADS,
    TRIPS,
    TWO_PAIR,
    Hand,
    Ranks,
    ace_low,
    members,
    ranks_of,
    suits_of,
)

CEILING = (1 << 30) - 1
_ACE_TO_EIGHT = 0b11111111
_SHAPES = {(2, 1, 1, 1): PAIR, (2, 2, 1): TWO_PAIR, (3, 1, 1): TRIPS, (3, 2): FULL_HOUSE, (4, 1): QUADS}

_score_without_wheel = high_scorer(lowest_straight=0b11111)


def score_deuce_to_seven(hole: Hand, board: Hand) -> int:
    """The worst high hand wins, and the ace is only ever high."""
    return CEILING - _score_without_wheel(hole, board)


def score_ace_to_five(hole: Hand, board: Hand) -> int:
    """The ace is low, pairs count against, and straights and flushes do not."""
    distinct = members(ace_low(ranks_of(hole)))
    if len(distinct) >= 5:
        return CEILING - sum(distinct[:5])
    ranks = sorted(rank for suit in suits_of(hole) for rank in members(ace_low(suit)))
    return CEILING - min(map(_paired_shape, set(combinations(ranks, 5))))


def _paired_shape(five: tuple[Ranks, ...]) -> int:
    counts = {rank: five.count(rank) for rank in five}
    shape = tuple(sorted(counts.values(), reverse=True))
    made = sum(rank for rank, count in counts.items() if count == shape[0])
    return _SHAPES[shape] + made * MADE + sum(counts) - made


def low_ranks(hand: Hand) -> list[Ranks]:
    """The ranks that can play in an eight-or-better low, from the ace up."""
    return members(ace_low(ranks_of(hand)) & _ACE_TO_EIGHT)


def score_eight_or_better(hole: Hand, board: Hand) -> int:
    """Five different ranks, none above an eight; or 0."""
    ranks = low_ranks(hole)
    return CEILING - sum(ranks[:5]) if len(ranks) >= 5 else 0
