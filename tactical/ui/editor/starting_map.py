"""The dialog that previews generated maps, and the prompt for a map's size."""

import re
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical

from tactical.generation import layouts
from tactical.grid.board import Board
from tactical.scenario.map_edits import check_size
from tactical.ui.dialogs.base import Dialog, ask
from tactical.ui.dialogs.text_input import Prompt
from tactical.ui.keymap import bindings
from tactical.ui.widgets.choice_list import ChoiceList
from tactical.ui.widgets.lines import KeyBar
from tactical.ui.widgets.overview import Overview
from tactical.ui.widgets.scene import Scene


def parse_size(typed: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9})\s*[x×,* ]\s*(\d{1,9})", typed.lower())
    if not found:
        raise ValueError("Give the columns and then the rows, as in 30 x 20.")
    check_size(int(found[1]), int(found[2]))
    return int(found[1]), int(found[2])


def size_prompt(width: int, height: int, advice: str = "") -> Prompt:
    return Prompt("Size", f"{width} x {height}", f"Columns and rows. {advice}", parse_size)


class StartingMapDialog(Dialog[tuple[str, ...]]):
    """Its answer is the rows of the chosen map."""

    BINDINGS: ClassVar[list[BindingType]] = bindings("next_seed", "seed_before", "resize", "cancel")

    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        self._map_size, self._seed = (width, height), 1
        self._kinds, self._preview = ChoiceList(*layouts.LAYOUTS), Overview()
        self._rows: tuple[str, ...] = ()

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Horizontal(self._kinds, self._preview)
            yield KeyBar(id="choices")

    def on_mount(self) -> None:
        self.query_one(KeyBar).offer("accept", "next_seed", "resize", "cancel", accept="use it")
        self._show_preview()

    def on_option_list_option_highlighted(self) -> None:
        self._show_preview()

    def on_option_list_option_selected(self) -> None:
        self._show_preview()
        self.action_accept()

    def action_accept(self) -> None:
        self.answer(self._rows)

    def action_next_seed(self, step: int = 1) -> None:
        self._seed = max(1, self._seed + step)
        self._show_preview()

    def action_seed_before(self) -> None:
        self.action_next_seed(-1)

    def action_resize(self) -> None:
        def resize(typed: str) -> None:
            self._map_size = parse_size(typed)
            self._show_preview()

        ask(self.app, size_prompt(*self._map_size), resize)

    def _show_preview(self) -> None:
        kind, (width, height) = list(layouts.LAYOUTS)[self._kinds.highlighted or 0], self._map_size
        self._rows = layouts.draw(kind, width, height, self._seed)
        board = Board.of(self._rows)
        self._preview.show(Scene(board, {}, board.grid.everywhere))
        title = f"Starting map: {width} x {height}, seed {self._seed}"
        self.query_one(".dialog").border_title = title
