"""The question that is asked before a file is replaced."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from textual.app import App

from tactical.ui.dialogs.base import Menu, ask
from tactical.util.files import ChangedOnDiskError, OverwriteError
from tactical.util.text import printable


def ask_to_overwrite(
    app: App[Any],
    path: Path,
    refusal: OverwriteError,
    overwrite: Callable[[], object],
    ask_other_name: Callable[[], object] = lambda: None,
) -> None:
    """The safe answer comes first, so that one Enter too many loses nothing."""
    has_changed = isinstance(refusal, ChangedOnDiskError)
    reason = "has changed on disk since you opened it" if has_changed else "already exists"
    choices = [("Save under another name", ""), ("Overwrite it", "")]
    menu = Menu(printable(f"{path.name} {reason}"), choices)
    ask(app, menu, lambda index: overwrite() if index else ask_other_name())
