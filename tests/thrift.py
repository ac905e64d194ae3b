"""Work that libraries would repeat for every test, done once. None of it changes a result."""

import compileall
import gc
from functools import cache
from pathlib import Path

import cattrs.gen
import pytest
from textual.css.stylesheet import Stylesheet

import tactical
from tactical import cli


def pytest_configure(config):
    """Many tests start processes, which cannot always keep their own bytecode."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(tactical.__file__).parent, quiet=2)


@pytest.fixture(scope="session", autouse=True)
def shared_work():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cli, "parser", cache(cli.parser))
        # Each save has a converter of its own, but the source that cattrs writes is the same.
        patch.setattr(cattrs.gen, "compile", cache(compile), raising=False)
        patch.setattr(Stylesheet, "_parse_rules", _once_for_each_theme(Stylesheet._parse_rules))
        yield


def _once_for_each_theme(parse):
    parsed = {}

    def rules(sheet, *source, **options):
        key = source, *options.items(), *sheet._variables.items()
        if key not in parsed:
            parsed[key] = parse(sheet, *source, **options)
        return parsed[key]

    return rules


@pytest.fixture(autouse=True)
def one_collection():
    """Garbage is collected when a test is over, and what is left is never walked again."""
    gc.disable()
    with pytest.MonkeyPatch.context() as patch:
        for name in "freeze", "unfreeze":  # the battle screen would thaw it all
            patch.setattr(gc, name, lambda: None)
        yield
    gc.collect()
    gc.freeze()
