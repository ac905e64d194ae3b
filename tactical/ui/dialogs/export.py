"""The base of the dialogs that ask where a file should go, and write it there."""

import asyncio
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from tactical.ui.dialogs.base import Dialog, frame
from tactical.ui.dialogs.overwrite import ask_to_overwrite
from tactical.ui.widgets.lines import Lines
from tactical.util import files, paths
from tactical.util.errors import BadInputError
from tactical.util.text import printable


class ExportDialog(Dialog[None]):
    """It stays open if the name is refused. If it is closed early, nothing is written."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def __init__(self, heading: str, file_name: str, advice: str) -> None:
        super().__init__()
        self._heading, self._advice = heading, advice
        self._box = Input(printable(file_name), compact=True)
        self._status = Lines(id="page")

    def check(self, path: Path, force: bool) -> None:
        """Raise BadInputError if the file cannot be written."""
        raise NotImplementedError

    def contents(self, path: Path) -> str:
        """The file's text. This runs in a thread."""
        raise NotImplementedError

    @property
    def is_writing(self) -> bool:
        return self._box.disabled

    def show_status(self, status: str, ink: str = "") -> None:
        self._status.fit([Text(printable(status), ink)])

    def compose(self) -> ComposeResult:
        with frame(self._heading, "enter writes, esc closes"):
            yield self._box
            yield self._status

    def on_input_changed(self) -> None:
        try:
            where = f"A plain name goes in {Path.cwd()}."
        except FileNotFoundError:
            where = "Give a full path, since the working folder has been deleted."
        self.show_status(f"{self._advice} {where}", "faint")

    def on_input_submitted(self) -> None:
        if not self.is_writing:
            self._begin_writing(force=False)

    def _begin_writing(self, force: bool) -> None:
        try:
            typed = paths.from_typed(self._box.value)
            paths.check_name(typed.name)
            path = paths.real(typed.parent) / typed.name
            self.check(path, force)
        except files.OverwriteError as refusal:
            ask_to_overwrite(self.app, path, refusal, lambda: self._begin_writing(force=True))
        except (BadInputError, OSError) as error:
            self.show_status(str(error), "bad")
        else:
            self._box.disabled = True
            self.show_status("Working on it.")
            self.run_worker(self._write(path, force))

    async def _write(self, path: Path, force: bool) -> None:
        try:
            text = await asyncio.to_thread(self.contents, path)
            await asyncio.to_thread(files.write_text, path, text, force)
        except BadInputError as error:
            self.show_status(str(error), "bad")
            self._box.disabled = False
            self._box.focus()
        else:
            self.notify(printable(f"Written to {path}."), timeout=10, markup=False)
            self.answer()
