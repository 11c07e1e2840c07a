"""Times our call beside a peer's, and prints the rows of docs/benchmarks.md."""

import gc
import os
import platform
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

import cpoker
from cpoker._backend import core

Work = Callable[[], object]


def best_times(*works: Work, rounds: int = 9) -> list[float]:
    """The best time of each. They take turns, so that a slow spell of the machine hits them alike."""
    best = [float("inf")] * len(works)
    gc.disable()
    try:
        for _ in range(rounds):
            for place, work in enumerate(works):
                start = perf_counter()
                work()
                best[place] = min(best[place], perf_counter() - start)
    finally:
        gc.enable()
    return best


def show_time(seconds: float) -> str:
    unit, scale = next(step for step in (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 0)) if seconds >= step[1])
    value = seconds / (scale or 1e-9)
    return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f} {unit}"


def print_header() -> None:
    info = Path("/proc/cpuinfo")
    models = [line for line in info.read_text().splitlines() if "model name" in line] if info.exists() else []
    processor = models[0].split(":")[1].strip() if models else platform.machine()
    print(f"{processor}, {os.cpu_count()} cores; Python {platform.python_version()}; ", end="")
    print(f"cpoker {cpoker.__version__}, {cpoker.backend} backend, {core.KERNEL} kernel\n")
    print("| Work | cpoker | Peer | Peer's time | Times as fast |\n|---|--:|---|--:|--:|")


def compare(work: str, ours: Work, peer_name: str, peer: Work, *, per: int = 1, rounds: int = 9) -> None:
    """One row. Each call does `per` units of the work."""
    our_time, peer_time = best_times(ours, peer, rounds=rounds)
    print_row(work, our_time / per, peer_name, peer_time / per)


def print_row(work: str, our_time: float, peer_name: str, peer_time: float) -> None:
    print(f"| {work} | {show_time(our_time)} | {peer_name} | {show_time(peer_time)} | {peer_time / our_time:.1f} |")


def report(work: str, ours: Work, *, per: int = 1, rounds: int = 9) -> None:
    """A row with no peer."""
    print(f"| {work} | {show_time(best_times(ours, rounds=rounds)[0] / per)} | | | |")
