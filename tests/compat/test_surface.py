"""Names, signatures, card functions, lookup tables and printed text, beside the originals'."""

import importlib
import inspect
import random
import sys
from itertools import islice

import numpy as np
import pytest
import termcolor
import treys

DECK = treys.Deck.GetFullDeck()
SUBMODULES = ["card", "deck", "evaluator", "lookup"]


def public(namespace):
    return [name for name in dir(namespace) if not name.startswith("_")]


def classes_in(module):
    found = {name: getattr(module, name) for name in public(module)}
    package = module.__name__.partition(".")[0]
    return {name: cls for name, cls in found.items() if inspect.isclass(cls) and cls.__module__.startswith(package)}


def parameters(function):
    return [(each.name, each.default) for each in inspect.signature(function).parameters.values()]


def test_the_package_exports_the_originals_names(ours, real):
    assert public(ours) == sorted(ours.__all__) == public(real)


@pytest.mark.parametrize("submodule", SUBMODULES)
def test_classes_have_the_originals_attributes_constants_and_signatures(ours, real, submodule):
    module = importlib.import_module(f"{ours.__name__}.{submodule}")
    for name, original in classes_in(getattr(real, submodule)).items():
        expected, found = original(), getattr(module, name)()
        assert public(found) == public(expected)
        assert parameters(type(found).__init__) == parameters(original.__init__)
        for attribute in public(original):
            if callable(value := getattr(expected, attribute)):
                assert parameters(getattr(found, attribute)) == parameters(value), attribute
            else:
                assert repr(getattr(type(found), attribute)) == repr(value), attribute


@pytest.mark.parametrize(
    "function", ["int_to_str", "get_rank_int", "get_suit_int", "get_bitrank_int", "get_prime", "int_to_binary"]
)
def test_every_card_reads_as_in_the_original(agree, function):
    agree(lambda library: [getattr(library.Card, function)(card) for card in [*DECK, np.int64(DECK[7])]])


def test_card_ints_are_the_originals(agree):
    names = [treys.Card.int_to_str(card) for card in DECK]
    agree(lambda library: library.Card.hand_to_binary([*names, "As ", "Kd,\n", ("Q", "h")]))


def test_bit_fields_are_read_from_whole_arrays(agree):
    agree(lambda library: library.Card.get_rank_int(np.array(DECK)).tolist())


def test_prime_products_are_the_originals(agree):
    agree(lambda library: [library.Card.prime_product_from_rankbits(bits) for bits in range(1 << 13)])
    agree(lambda library: [library.Card.prime_product_from_hand(DECK[::step]) for step in range(1, 20)])


def test_a_program_can_add_a_spelling_to_one_library(cp, monkeypatch):
    our_treys, our_deuces = (importlib.import_module(f"cpoker.compat.{name}") for name in ("treys", "deuces"))
    monkeypatch.setitem(our_treys.Card.CHAR_SUIT_TO_INT_SUIT, "♠", 1)
    assert our_treys.Card.new("A♠") == treys.Card.new("As")
    with pytest.raises(KeyError):
        our_deuces.Card.new("A♠")


@pytest.mark.parametrize("colour", ["termcolor", "missing"])
def test_cards_print_as_in_the_original(agree, monkeypatch, colour):
    if colour == "missing":
        monkeypatch.setitem(sys.modules, "termcolor", None)
    else:
        colored = termcolor.colored
        monkeypatch.setattr(termcolor, "colored", lambda *arguments: colored(*arguments, force_color=True))

    def show(library):
        for size in (0, 1, 2, 52):
            library.Card.print_pretty_cards(DECK[:size])
        library.Card.print_pretty_card(DECK[1])
        return "".join(map(library.Card.int_to_pretty_str, DECK))

    assert ("\x1b[" in agree(show)) == (colour == "termcolor")


def test_treys_gives_its_printed_line_as_text(our_treys):
    for size in (0, 1, 5):
        assert our_treys.Card.ints_to_pretty_str(DECK[:size]) == treys.Card.ints_to_pretty_str(DECK[:size])
    assert str(our_treys.Deck(3)) == str(treys.Deck(3))


def tables(hole):
    """On a narrow deck, where ties are common."""
    generator = random.Random(hole)
    for number in range(150):
        cards = generator.sample(DECK[-28:], 25)
        yield cards[:5], [cards[5 + hole * seat :][:hole] for seat in range(1 + number % 5)]


def test_summaries_print_as_in_the_original(agree):
    def summarise(library):
        evaluator = library.Evaluator()
        return [evaluator.hand_summary(board, hands) for board, hands in tables(2)]

    agree(summarise)


def test_omaha_summaries_print_as_in_treys(our_treys, capsys):
    printed = []
    for evaluator in (treys.PLOEvaluator(), our_treys.PLOEvaluator()):
        for board, hands in tables(4):
            evaluator.hand_summary(board, hands)
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1]
    assert "tied for the win" in printed[0]


def test_lookup_tables_hold_the_originals_entries_in_the_same_order(agree):
    def entries(table):
        return {name: list(lookup.items()) for name, lookup in vars(table).items()}

    agree(lambda library: (entries(library.lookup.LookupTable()), entries(library.Evaluator().table)))


@pytest.mark.parametrize("call", [["flushes"], ["multiples"], ["straight_and_highcards", [31, 62], [47, 55]]])
def test_each_part_of_a_table_is_built_alone(agree, call):
    def build(library):
        table = library.lookup.LookupTable()
        table.flush_lookup, table.unsuited_lookup = {}, {}
        getattr(table, call[0])(*call[1:])
        return vars(table)

    agree(build)


@pytest.mark.parametrize("bits", [1, 0b11111, 0b1011000])
def test_bit_sequences_are_the_originals(agree, bits):
    agree(lambda library: list(islice(library.lookup.LookupTable().get_lexographically_next_bit_sequence(bits), 40)))


def test_a_table_is_written_as_treys_writes_it(ours, tmp_path):
    for name, table in (("real", treys.lookup.LookupTable()), ("ours", ours.lookup.LookupTable())):
        table.write_table_to_disk(table.flush_lookup, str(tmp_path / name))
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "real").read_bytes()
