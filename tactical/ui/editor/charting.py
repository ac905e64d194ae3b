"""Importing a map into the editor: its file, the wait, and what became of it."""

from pathlib import Path

from rich.text import Text
from textual.message import Message

from tactical.errors import BadInputError
from tactical.prep.importing import maps
from tactical.scenario.draft import Draft
from tactical.text import printable
from tactical.ui.screens.choosing import FileChooser
from tactical.ui.screens.dialogs import Page
from tactical.ui.working import in_thread


class MapChooser(FileChooser):
    HEADING = "Replace the map with a .dd2vtt, .uvtt or .df2vtt file"
    SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")

    def check(self, path: Path) -> None:
        """Reading one can take a while, so it is left to the page."""


class MapPage(Page):
    """It changes the draft, as one step, unless it is closed before the file is read."""

    class Read(Message):
        def __init__(self, result: maps.Imported | str) -> None:
            super().__init__()
            self.result = result  # or why it failed

    def __init__(self, draft: Draft, file: Path) -> None:
        self._draft, self._file = draft, file
        super().__init__("Import a map", [Text(printable(f"Reading {self._file.name}…"))])

    def on_mount(self) -> None:
        in_thread(self, self._read)

    def on_map_page_read(self, message: Read) -> None:
        result = message.result
        if isinstance(result, str):
            self.reader.fit([Text(printable(result), "bad")])
        elif self.app.screen is self:
            notes = [*result.notes, *result.put_into(self._draft)]
            self.reader.fit([Text(result.summary, "good"), *map(Text, map(printable, notes))])

    def _read(self) -> None:
        try:
            self.post_message(self.Read(maps.load(self._file)))
        except BadInputError as error:
            self.post_message(self.Read(str(error)))
