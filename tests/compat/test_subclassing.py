"""Programs that change an evaluator get the originals' answers, and evaluators pickle."""

import copy
import pickle
import pickletools

import pytest
import treys

ACE_HIGH = treys.Card.prime_product_from_hand(treys.Card.hand_to_binary(["As", "Kd", "2c", "3c", "9h"]))


@pytest.fixture
def ranks(ints):
    """What an evaluator makes of five, six and seven cards."""
    return lambda evaluator: [evaluator.evaluate(ints("As Kd"), ints("2c 3c 9h 9c Jd")[:size]) for size in (3, 4, 5)]


def names_in(pickled):
    return {text for _, text, _ in pickletools.genops(pickled) if isinstance(text, str) and text.startswith("cpoker")}


@pytest.mark.parametrize("step", ["_five", "_six", "_seven"])
def test_an_overridden_step_is_called_with_the_originals_arguments(agree, ranks, step):
    def program(library):
        def upside_down(self, cards):
            print(cards)
            return 7463 - getattr(library.Evaluator, step)(self, cards)

        return ranks(type("Lowball", (library.Evaluator,), {step: upside_down})())

    agree(program)


def test_a_step_can_be_replaced_on_the_instance_or_the_class(agree, ranks, monkeypatch):
    def program(library):
        evaluator = library.Evaluator()
        evaluator._five = lambda cards: 3
        on_the_instance = ranks(evaluator)
        monkeypatch.setattr(library.Evaluator, "_seven", lambda self, cards: 4)
        return on_the_instance, ranks(library.Evaluator())

    agree(program)


def test_a_subclass_takes_its_own_arguments_and_calls_up(agree, ranks, ints):
    def program(library):
        class Handicapped(library.Evaluator):
            def __init__(self, handicap):
                self.handicap = handicap
                super().__init__()

            def evaluate(self, hand, board):
                return super().evaluate(hand, board) + self.handicap

            def class_to_string(self, class_int):
                return super().class_to_string(class_int).upper()

        Handicapped(100).hand_summary(ints("2c 3c 9h 9c Jd"), [ints("As Kd"), ints("Js 4d")])
        return ranks(Handicapped(handicap=7))

    agree(program)


def test_a_subclass_can_set_itself_up_alone(agree, ranks):
    def program(library):
        class Own(library.Evaluator):
            def __init__(self):
                self.table = library.lookup.LookupTable()
                self.hand_size_map = {5: self._five, 6: len, 7: self._seven}

        return ranks(Own())

    agree(program)


def test_a_step_of_a_programs_own_may_take_jokers(agree, ints):
    def program(library):
        class Wild(library.Evaluator):
            def _five(self, cards):
                return 1 if 0 in cards else super()._five(cards)

        return Wild().evaluate([0, 0], ints("2c 3c 9h 9c"))

    agree(program)


@pytest.mark.parametrize(
    "edit",
    [
        "e.hand_size_map[7] = len",
        "e.hand_size_map.update({6: len})",
        "e.hand_size_map |= {5: len}",
        "e.hand_size_map = dict.fromkeys((5, 6, 7), len)",
        "e.table.unsuited_lookup[key] = 3",
        "e.table.unsuited_lookup.update({key: 3})",
        "e.table.unsuited_lookup = {**e.table.unsuited_lookup, key: 3}",
        "e.table = type(e.table)(); e.table.unsuited_lookup[key] = 3",
    ],
)
def test_edits_to_the_map_and_the_table_hold_and_are_copied(agree, ranks, edit):
    def program(library):
        evaluator = library.Evaluator()
        before = ranks(evaluator)
        exec(edit, {"e": evaluator, "key": ACE_HIGH})
        assert ranks(evaluator) != before
        copies = pickle.loads(pickle.dumps(evaluator)), copy.copy(evaluator), copy.deepcopy(evaluator)
        return [ranks(each) for each in (evaluator, *copies, library.Evaluator())]

    agree(program)


def test_an_edited_flush_holds(agree, ints):
    def program(library):
        evaluator = library.Evaluator()
        evaluator.table.flush_lookup[ACE_HIGH] = 3
        return evaluator.evaluate(ints("Ac Kc"), ints("2c 3c 9c 9d 9h"))

    assert agree(program) == 3


def test_the_map_decides_which_sizes_are_hands(agree, ints):
    def program(library):
        evaluator = library.Evaluator()
        evaluator.hand_size_map[8] = evaluator._seven
        del evaluator.hand_size_map[5]
        with pytest.raises(KeyError):
            evaluator.evaluate(ints("As Kd"), ints("2c 3c 9h"))
        return evaluator.evaluate(ints("As Kd 9s"), ints("2c 3c 9h 9c Jd"))

    agree(program)


def test_omaha_heeds_the_table_but_not_the_steps(our_treys, ints):
    results = []
    for library in (treys, our_treys):
        evaluator = type("Own", (library.PLOEvaluator,), {"_five": lambda self, cards: 1})()
        before = evaluator.evaluate(ints("As Kd 7h 8h"), ints("2c 3c 9h"))
        evaluator.table.unsuited_lookup[ACE_HIGH] = 3
        results.append((before, evaluator.evaluate(ints("As Kd 7h 8h"), ints("2c 3c 9h"))))
    assert results[0] == results[1]


def test_reading_the_table_or_pickling_keeps_the_fast_path(ours, ranks, monkeypatch):
    evaluator = type("Plain", (ours.Evaluator,), {})()
    assert evaluator.table.unsuited_lookup[ACE_HIGH]
    assert evaluator.hand_size_map[5]
    evaluator.note = "anything"
    restored = pickle.loads(pickle.dumps(ours.Evaluator()))
    monkeypatch.setattr(ours.Evaluator, "_evaluate_in_steps", None)
    assert ranks(evaluator) == ranks(restored)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_keep_attributes_and_name_only_public_paths(ours, real, ranks, ints, protocol):
    evaluator, edited = ours.Evaluator(), ours.Evaluator()
    evaluator.name = "mine"
    edited.table.flush_lookup[2] = edited.hand_size_map[8] = edited._seven
    things = [evaluator, evaluator.evaluate, ours.Evaluator.evaluate, ours.Card.new, edited, ours.Deck()]
    pickled = pickle.dumps(things, protocol)
    assert not [name for name in names_in(pickled) if "._" in name]
    restored, bound, unbound, new, *_ = pickle.loads(pickled)
    assert (type(restored), restored.name, ranks(restored)) == (ours.Evaluator, "mine", ranks(real.Evaluator()))
    assert bound(ints("As Ks"), ints("Qs Js Ts")) == unbound(restored, ints("As Ks"), ints("Qs Js Ts")) == 1
    assert new("As") == real.Card.new("As")


def test_a_stored_pickle_still_loads(our_treys, ints):
    stored = b"ccopy_reg\n__newobj__\n(ccpoker.compat.treys.evaluator\nPLOEvaluator\ntR(db."
    assert pickle.loads(stored).evaluate(ints("As Ks 2d 2c"), ints("Qs Js Ts")) == 1
