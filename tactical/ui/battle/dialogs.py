"""The pages that open as a battle begins and ends."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType

from tactical.ui.dialogs.base import TextPage
from tactical.ui.keymap import bindings


class Briefing(TextPage):
    BINDINGS: ClassVar[list[BindingType]] = bindings("gm_menu")

    def choices(self) -> Sequence[str]:
        return ("gm_menu",)

    def action_gm_menu(self) -> None:
        self.answer("gm_menu")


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
