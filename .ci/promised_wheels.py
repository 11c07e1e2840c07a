"""Checks that cibuildwheel, on the runners of the workflow, builds just the wheels in the table of docs/install.md."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent

RUNNERS = {
    "ubuntu-latest": ("linux", "x86_64"),
    "ubuntu-24.04-arm": ("linux", "aarch64"),
    "macos-15-intel": ("macos", "x86_64"),
    "macos-latest": ("macos", "arm64"),
    "windows-latest": ("windows", "AMD64"),
    "windows-11-arm": ("windows", "ARM64"),
}


def promised():
    """A row of the table reads | system | `tag`, `tag` | 3.10 to 3.15, 3.14t, 3.15t |."""
    rows = re.findall(r"^\|.*\| (`.*`) \| 3\.(\d+) to 3\.(\d+)(.*) \|$", (ROOT / "docs/install.md").read_text(), re.M)
    return {
        f"cp3{python}-{tag}"
        for tags, oldest, newest, others in rows
        for tag in re.findall(r"`(\w+)`", tags)
        for python in [*range(int(oldest), int(newest) + 1), *re.findall(r"3\.(\d+t)", others)]
    }


def built_on(runner):
    system, processor = RUNNERS[runner]
    command = [sys.executable, "-m", "cibuildwheel", "--print-build-identifiers", "--platform", system]
    return subprocess.check_output([*command, "--archs", processor], cwd=ROOT, text=True).split()


def built():
    (runners,) = re.findall(r"runner: \[(.*)\]", (ROOT / ".github/workflows/wheels.yml").read_text())
    return {wheel for runner in runners.split(", ") for wheel in built_on(runner)}


if __name__ == "__main__":
    in_docs, in_workflow = promised(), built()
    if in_docs != in_workflow:
        sys.exit(f"only promised: {sorted(in_docs - in_workflow)}\nonly built: {sorted(in_workflow - in_docs)}")
    print(f"cibuildwheel builds the {len(in_docs)} wheels that the docs promise")
