"""Sampled equity. Chunks are sized and seeded by their number alone, so a seed gives one result however they run."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from math import inf
from time import perf_counter

from cpoker._equity import costs
from cpoker._equity.collisions import proposals_for
from cpoker._equity.outcomes import Outcomes
from cpoker._equity.running import Loop, Runner, loop_of
from cpoker._errors import PokerError, RangeError
from cpoker._spot import Spot
from cpoker._typing import Any, NamedTuple

_FIRST_CHUNK_SECONDS = 0.0002
_CHUNK_SECONDS = 0.002
_BLOCK = 256
_FEWEST_TRIALS = 1000  # before a standard error is trusted to stop the run
_FRUITLESS_SECONDS = 2
_WANTED_FITS, _PILOT_ATTEMPTS = 16, 4096


class Limits(NamedTuple):
    """Sampling stops at the first that it reaches. A limit that was not given can never be reached."""

    trials: float = inf
    std_error: float = 0
    seconds: float = inf


def sampling_seconds(spot: Spot, limits: Limits, in_turn: bool = False) -> float:
    """About how long one core takes to reach the first limit."""
    needed = 0.25 / limits.std_error / limits.std_error if limits.std_error else inf
    return min(min(limits.trials, needed) * costs.trial_seconds(spot, in_turn), limits.seconds)


def sample(spot: Spot, limits: Limits, seed: int, started: float, runner: Runner) -> Outcomes:
    loop, built, in_turn = _choose_sampler(spot)
    each, seconds = costs.trial_seconds(spot, in_turn), sampling_seconds(spot, limits, in_turn)
    longest = min(_CHUNK_SECONDS, max(seconds / 8, _FIRST_CHUNK_SECONDS) if limits.seconds < inf else inf)

    def sizes() -> Iterator[int]:
        return _chunk_sizes(each, longest, limits.trials)

    outcomes = Outcomes(len(spot.players), exact=False)
    watch = _Watch(limits, started, fruitless_trials=_FRUITLESS_SECONDS / each)
    chunks = ((seed, number, size) for number, size in enumerate(sizes()))
    deadline = started + limits.seconds if limits.seconds < inf else None
    results = runner.run(loop, built, chunks, longest, seconds, deadline)
    try:
        for size, tally in zip(sizes(), results):
            outcomes.add(size, *tally)
            if (done := watch.share_done(outcomes)) >= 1:
                break
            runner.report(done)
    finally:
        results.close()
    if not outcomes.weights:
        raise PokerError(f"the ranges collide so often that no deal was found in {outcomes.trials:,} trials")
    runner.report(1.0)
    return outcomes


def _choose_sampler(spot: Spot) -> tuple[Loop, Any, bool]:
    """Ranges are drawn together, unless fewer than about one such draw in 256 would be free of collisions."""
    loop = loop_of("Sampler", "sample", spot, None)
    built = loop.build()
    if built.fits_often(_WANTED_FITS, _PILOT_ATTEMPTS):
        return loop, built, False
    loop = loop_of("Sampler", "sample", spot, proposals_for(spot))
    return loop, loop.build(), True


def _chunk_sizes(trial_seconds: float, longest: float, trials: float) -> Iterator[int]:
    """They start small, for the sake of short limits, and grow by half each time."""
    for number in count():
        size = int(min(_FIRST_CHUNK_SECONDS * 1.5 ** min(number, 20), longest) / trial_seconds) or 1
        size = int(min(size - size % _BLOCK or size, trials))
        if not size:
            return
        trials -= size
        yield size


class _Watch:
    """Says how near the run is to its first limit."""

    def __init__(self, limits: Limits, started: float, fruitless_trials: float) -> None:
        self._limits, self._started, self._fruitless_trials = limits, started, fruitless_trials
        self._done = 0.0
        self._last_look = perf_counter()
        self._next_check = float(_FEWEST_TRIALS)
        self._needed = inf

    def share_done(self, outcomes: Outcomes) -> float:
        limits, trials = self._limits, outcomes.trials
        if not outcomes.weights:
            if trials > self._fruitless_trials:
                raise RangeError(f"the ranges collide so often that no deal was found in {trials:,} trials")
        elif limits.std_error and trials >= self._next_check:
            excess = max(outcomes.std_errors()) / limits.std_error
            self._needed = trials * excess * excess
            self._next_check = min(self._needed, 2 * trials)
        now = perf_counter()
        next_look = now + 1.5 * (now - self._last_look)  # stop if the next chunk would end past the limit
        self._last_look = now
        if next_look - self._started >= limits.seconds and outcomes.weights:
            return 1.0
        shares = trials / limits.trials, trials / self._needed, (now - self._started) / limits.seconds
        self._done = max(self._done, *shares)
        return self._done
