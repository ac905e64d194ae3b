"""One key means one thing, on every screen."""

import pkgutil
from importlib import import_module

import pytest
from textual.dom import DOMNode

import tactical.ui
from tactical.saves import library, reader
from tactical.ui.action_screen import ActionScreen
from tactical.ui.keymap import ACTIONS
from tactical.ui.replay.scrubber import Scrubber
from tests.ui.driver import AppDriver, async_test

# Each key that screens share, and the labels of its one job.
COMMON = {
    "question_mark": {"help"},
    "colon": {"palette"},
    "t": {"theme"},
    "slash": {"rules"},
    "q": {"home", "quit", "jobs"},
    "k": {"odds"},
    "i": {"inspect"},
    "u": {"undo"},
    "U": {"redo"},
    "z": {"overview"},
    "greater_than_sign": {"zoom in"},
    "less_than_sign": {"zoom out"},
    "P": {"print", "picture"},
    "f4": {"next ruleset"},
}
# Any dialog or page may also be left by these, and the help by the key that opened it.
LEAVING = {"q": {"back", "close"}, "question_mark": {"close"}}


def bound():
    """For each class of the app's that binds keys: each key, and the label of its action."""
    for module in pkgutil.walk_packages(tactical.ui.__path__, "tactical.ui."):
        for cls in vars(import_module(module.name)).values():
            is_node = isinstance(cls, type) and issubclass(cls, DOMNode)
            if is_node and cls.__module__ == module.name:
                yield cls, [*_labelled(vars(cls).get("BINDINGS", ()))]


def _labelled(bindings):
    for binding in bindings:
        label = ACTIONS[binding.action].label if binding.action in ACTIONS else binding.action
        yield from ((key, label) for key in binding.key.split(","))


@pytest.mark.parametrize("key", COMMON)
def test_a_common_key_does_nothing_else_on_any_screen(key):
    uses = [(cls.__name__, label) for cls, keys in bound() for each, label in keys if each == key]
    assert len(uses) > 1
    allowed = COMMON[key] | LEAVING.get(key, set())
    assert [use for use in uses if use[1] not in allowed] == []


@pytest.mark.parametrize("key", COMMON)
def test_a_common_job_is_always_on_its_key(key):
    doing = [action for action in ACTIONS.values() if action.label in COMMON[key]]
    assert [action for action in doing if key not in action.keys.split(",")] == []


def test_every_map_zooms_and_every_screen_has_help_and_a_way_out():
    for cls, labelled in bound():
        keys = {key for key, _ in labelled}
        if "z" in keys:
            assert {"greater_than_sign", "less_than_sign"} <= keys, cls
        takes_typing = cls.__name__ == "ReferenceScreen"
        if issubclass(cls, ActionScreen) and keys and not takes_typing:
            assert {"question_mark", "colon", "t", "q"} <= keys, cls


def test_one_key_stops_a_simulation():
    assert {ACTIONS[name].key for name in ("stop", "curve")} == {"s"}


@async_test
async def test_the_rules_are_at_hand_in_a_replay(monkeypatch):
    monkeypatch.setattr(Scrubber, "trace", lambda _: None)
    async with AppDriver(replay=reader.load(library.find("example-mesh"))) as viewer:
        await viewer.press("slash", *"range bands")
        assert "medium     to 50 m" in viewer.text
