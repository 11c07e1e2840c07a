"""How each game is scored. What it deals comes from `cpoker._games`."""

from collections.abc import Callable
from functools import cache

from cpoker._pure.badugi import score_badugi
from cpoker._pure.high import Scorer, high_scorer, short_deck_scorer, short_deck_trips_scorer
from cpoker._pure.lows import score_ace_to_five, score_deuce_to_seven, score_eight_or_better
from cpoker._pure.omaha import omaha_scorer, score_omaha_low

# What makes the scorer for the whole pot or its high half; and any scorer for the low half.
_RULES: dict[str, tuple[Callable[..., Scorer], Scorer | None]] = {
    "holdem": (high_scorer, None),
    "draw": (high_scorer, None),
    "shortdeck": (short_deck_scorer, None),
    "shortdeck-trips": (short_deck_trips_scorer, None),
    "omaha": (omaha_scorer, None),
    "omaha8": (omaha_scorer, score_omaha_low),
    "stud": (high_scorer, None),
    "stud8": (high_scorer, score_eight_or_better),
    "razz": (lambda: score_ace_to_five, None),
    "deuce7": (lambda: score_deuce_to_seven, None),
    "badugi": (lambda: score_badugi, None),
}


@cache
def scorers(game: str, **options: bool) -> tuple[Scorer, ...]:
    """One for each half of the pot. Games with a board also take `suits_matter=False`, which rules out flushes."""
    make_scorer, score_low = _RULES[game]
    return (make_scorer(**options),) if score_low is None else (make_scorer(**options), score_low)
