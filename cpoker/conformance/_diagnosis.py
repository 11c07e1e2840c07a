"""Finds where an evaluator's answers break the rules, and works out which rule and which hands to show.

The answers are right if the hands of each class tie, and the classes stand in the right order. A hand that does not
tie with the rest of its class is a stray. More questions tell whether its order, its suits or its spare cards did it.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cmp_to_key
from itertools import chain, combinations, pairwise

from cpoker.conformance import _rules
from cpoker.conformance._cases import rename_suits
from cpoker.conformance._oracle import FLUSH, STRAIGHT_FLUSH, VALUE, Hand, Verdict
from cpoker.conformance._report import Fault, one_for_each_rule
from cpoker.conformance._subject import Answer, Misbehaved, Subject

_MOST_STRAYS = 1000
"""How many strays of each size are looked into."""
_WIDESPREAD = 10


def find_faults(subject: Subject, classes: Mapping[Verdict, Sequence[Answer]]) -> tuple[Fault, ...]:
    """`classes` has the answers for each class, with the smallest hands first."""
    verdicts = sorted(classes)
    level = _levels(subject, [answer for verdict in verdicts for answer in classes[verdict]])
    usual = {verdict: _usual(classes[verdict], level) for verdict in verdicts}
    levels = [level[answer.hand] for answer in usual.values()]

    if sum(worse > better for worse, better in pairwise(levels)) > 0.9 * len(levels):
        wins, advice = ("lower", "leave out") if subject.lower_wins else ("higher", "use")
        rule = f"The {wins} value must win, but the order is upside down: {advice} --lower-wins (lower_wins=True)."
        return (subject.fault(rule, usual[verdicts[-1]], usual[verdicts[0]]),)

    conflicts = [(verdicts[one], verdicts[other]) for one, other in _misplaced(levels)]
    of_shape = Counter(verdict.shape for verdict, _ in conflicts)
    misplaced = one_for_each_rule(
        subject.fault(
            _rules.rule_between(subject.scale, *pair, of_shape[pair[0].shape]), usual[max(pair)], usual[min(pair)]
        )
        for pair in conflicts
    )
    strays: dict[int, list[tuple[Answer, Answer]]] = {}
    for verdict, typical in usual.items():
        for answer in classes[verdict]:
            if level[answer.hand] != level[typical.hand]:
                strays.setdefault(len(answer.hand), []).append((answer, typical))
    lowest_flush = next((usual[verdict] for verdict in verdicts if verdict.shape == FLUSH), None)
    inquiry = _Inquiry(subject, lowest_flush, bool(misplaced))
    spread = (found[:: len(found) // _MOST_STRAYS + 1] for _, found in sorted(strays.items()))
    faults = (inquiry.explain(stray, typical) for stray, typical in chain.from_iterable(spread))
    return misplaced + inquiry.without_echoes(one_for_each_rule(filter(None, faults)))


def _levels(subject: Subject, answers: list[Answer]) -> dict[Hand, int]:
    """Each hand's place in the evaluator's own order, which is all that its values mean."""
    answers.sort(key=cmp_to_key(subject.compare))
    levels = {answer.hand: 0 for answer in answers[:1]}
    level = 0
    for below, answer in pairwise(answers):
        level += subject.loses(below, answer)
        levels[answer.hand] = level
    return levels


def _usual(answers: Sequence[Answer], level: Mapping[Hand, int]) -> Answer:
    """The commonest answer for the smallest hands of a class."""
    votes = Counter(level[answer.hand] for answer in answers if len(answer.hand) == len(answers[0].hand))
    return max(answers[: votes.total()], key=lambda answer: votes[level[answer.hand]])


def _misplaced(levels: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The fewest classes that must move for the levels to rise, each with the farthest sound one that it defies."""
    sound = _longest_rise(levels)
    sound_levels = [levels[index] for index in sound]
    for index in sorted(set(range(len(levels))).difference(sound)):
        not_below = bisect_left(sound_levels, levels[index])
        if not_below < len(sound) and sound[not_below] < index:
            yield index, sound[not_below]
        else:
            yield index, sound[bisect_right(sound_levels, levels[index]) - 1]


