"""The pages that open as a battle begins, passes to another person, and ends."""

import time
from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from tactical.ui.dialogs.base import Dialog, TextPage, frame
from tactical.ui.keymap import bindings
from tactical.ui.widgets.lines import KeyBar, Reader


class Briefing(TextPage):
    BINDINGS: ClassVar[list[BindingType]] = bindings("gm_menu")

    def choices(self) -> Sequence[str]:
        return ("gm_menu",)

    def action_gm_menu(self) -> None:
        self.answer("gm_menu")


class HandOverPage(Dialog[bool]):
    """Hides the map until the next person is ready. Nothing else closes it."""

    BINDINGS: ClassVar[list[BindingType]] = bindings("take_screen")

    def __init__(self, side: str, pause: float) -> None:
        """It ignores a key within `pause` seconds of opening or of the last, as a held one is."""
        super().__init__()
        self._side, self.pause = side, pause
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


class ResultPage(TextPage):
    BINDINGS: ClassVar[list[BindingType]] = bindings("camp", "replay", "rematch", "home")

    def __init__(
        self, title: str, lines: Sequence[Text], exit_action: str, barred: Sequence[str] = ()
    ) -> None:
        super().__init__(title, lines, close="see the map")
        self._exit_action, self._barred = exit_action, barred

    def choices(self) -> Sequence[str]:
        names = "camp", "replay", "rematch", self._exit_action
        return [name for name in names if name not in self._barred]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in self._barred

    def action_camp(self) -> None:
        self.answer("camp")

    def action_replay(self) -> None:
        self.answer("replay")

    def action_rematch(self) -> None:
        self.answer("rematch")

    def action_home(self) -> None:
        self.answer(self._exit_action)
