"""An equity question as both backends take it: plain, checked data that pickles."""

from __future__ import annotations

from math import comb

from cpoker._typing import NamedTuple

PAIRS = tuple([(high, low) for high in range(52) for low in range(high)])
"""The card ids of each combo."""

NO_TWINS = (-1, -1, -1, -1)


def combo_of(one: int, other: int) -> int:
    high, low = (one, other) if one > other else (other, one)
    return high * (high - 1) // 2 + low


class Player(NamedTuple):
    """Either cards, of which some may be unknown, or a range."""

    known: tuple[int, ...]
    unknown: int
    combos: dict[int, float]
    """The weight of each combo, up to 1, in rising order of combo. All their cards are live."""


class Spot(NamedTuple):
    game: str
    players: tuple[Player, ...]
    board: tuple[int, ...]
    to_come: int
    live: tuple[int, ...]
    """The cards that are not dead, on the board or known to be held, in rising order."""
    twins: tuple[int, ...] = NO_TWINS
    """For each suit, the nearest earlier one that can be swapped with it and leave the spot as it is, or -1."""

    def levels(self) -> list[tuple[int, int]]:
        """Each seat that is still to be dealt, with its number of choices: ranges from the narrowest, then the rest."""
        ranges = sorted([(len(player.combos), seat) for seat, player in enumerate(self.players) if player.combos])
        levels = [(seat, size) for size, seat in ranges]
        left = len(self.live) - 2 * len(ranges)
        for seat, player in enumerate(self.players):
            if player.unknown:
                levels.append((seat, comb(left, player.unknown)))
                left -= player.unknown
        return levels

    def spare_cards(self) -> int:
        """How many cards are live once every player is dealt."""
        return len(self.live) - sum([2 if player.combos else player.unknown for player in self.players])
