"""Someone else's evaluator, which may do anything at all when it is called."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cpoker.conformance._cases import spell
from cpoker.conformance._oracle import Hand, Scale
from cpoker.conformance._report import Exhibit, Fault, plain

_ORDERABLE = "The values must be ones that < can put in order."


class Answer(NamedTuple):
    hand: Hand
    value: Any


class Misbehaved(Exception):
    """The evaluator gave no answer that can be judged."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Subject:
    def __init__(self, function: Callable[[list[str]], object], scale: Scale, lower_wins: bool) -> None:
        self._function = function
        self.scale, self.lower_wins = scale, lower_wins

    def ask(self, hand: Hand) -> Answer:
        try:
            answer = Answer(hand, self._function(list(hand)))
        except (Exception, SystemExit) as error:
            rule = f"Every hand has a value, but the evaluator raised {type(error).__name__}."
            raise Misbehaved(Fault(rule, (self._exhibit(hand, f"raised {plain(error)}"),))) from error
        try:
            is_orderable = not (answer.value < answer.value or answer.value != answer.value)  # NaN fails the second
        except (Exception, SystemExit):
            is_orderable = False
        if not is_orderable:
            raise Misbehaved(self.fault(_ORDERABLE, answer))
        return answer

    def loses(self, one: Answer, other: Answer) -> bool:
        try:
            return bool(other.value < one.value if self.lower_wins else one.value < other.value)
        except (Exception, SystemExit) as error:
            raise Misbehaved(self.fault(_ORDERABLE, one, other)) from error

    def compare(self, one: Answer, other: Answer) -> int:
        return -1 if self.loses(one, other) else int(self.loses(other, one))

    def fault(self, rule: str, *answers: Answer) -> Fault:
        return Fault(rule, tuple(self._exhibit(hand, f"gave {plain(value)}") for hand, value in answers))

    def _exhibit(self, hand: Hand, got: str) -> Exhibit:
        return Exhibit(spell(hand), str(self.scale.best(hand)), got)
