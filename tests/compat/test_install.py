"""Whole programs, with no edit, under `install()` and `python -m cpoker.compat`."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import treys

GAME = """
import pickle, random, sys
import LIBRARY.lookup
from LIBRARY import *
from LIBRARY.evaluator import Evaluator as Base

class Counting(Base):
    calls = 0
    def evaluate(self, hand, board):
        self.calls += 1
        return super().evaluate(hand, board)

def main(seed):
    random.seed(seed)
    evaluator = pickle.loads(pickle.dumps(Counting()))
    for number in range(60):
        deck = Deck(seed + number) if "LIBRARY" == "treys" else Deck()
        board, hands = deck.draw(5), [deck.draw(2) for _ in range(random.randint(2, 9))]
        Card.print_pretty_cards(board)
        evaluator.hand_summary(board, hands)
        print(evaluator.evaluate(board, hands[0]) <= LIBRARY.lookup.LookupTable.MAX_TWO_PAIR)
    print(pickle.loads(pickle.dumps(evaluator)).calls, sys.argv, __file__, sys.path[0])

if __name__ == "__main__":
    main(int(sys.argv[1]))
"""

WORKERS = """
import multiprocessing
from treys.evaluator import Evaluator
import deuces

def work(evaluator):
    return Evaluator.__module__, deuces.Card.__module__, isinstance(evaluator, Evaluator)

if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(*pool.apply(work, [Evaluator()]))
"""


@pytest.fixture
def python(cp, tmp_path):
    """Runs Python in an empty folder, on the backend under test."""

    def run(*arguments, **environment):
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": str(Path(cp.__file__).parents[1]), "PYTHONUTF8": "1", **environment},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    return run


def output(process):
    assert (process.returncode, process.stderr) == (0, "")
    return process.stdout


def test_a_program_prints_the_same_under_the_drop_in(python, real, tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder/game.py").write_text(GAME.replace("LIBRARY", real.__name__))
    arguments = os.path.join("folder", "game.py"), "7", "--help"
    expected = output(python(*arguments, FORCE_COLOR="1"))
    assert "tied for the win" in expected
    assert output(python("-m", "cpoker.compat", *arguments, FORCE_COLOR="1")) == expected


def test_spawned_workers_get_the_drop_ins_too(python, tmp_path):
    (tmp_path / "workers.py").write_text(WORKERS)
    printed = output(python("-m", "cpoker.compat", "workers.py"))
    assert printed.split() == ["cpoker.compat.treys.evaluator", "cpoker.compat.deuces.card", "True"]


def test_install_replaces_an_imported_original_and_can_be_repeated(python):
    code = """if True:
        import sys, treys.card, cpoker.compat
        cpoker.compat.install()
        path = list(sys.path)
        cpoker.compat.install()
        import treys.card
        from deuces.lookup import LookupTable
        print(treys.card.__name__, LookupTable.__module__, sys.path == path)
    """
    assert output(python("-c", code)).split() == ["cpoker.compat.treys.card", "cpoker.compat.deuces.lookup", "True"]


def test_the_originals_pickles_load_after_install(python, tmp_path, ints):
    (tmp_path / "stored").write_bytes(pickle.dumps([treys.Evaluator(), treys.Deck(4)]))
    code = """if True:
        import pickle, pathlib, cpoker.compat
        cpoker.compat.install()
        evaluator, deck = pickle.loads(pathlib.Path("stored").read_bytes())
        deck.shuffle()
        print(type(evaluator).__module__, evaluator.evaluate(deck.draw(2), deck.draw(5)))
    """
    deck = treys.Deck(4)
    deck.shuffle()
    rank = treys.Evaluator().evaluate(deck.draw(2), deck.draw(5))
    assert output(python("-c", code)).split() == ["cpoker.compat.treys.evaluator", str(rank)]


def test_the_drop_ins_need_nothing_but_the_standard_library(python):
    code = """if True:
        import sys, cpoker
        assert "cpoker.compat" not in sys.modules
        import cpoker.compat
        cpoker.compat.install()
        import deuces, treys
        for library in treys, deuces:
            deck = library.Deck()
            library.Card.print_pretty_cards(deck.cards)
            library.Evaluator().hand_summary(deck.draw(5), [deck.draw(2)])
            assert library.Evaluator().table.flush_lookup
    """
    hidden = "import sys; sys.modules.update(dict.fromkeys(['numpy', 'rich', 'termcolor', 'pokerkit']))\n"
    assert output(python("-c", hidden + code)).count("is the winner") == 2


@pytest.mark.parametrize(("source", "status"), [("raise SystemExit(7)", 7), ("1 / 0", 1), ("def", 1)])
def test_a_script_ends_with_its_own_status(python, tmp_path, source, status):
    (tmp_path / "script.py").write_text(source)
    assert python("-m", "cpoker.compat", "script.py").returncode == status


@pytest.mark.parametrize(("arguments", "words"), [([], "usage"), (["-x"], "usage"), (["gone.py"], "'gone.py'")])
def test_no_script_to_run_exits_2_with_one_line(python, arguments, words):
    process = python("-m", "cpoker.compat", *arguments)
    assert (process.returncode, process.stdout, process.stderr.count("\n")) == (2, "", 1)
    assert words in process.stderr
