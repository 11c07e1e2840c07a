"""Each drop-in beside its original."""

import importlib

import pytest


@pytest.fixture(params=["treys", "deuces"])
def real(request):
    """The original package."""
    package = importlib.import_module(request.param)
    assert package.__name__ == request.param
    return package


@pytest.fixture
def ours(cp, real):
    """The drop-in for `real`, on one backend."""
    return importlib.import_module(f"cpoker.compat.{real.__name__}")


@pytest.fixture
def our_treys(cp):
    return importlib.import_module("cpoker.compat.treys")


@pytest.fixture(scope="session")
def ints():
    """Card ints from text, as treys makes them."""
    new = importlib.import_module("treys").Card.new
    return lambda text: [new(name) for name in text.split()]


@pytest.fixture
def agree(ours, real, capsys):
    """Runs a program on both packages, and holds that it returns and prints the same. Gives what it returns."""

    def run(program):
        expected = program(real), capsys.readouterr().out
        assert (program(ours), capsys.readouterr().out) == expected
        return expected[0]

    return run
