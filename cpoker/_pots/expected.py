"""`expected_payouts`."""

from collections.abc import Iterable
from math import fsum, prod
from time import perf_counter

from cpoker._equity.exact import ExactPlan
from cpoker._equity.outcomes import Outcomes, winners_of
from cpoker._equity.reading import read_spot
from cpoker._equity.running import Runner
from cpoker._equity.sampling import Limits, sample
from cpoker._inputs import CardsLike
from cpoker._parallel import count_threads
from cpoker._pots.seats import Seat
from cpoker._pots.stakes import Stakes, read_stakes, shares

_MOST_EXACT_DEALS = 2_000_000
_SAMPLED = Limits(std_error=0.0005)


def expected_payouts(
    seats: Iterable[Seat], board: CardsLike = (), game: str = "holdem", rake: int = 0
) -> tuple[float, ...]:
    """What `settle` would pay each seat on average, over all the cards still to come.

    It is exact in games with a board. In the others, where the hands can be completed in over two million ways, it is
    sampled with a fixed seed, to a standard error of 0.0005 of each pot.
    """
    stakes = read_stakes(seats, board, game, rake, finished=False)
    parts: list[list[float]] = [[returned] for returned in stakes.returned]
    for amount, contenders in stakes.pots:
        if len(contenders) == 1:
            parts[contenders[0]].append(amount)
            continue
        outcomes = _outcomes(stakes, contenders)
        total = outcomes.total()
        for outcome, weight in outcomes.weights.items():
            for place, chips in shares(amount, *winners_of(outcome)).items():
                parts[contenders[place]].append(chips * (weight / total))
    return tuple(map(fsum, parts))


def _outcomes(stakes: Stakes, contenders: list[int]) -> Outcomes:
    dead = [card for seat, hole in enumerate(stakes.holes) if seat not in contenders for card in hole]
    spot = read_spot([stakes.holes[seat] for seat in contenders], stakes.board, dead, stakes.game)
    runner = Runner(count_threads(None))
    if prod(choices for _, choices in spot.levels()) <= _MOST_EXACT_DEALS:
        return ExactPlan(spot).run(runner)
    return sample(spot, _SAMPLED, 0, perf_counter(), runner)
