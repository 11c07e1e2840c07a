"""Estimates of work, in seconds on one core of an ordinary server.

They choose methods and size chunks. They depend on the spot and the backend alone, never on a clock, so the same call
always takes the same course.
"""

from __future__ import annotations

from math import comb

from cpoker._backend import core
from cpoker._games import GAMES, Game
from cpoker._spot import Spot
from cpoker._typing import NamedTuple


class _Costs(NamedTuple):
    """In nanoseconds."""

    high: float
    """Scoring a high hand among many."""
    omaha: float
    low: float
    player: float
    """Dealing one player exactly, and comparing their hand."""
    multiset: float
    """Each player's share of a multiset of board ranks, its flushes included, apart from scoring."""
    swept: float
    """A combo on a board."""
    card: float
    """Drawing a card or a combo."""
    scanned: float
    """Looking at one combo of a range that is dealt in turn."""


_NS = {
    "c": _Costs(high=2, omaha=35, low=25, player=15, multiset=6, swept=4, card=0.5, scanned=1.2),
    "python": _Costs(high=900, omaha=60_000, low=5000, player=2500, multiset=4000, swept=1800, card=600, scanned=70),
}[core.NAME]


def deal_seconds(spot: Spot) -> float:
    """One deal of the hole cards, with all its boards."""
    game = GAMES[spot.game]
    multisets = comb(len(game.deck) // 4 + spot.to_come - 1, spot.to_come)
    boards = multisets * (_score(game, spot) + _NS.multiset) + 15 * _NS.player if spot.to_come else _score(game, spot)
    return 1e-9 * len(spot.players) * (boards + _NS.player)


def sweep_seconds(spot: Spot, combos: int, swaps: int) -> float:
    """Every board, for this many combos of the hero's and the villain's together."""
    boards = comb(len(spot.live), spot.to_come)
    return 1e-9 * (boards * (_NS.player + (combos + 40) * _NS.swept / swaps) + 300 * combos)


def trial_seconds(spot: Spot, in_turn: bool) -> float:
    ranges = [len(player.combos) for player in spot.players if player.combos]
    drawing = _NS.card * (len(spot.live) - spot.spare_cards() + spot.to_come + 4)
    ranges_cost = _NS.scanned * sum(ranges) if in_turn else 8 * _NS.card * len(ranges) * 1.3 ** len(ranges)
    return 1e-9 * (drawing + ranges_cost + len(spot.players) * _score(GAMES[spot.game], spot))


def _score(game: Game, spot: Spot) -> float:
    if game.two_from_hole:
        pairs = comb(max([4, *(len(player.known) + player.unknown for player in spot.players)]), 2)
        return (_NS.omaha + game.split * _NS.low) * pairs / 6
    return _NS.high + game.split * _NS.low if game.scale.startswith(("high", "short")) else 2 * _NS.low
