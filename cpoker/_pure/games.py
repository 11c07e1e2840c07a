"""How each game is scored. What it deals comes from `cpoker._games`."""

from cpoker._pure.badugi import score_badugi
from cpoker._pure.high import Scorer, score_high, score_short_deck, score_short_deck_trips
from cpoker._pure.lows import score_ace_to_five, score_deuce_to_seven, score_eight_or_better
from cpoker._pure.omaha import score_omaha, score_omaha_low

SCORERS: dict[str, tuple[Scorer, ...]] = {  # the whole pot; or its high half, then its low half
    "holdem": (score_high,),
    "draw": (score_high,),
    "shortdeck": (score_short_deck,),
    "shortdeck-trips": (score_short_deck_trips,),
    "omaha": (score_omaha,),
    "omaha8": (score_omaha, score_omaha_low),
    "stud": (score_high,),
    "stud8": (score_high, score_eight_or_better),
    "razz": (score_ace_to_five,),
    "deuce7": (score_deuce_to_seven,),
    "badugi": (score_badugi,),
}
