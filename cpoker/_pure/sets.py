"""Sets of ranks and of cards, held as the bits of an int.

In a set of ranks, bit 0 is the deuce and bit 12 the ace. `a & b` is the ranks in both and `a | b` those in either;
sets that share nothing can also be added, and a part can be subtracted.
Two sets of the same size compare as poker compares ranks: from the highest down.
"""

from collections.abc import Iterable
from typing import TypeAlias

Ranks: TypeAlias = int
Hand: TypeAlias = int
"""Four sets of ranks side by side: clubs, diamonds, hearts and spades."""

ACE = 1 << 12
ALL_RANKS = (1 << 13) - 1
CARD_BITS = tuple(1 << 13 * (card % 4) + card // 4 for card in range(52))

MADE = 1 << 13
PLACE = 1 << 26
"""A score is `place * PLACE + made ranks * MADE + kickers`, which is the order in which hands are compared."""

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(0, 9 * PLACE, PLACE)


def hand_of(ids: Iterable[int]) -> Hand:
    return sum([CARD_BITS[card] for card in ids])


def suits_of(hand: Hand) -> tuple[Ranks, Ranks, Ranks, Ranks]:
    return hand & ALL_RANKS, hand >> 13 & ALL_RANKS, hand >> 26 & ALL_RANKS, hand >> 39


def ranks_of(hand: Hand) -> Ranks:
    return (hand | hand >> 13 | hand >> 26 | hand >> 39) & ALL_RANKS


def members(bits: int) -> list[int]:
    """Each rank of a set of ranks, or each card of a hand, as a set of its own. Lowest first."""
    found = []
    while bits:
        found.append(bits & -bits)
        bits &= bits - 1
    return found


def ace_low(ranks: Ranks) -> Ranks:
    """The same ranks with the ace as bit 0 and the king as bit 12."""
    return ranks << 1 & ALL_RANKS | ranks >> 12


def _highest_table(count: int) -> list[Ranks]:
    """Adding a higher rank to every set so far pushes out the lowest of those that are already full."""
    table = [0]
    for rank in range(13):
        table += [1 << rank | (kept & kept - 1 if kept.bit_count() == count else kept) for kept in table]
    return table


BEST_ONE, BEST_TWO, BEST_THREE, BEST_FIVE = (_highest_table(count) for count in (1, 2, 3, 5))
"""The highest ranks of any set: `BEST_TWO[ranks]`."""