def _longest_rise(levels: Sequence[int]) -> list[int]:
    """The indices of a longest strictly rising subsequence."""
    ends: list[int] = []  # ends[n]: the lowest end of a rise of n + 1
    before = []
    for index, level in enumerate(levels):
        length = bisect_left(ends, level, key=levels.__getitem__)
        before.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [index]
    rise = ends[-1:]
    while rise and before[rise[-1]] >= 0:
        rise.append(before[rise[-1]])
    return rise[::-1]


class _Inquiry:
    """Changes one thing about a stray at a time, until the answer changes."""

    def __init__(self, subject: Subject, lowest_flush: Answer | None, has_misplaced_classes: bool) -> None:
        self._subject, self._lowest_flush = subject, lowest_flush
        self._has_misplaced_classes = has_misplaced_classes
        self._spare_card_rules: set[str] = set()

    def explain(self, stray: Answer, typical: Answer) -> Fault | None:
        try:
            return self._unsteady(stray) or self._unsteady(typical) or self._steady(stray, typical)
        except Misbehaved as misbehaved:
            return misbehaved.fault

    def without_echoes(self, faults: tuple[Fault, ...]) -> tuple[Fault, ...]:
        """Where spare cards mislead the evaluator in plain hands too, the special shapes are not to blame."""
        general = sum(fault.seen for fault in faults if fault.rule == _rules.BEST_FIVE)
        echoes = self._spare_card_rules - {_rules.BEST_FIVE} if general >= _WIDESPREAD else set()
        return tuple(fault for fault in faults if fault.rule not in echoes or fault.seen > general)

    def _unsteady(self, answer: Answer) -> Fault | None:
        hand, falling = answer.hand, _falling(answer.hand)
        orders = [falling, falling[::-1], hand[::-1], hand[1:] + hand[:1]]
        fault = self._differs(_rules.REPEATABLE, answer, [hand]) or self._differs(_rules.ANY_ORDER, answer, orders)
        # An evaluator that is wrong only now and then can seem to mind the order.
        return fault and (self._differs(_rules.REPEATABLE, answer, [hand] * 20) or fault)

    def _steady(self, stray: Answer, typical: Answer) -> Fault | None:
        subject, hand = self._subject, stray.hand
        verdict = subject.scale.best(hand)
        if self._is_false_flush(stray, typical, verdict):
            return subject.fault(_rules.FIVE_TO_A_FLUSH, stray, typical)
        if len(hand) == 5:
            return subject.fault(_rules.SUITS_TIE, subject.ask(_falling(hand)), subject.ask(_falling(typical.hand)))
        best_five = subject.ask(max(combinations(hand, 5), key=subject.scale.best))
        if len(typical.hand) == 5 and subject.compare(best_five, typical):
            return self.explain(best_five, typical)
        if self._has_misplaced_classes and self._follows_from_its_fives(stray):
            return None
        if fault := self._differs(_rules.SUITS_TIE, stray, [rename_suits(hand, steps) for steps in (1, 2, 3)]):
            return fault
        rule = _rules.rule_for_spare_cards(subject.scale, hand)
        self._spare_card_rules.add(rule)
        return subject.fault(rule, stray, best_five if subject.compare(stray, best_five) else typical)

    def _differs(self, rule: str, answer: Answer, hands: list[Hand]) -> Fault | None:
        for other in map(self._subject.ask, hands):
            if self._subject.compare(answer, other):
                return self._subject.fault(rule, answer, other)
        return None

    def _is_false_flush(self, stray: Answer, typical: Answer, verdict: Verdict) -> bool:
        loses, flush = self._subject.loses, self._lowest_flush
        if flush is None or verdict.shape in (FLUSH, STRAIGHT_FLUSH):
            return False
        four_suited = 4 in Counter(card[1] for card in stray.hand).values()
        if not (four_suited and loses(typical, flush) and not loses(stray, flush)):
            return False
        rainbow = tuple(card[0] + "cdhs"[place % 4] for place, card in enumerate(_falling(stray.hand)))
        return loses(self._subject.ask(rainbow), flush)

    def _follows_from_its_fives(self, stray: Answer) -> bool:
        """The evaluator took the five that it likes best, so the fault is one that five cards have already shown."""
        fives = map(self._subject.ask, combinations(stray.hand, 5))
        return not self._subject.compare(stray, max(fives, key=cmp_to_key(self._subject.compare)))


def _falling(hand: Hand) -> Hand:
    return tuple(sorted(hand, key=lambda card: (VALUE[card], card), reverse=True))
