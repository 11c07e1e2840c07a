"""Badugi: the most cards that share no rank and no suit, then the lowest of those."""

from cpoker._pure.sets import ALL_RANKS, Hand, ace_low, members, suits_of


def score_badugi(hole: Hand, board: Hand) -> int:
    choices = {0}
    for suit in suits_of(hole):  # each suit adds one rank, or none
        choices |= {ranks | rank for ranks in choices for rank in members(ace_low(suit))}
    return max(ranks.bit_count() << 13 | ALL_RANKS - ranks for ranks in choices)
