"""High hands: the best five of up to seven cards."""

from collections.abc import Callable
from functools import partial

from cpoker._pure.sets import (
    ACE,
    ALL_RANKS,
    BEST_FIVE,
    BEST_ONE,
    BEST_THREE,
    BEST_TWO,
    FLUSH,
    FULL_HOUSE,
    MADE,
    PAIR,
    QUADS,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TRIPS,
    TWO_PAIR,
    Hand,
    Ranks,
)

Scorer = Callable[[Hand, Hand], int]
"""Scores hole cards with a board."""

_TWO_SUITS = (1 << 26) - 1


def _straight_tops(lowest_straight: Ranks) -> list[Ranks]:
    """For every set of ranks, the top of its highest straight, or 0."""
    tops = [0] * (ALL_RANKS + 1)
    straights = [(lowest_straight, BEST_ONE[lowest_straight & ~ACE])] + [(0b11111 << n, 0b10000 << n) for n in range(9)]
    for straight, top in straights:  # rising, so a higher straight overwrites a lower
        others = spare = ALL_RANKS ^ straight
        tops[straight] = top
        while spare:  # every subset of the other ranks
            tops[straight | spare] = top
            spare = spare - 1 & others
    return tops


def high_scorer(
    lowest_straight: Ranks = ACE | 0b1111,
    *,
    for_trips: int = TRIPS,
    for_straight: int = STRAIGHT,
    for_flush: int = FLUSH,
    for_full_house: int = FULL_HOUSE,
    suits_matter: bool = True,
) -> Scorer:
    """The rules of high poker, given the lowest straight and the places that games disagree on."""
    straight_top = _straight_tops(lowest_straight)
    straights = [top and for_straight + top for top in straight_top]
    flushes = [
        0 if suit.bit_count() < 5 or not suits_matter else STRAIGHT_FLUSH + top if top else for_flush + BEST_FIVE[suit]
        for suit, top in enumerate(straight_top)
    ]

    def score(hole: Hand, board: Hand) -> int:
        hand = hole + board if board else hole
        lower, upper = hand & _TWO_SUITS, hand >> 26
        clubs, diamonds = lower & ALL_RANKS, lower >> 13
        hearts, spades = upper & ALL_RANKS, upper >> 13

        # Seven cards with a flush or a straight can hold neither four of a kind nor a full house.
        if flush := flushes[clubs] or flushes[diamonds] or flushes[hearts] or flushes[spades]:
            return flush
        minors, majors = clubs | diamonds, hearts | spades
        ranks = minors | majors
        straight = straights[ranks]

        pairs = clubs & diamonds | hearts & spades | minors & majors  # ranks in two suits or more
        if not pairs:
            return straight or BEST_FIVE[ranks]

        trips = clubs & diamonds & majors | hearts & spades & minors  # ranks in three suits or more
        if not trips:
            if pairs == BEST_ONE[pairs]:
                return straight or PAIR + pairs * MADE + BEST_THREE[ranks - pairs]
            pairs = BEST_TWO[pairs]
            return straight or TWO_PAIR + pairs * MADE + BEST_ONE[ranks - pairs]

        if quads := clubs & diamonds & hearts & spades:
            return QUADS + quads * MADE + BEST_ONE[ranks - quads]
        trips = BEST_ONE[trips]
        if pairs != trips:
            return for_full_house + trips * MADE + BEST_ONE[pairs - trips]
        return max(straight, for_trips + trips * MADE + BEST_TWO[ranks - trips])

    return score


_ACE_TO_NINE = ACE | 0b1111 << 4
short_deck_scorer = partial(high_scorer, _ACE_TO_NINE, for_flush=FULL_HOUSE, for_full_house=FLUSH)
short_deck_trips_scorer = partial(short_deck_scorer, for_trips=STRAIGHT, for_straight=TRIPS)

score_high = high_scorer()
