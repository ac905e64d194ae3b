"""The benchmarks and tools stand apart from the tests, and each benchmark can be started."""

import ast
import importlib
import pkgutil
import sys
from pathlib import Path

import pytest

import benchmarks
from benchmarks.__main__ import RUNS

ROOT = Path(__file__).parent.parent


def names_used(folder):
    """Each module imported and each dotted name used in a folder, with its file."""
    for file in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((file.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((file.name, f"{node.module}.{alias.name}") for alias in node.names)
            elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                yield file.name, f"{node.value.id}.{node.attr}"


def test_benchmarks_and_tools_use_neither_the_tests_nor_the_import_path():
    used = [*names_used("benchmarks"), *names_used("tools")]
    assert ("__main__.py", "sys.executable") in used
    assert [(file, name) for file, name in used if name.split(".")[0] in ("tests", "pytest")] == []
    assert [file for file, name in used if name == "sys.path"] == []


def test_every_benchmark_is_listed_and_can_be_imported():
    found = {module.name for module in pkgutil.iter_modules(benchmarks.__path__)}
    assert found - {"__main__", "support"} == RUNS.keys()
    for name in RUNS.keys() - {"limits", "startup"}:  # which need POSIX
        assert importlib.import_module(f"benchmarks.{name}").__doc__


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal")
def test_the_start_up_benchmark_reaches_a_battles_map():
    from benchmarks import startup

    assert startup.seconds(startup.PLAY, (startup.BRIEFING, startup.FIELD)) > 0
