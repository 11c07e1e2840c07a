"""Runs each identifier on each backend's pattern finders, and holds them to each other and to a plain statement."""

from collections.abc import Iterator, Sequence
from typing import Any

from cpoker import Cards, HandRanker, RankedHand
from cpoker.conformance._cases import Case
from cpoker.conformance._oracle import SUITS, VALUE, Hand, rank_name
from cpoker.conformance._report import Exhibit, Fault

_RUNS = [[*range(top, top - 5, -1)] for top in range(14, 5, -1)] + [[5, 4, 3, 2, 14]]


def check_identifiers(cases: Sequence[Case], backends: Sequence[Any]) -> Iterator[Fault]:
    chains = [_chain_on(backend) for backend in backends]
    for case in cases:
        cards, patterns = Cards(case.hole), _patterns(case.hole)
        hands = [[identifier.accept(None, cards) for identifier in chain] for chain in chains]
        for (name, leading), *accepted in zip(patterns.items(), *hands, strict=True):
            if leading is not None or any(accepted):
                yield from _compare(name, case.hole, leading, accepted, backends)
        for backend, found in zip(backends, hands):
            first = next(filter(None, found), None)
            if first is None or _ranks(first.best_five) != "".join(map(rank_name, case.verdict.values)):
                rule = f"{backend.NAME} backend: the first identifier that accepts a hand finds its best five."
                yield Fault(rule, (Exhibit(str(case), str(case.verdict), _gave(first)),))


def check_groups(cases: Sequence[Case], backends: Sequence[Any]) -> Iterator[Fault]:
    """The finder behind `exist_same_valued_cards`, with the counts and matches that no identifier asks for too."""
    questions = [(count, exact) for count in (1, 2, 3, 4) for exact in (True, False)]
    for case in cases:
        groups = [(value, [card for card in case.hole if VALUE[card] == value]) for value in range(14, 1, -1)]
        held = [(value, len(group), " ".join(group)) for value, group in groups if group]
        for backend in backends:
            cards = backend.Cards(case.hole)
            for count, exact in questions:
                expected = [(value, text) for value, size, text in held if (size == count if exact else size >= count)]
                found = [(value, str(group)) for value, group in backend.same_value_groups(cards, count, exact)]
                if found != expected:
                    wanted = f"{'exactly' if exact else 'at least'} {count}"
                    rule = f"{backend.NAME} backend: groups of {wanted} are found, highest first."
                    yield Fault(rule, (Exhibit(str(case), str(expected), f"gave {found}"),))


def _chain_on(backend: Any) -> list[Any]:
    chain: list[Any] = [type(identifier)() for identifier in HandRanker().identifiers]
    for identifier in chain:
        identifier._core = backend
    return chain


def _compare(
    name: str, hand: Hand, leading: list[int] | None, accepted: list[RankedHand | None], backends: Sequence[Any]
) -> Iterator[Fault]:
    expected = None if leading is None else _with_kickers(leading, hand)
    texts = [found and str(found.cards) for found in accepted]
    for backend, found, text in zip(backends, accepted, texts):
        if (text and text[::3]) != expected or (name.endswith("Flush") and text and len(set(text[1:15:3])) > 1):
            exhibit = Exhibit(" ".join(hand), "-".join(expected) if expected else "not accepted", _gave(found))
            yield Fault(f"{backend.NAME} backend: the {name} identifier finds its own pattern.", (exhibit,))
    if len(set(texts)) > 1:
        exhibits = (Exhibit(" ".join(hand), backend.NAME, _gave(found)) for backend, found in zip(backends, accepted))
        yield Fault(f"The {name} identifier gives the same cards on both backends.", tuple(exhibits))


def _patterns(hand: Hand) -> dict[str, list[int] | None]:
    """The face values that each identifier must lead with, in the order of the chain."""
    values = sorted((VALUE[card] for card in hand), reverse=True)
    by_suit = ([VALUE[card] for card in hand if card[1] == suit] for suit in SUITS)
    flush = next((sorted(suited, reverse=True) for suited in by_suit if len(suited) >= 5), [])
    pairs, trips, quads = ([value for value in dict.fromkeys(values) if values.count(value) == n] for n in (2, 3, 4))
    fillers = sorted(pairs + trips[1:] + quads, reverse=True)
    straight_flush = _run(flush)
    return {
        "Royal Flush": straight_flush if straight_flush == _RUNS[0] else None,
        "Straight Flush": straight_flush,
        "Four of a Kind": quads * 4 or None,
        "Full House": trips[:1] * 3 + fillers[:1] * 2 if trips and fillers else None,
        "Flush": flush[:5] or None,
        "Straight": _run(values),
        "Three of a Kind": trips[:1] * 3 or None,
        "Two Pair": pairs[:1] * 2 + pairs[1:2] * 2 if len(pairs) >= 2 else None,
        "Pair": pairs * 2 if len(pairs) == 1 else None,
        "High Card": values[:1],
    }


def _run(values: list[int]) -> list[int] | None:
    return next(filter(set(values).issuperset, _RUNS), None)


def _with_kickers(leading: list[int], hand: Hand) -> str:
    rest = sorted((VALUE[card] for card in hand), reverse=True)
    for value in leading:
        rest.remove(value)
    return "".join(map(rank_name, leading + rest))


def _ranks(cards: Cards) -> str:
    return str(cards)[::3]


def _gave(hand: RankedHand | None) -> str:
    return f"gave {hand and hand.cards}"
