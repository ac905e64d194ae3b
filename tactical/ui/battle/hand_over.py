"""Passing a shared screen from one person to another, with the map hidden meanwhile."""

import time
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import BindingType

from tactical.ui.dialogs.base import Answer, Dialog, frame
from tactical.ui.guarded_screen import GuardedScreen
from tactical.ui.keymap import HELD_KEY_SECONDS, bindings
from tactical.ui.widgets.lines import KeyBar, Reader


class HandOverPage(Dialog[bool]):
    """Hides the map until the next person is ready. Nothing else closes it."""

    BINDINGS: ClassVar[list[BindingType]] = bindings("take_screen")

    def __init__(self, side: str) -> None:
        super().__init__(classes="opaque")
        self.pause = HELD_KEY_SECONDS  # a key this soon after opening, or after another, is ignored
        self._side = side
        self._pressed_at = time.monotonic()

    def compose(self) -> ComposeResult:
        with frame("Hand over"):
            yield Reader([Text(f"Pass the screen to {self._side}.")], id="page")
            yield KeyBar(id="choices")

    def on_mount(self) -> None:
        self.query_one(KeyBar).offer("take_screen")

    def answer(self, answer: bool | None = None) -> None:
        if answer:
            super().answer(answer)

    def action_take_screen(self) -> None:
        last, self._pressed_at = self._pressed_at, time.monotonic()
        self.answer(self._pressed_at - last >= self.pause)


async def ask_in_private(
    app: App[None], question: Dialog[Answer], asked: str, viewer: str
) -> Answer:
    """Hand the screen to the side that is `asked`, and back to the `viewer`."""
    await app.push_screen(GuardedScreen())  # or the map would show between the dialogs
    await app.push_screen_wait(HandOverPage(asked))
    answer = await app.push_screen_wait(question)
    await app.push_screen_wait(HandOverPage(viewer))
    await app.pop_screen()
    return answer
