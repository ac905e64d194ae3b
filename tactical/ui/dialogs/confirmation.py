"""A dialog that says what a step would do, before it is taken."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tactical.ui.dialogs.base import Dialog, frame
from tactical.ui.keymap import bindings
from tactical.ui.widgets.lines import KeyBar, Reader


class Confirmation(Dialog[bool]):
    """Its answer is True, or there is none."""

    BINDINGS: ClassVar[list[BindingType]] = [*bindings("confirm", "cancel"), Binding("q", "close")]

    def __init__(self, title: str, lines: Sequence[Text], verb: str) -> None:
        super().__init__()
        self._heading, self._verb = title, verb
        self._reader = Reader(lines, id="page")

    def compose(self) -> ComposeResult:
        with frame(self._heading):
            yield self._reader
            yield KeyBar(id="choices")

    def on_mount(self) -> None:
        self.query_one(KeyBar).offer("confirm", "cancel", confirm=self._verb)

    def action_confirm(self) -> None:
        self.answer(True)
