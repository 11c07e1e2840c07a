"""What users have stored must keep its meaning. Add to these samples; never change one."""

import base64
import io
import json
import pickle
from pathlib import Path

import pytest

PICKLES = json.loads(Path(__file__).with_name("stored_pickles.json").read_text())

# Worked out from the layout in docs/algorithm.md.
SCORES = [
    ("holdem", False, "2c", 0x00000001),
    ("holdem", False, "As Kd 9c 7h 3s 2d", 0x000018A2),
    ("holdem", False, "7h 7c As Kd 2s", 0x04041801),
    ("holdem", False, "Kc Ks 9s 9d Ah 3c 3d", 0x09101000),
    ("holdem", False, "2c 2d 2h 4s 3d", 0x0C002006),
    ("holdem", False, "Ah 2c 3d 4s 5h", 0x10000008),
    ("holdem", False, "Ad Qd Jd Td 7d 4d", 0x14001720),
    ("holdem", False, "Kc Ks Kd 9s 9d", 0x19000080),
    ("holdem", False, "9c 9d 9h 9s Ah", 0x1C101000),
    ("holdem", False, "As Ks Qs Js Ts", 0x20001000),
    ("shortdeck", False, "Ad Qd Jd Td 7d", 0x18001720),
    ("shortdeck", False, "Kc Ks Kd 9s 9d", 0x15000080),
    ("shortdeck-trips", False, "Ah 6c 7d 8s 9h", 0x0C000080),
    ("razz", False, "Ah 2c 3d 4s 5h", 0x3FFFFFE0),
    ("razz", False, "Ah Ac 2d 3s 4h", 0x3BFFDFF1),
    ("stud8", True, "Ah 2c 3d 4s 8h", 0x3FFFFF70),
    ("deuce7", False, "7h 5c 4d 3s 2h", 0x3FFFFFD0),
    ("badugi", False, "Ah 2c 3d 4s", 0x00009FF0),
]


def samples(cp):
    game = cp.PokerGame(game="stud8", ranker=cp.HandRanker([cp.PairIdentifier(), cp.HighCardIdentifier()]))
    round_ = game.new_round()
    for player, cards in {"ann": "As 2d 3c 4h 8s", "bob": "Ks Kd 7c 5h 2s", "cy": "9c"}.items():
        round_.deal(player, cards)
    round_.fold("cy")
    deck = cp.Deck(1, game="shortdeck")
    deck.deal(3)
    seats = [cp.Seat("As Ad", paid=25), cp.Seat("Kh Kc", paid=60), cp.Seat(paid=100, folded=True, dead=10)]
    return {
        "card": cp.Card("As"),
        "cards": cp.Cards("2d 2c Th"),
        "enums": (cp.Category.FLUSH, cp.SameValueMatchType.MINIMUM),
        "functions": (cp.evaluate, cp.winners, cp.equity),
        "error": cp.DuplicateCardError("As appears twice"),
        "hand": cp.rank_hand("Kc 9s", "Ks Kd 9d 3c 6d"),
        "badugi hand": cp.rank_hand("As 3d 5c Kc", game="badugi"),
        "bare hand": cp.PairIdentifier().accept("ann", "2d 2c"),
        "ranker": cp.HandRanker(),
        "resolver": cp.JointHandResolver(),
        "game": game,
        "result": round_.result(),
        "deck": deck,
        "range": cp.Range("QQ+,AKs,A5s-A2s:0.5,7h6h:3e-8"),
        "weights": cp.Range("AA:0.25").weights,
        "equity": cp.equity(["AsKs", "QdQc"], "Qs 7s 2d 9c"),
        "seats": seats,
        "settlement": cp.settle(seats, "2s 9h 5c 4d Js", rake=2),
    }


def meaning(name, value):
    """Enough of a value to tell that all of it came through."""
    if name == "game":
        return repr(value), value.rounds[0].result()
    if name == "deck":
        return repr(value), value.deal(len(value))
    return type(value), value.args if name == "error" else value, repr(value)


class PublicOnly(pickle.Unpickler):
    def find_class(self, module, name):
        assert not module.startswith("cpoker."), f"{module}.{name} is private"
        return super().find_class(module, name)


@pytest.mark.parametrize(("game", "low", "cards", "score"), SCORES)
def test_scores_never_change(cp, game, low, cards, score):
    assert cp.evaluate(cards, game=game, low=low) == score


def test_a_seed_never_changes_its_deck(cp):
    assert [str(cp.Deck(seed).deal(5)) for seed in (42, -1, "table 7")] == [
        "As 5c Kc 8d Qs",
        "4c 4s 2d Jh 5h",
        "As 3s 8h 6d 3h",
    ]


def test_stored_pickles_still_open(cp):
    fresh = samples(cp)
    assert PICKLES.keys() == fresh.keys()
    for name, stored in PICKLES.items():
        assert meaning(name, pickle.loads(base64.b64decode(stored))) == meaning(name, fresh[name])


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_name_only_public_paths(cp, protocol):
    for name, value in samples(cp).items():
        copy = PublicOnly(io.BytesIO(pickle.dumps(value, protocol))).load()
        assert meaning(name, copy) == meaning(name, value)
