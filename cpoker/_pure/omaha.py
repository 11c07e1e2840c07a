"""Omaha: exactly two hole cards with exactly three of the board."""

from itertools import combinations

from cpoker._pure.high import Scorer, high_scorer
from cpoker._pure.lows import CEILING, low_ranks
from cpoker._pure.sets import Hand, members


def omaha_scorer(*, suits_matter: bool = True) -> Scorer:
    score_five = high_scorer(suits_matter=suits_matter)

    def score(hole: Hand, board: Hand) -> int:
        twos = [a | b for a, b in combinations(members(hole), 2)]
        threes = [a | b | c for a, b, c in combinations(members(board), 3)]
        return max([score_five(two, three) for two in twos for three in threes])

    return score


def score_omaha_low(hole: Hand, board: Hand) -> int:
    """Eight or better; or 0."""
    threes = [a | b | c for a, b, c in combinations(low_ranks(board), 3)]
    twos = [a | b for a, b in combinations(low_ranks(hole), 2)]
    return max([CEILING - (two | three) for two in twos for three in threes if not two & three], default=0)
