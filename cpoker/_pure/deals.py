"""Exact equity for any players in any game: every deal of the hole cards, and for each every board."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import prod
from typing import final

from cpoker._pure.boards import count_runouts
from cpoker._pure.dealing import Twins, combo_hand, count_swaps, outcome_of, refine, subsets
from cpoker._pure.games import scorers
from cpoker._pure.sets import Hand, hand_of, members
from cpoker._spot import Spot


@final
class Deals:
    """The deals of a spot, numbered from 0 to `size`. Some numbers stand for no deal, or for several."""

    def __init__(self, spot: Spot) -> None:
        self._spot = spot
        self._levels = spot.levels()
        self._known = [hand_of(player.known) for player in spot.players]
        self._ranges = [[(combo_hand(combo), weight) for combo, weight in each.combos.items()] for each in spot.players]

    @property
    def size(self) -> int:
        return prod(choices for _, choices in self._levels)

    def count(self, start: int, stop: int) -> tuple[dict[int, float], int]:
        """The weight of each outcome over these deals and all their boards, and the number of the deals."""
        spot = self._spot
        board, halves, all_swaps = hand_of(spot.board), scorers(spot.game), count_swaps(spot.twins)
        outcomes: dict[int, float] = defaultdict(float)
        deals = 0
        for hands, live, twins, weight in self._deal(0, self._known, hand_of(spot.live), spot.twins, start, stop):
            alike = all_swaps // count_swaps(twins)
            deals += alike
            if spot.to_come:
                for outcome, boards in count_runouts(spot.game, hands, board, live, spot.to_come).items():
                    outcomes[outcome] += weight * alike * boards
            else:
                outcomes[outcome_of([[score(hand, board) for hand in hands] for score in halves])] += weight * alike
        return {outcome: weight for outcome, weight in outcomes.items() if weight}, deals

    def _deal(
        self, level: int, hands: list[Hand], live: Hand, twins: Twins, start: int, stop: int
    ) -> Iterator[tuple[list[Hand], Hand, Twins, float]]:
        """Deals this level's player and those after, for the deals numbered `start` to `stop` from here."""
        if level == len(self._levels):
            yield hands, live, twins, 1.0
            return
        seat, choices = self._levels[level]
        span = prod(later for _, later in self._levels[level + 1 :])
        begin, end = max(start, 0) // span, min(choices, -(-stop // span))
        options: Iterable[tuple[Hand, float]] = self._ranges[seat][begin:end]
        if unknown := self._spot.players[seat].unknown:
            options = ((cards, 1.0) for cards in subsets(members(live), unknown, begin, end))
        for choice, (cards, weight) in enumerate(options, begin):
            if cards & live == cards and (refined := refine(twins, cards)):
                dealt = [*hands[:seat], hands[seat] | cards, *hands[seat + 1 :]]
                skipped = choice * span
                for *deal, rest in self._deal(level + 1, dealt, live ^ cards, refined, start - skipped, stop - skipped):
                    yield *deal, weight * rest  # type: ignore[misc]
