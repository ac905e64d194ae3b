"""Adding characters, creatures or a map to the draft, from pasted text or from a file."""

import asyncio
from functools import partial
from itertools import accumulate
from pathlib import Path

from textual.worker import Worker

from tactical.engine.mechanics.movement import free_cells
from tactical.engine.model.setup import MOST_COMBATANTS
from tactical.grid.cells import Cell
from tactical.importers.maps.result import ImportedMap
from tactical.importers.result import Imported
from tactical.ui.action_screen import ActionScreen
from tactical.ui.dialogs.base import ask
from tactical.ui.dialogs.importing import ImportInput, ImportReview, MapChooser, read_typed
from tactical.ui.editor.map_editor import MapEditor
from tactical.ui.editor.model import EditorModel
from tactical.ui.editor.side_menu import choose_side
from tactical.util.errors import BadInputError
from tactical.util.text import printable

PATIENCE = 0.5  # seconds of reading before it is mentioned


class Importer:
    def __init__(self, screen: ActionScreen, model: EditorModel, map_editor: MapEditor) -> None:
        self._screen, self._model, self._map_editor = screen, model, map_editor
        self._typed = ""  # kept until it is added, so that a mistake in it can be corrected

    def action_characters(self) -> None:
        def entered(typed: str) -> None:
            self._typed = typed
            self.review(typed)

        ask(self._screen.app, ImportInput(self._typed), entered)

    def action_import_map(self) -> None:
        ask(self._screen.app, MapChooser(), self.review)

    def review(self, typed: str | Path) -> None:
        """Read a text or the file that it names, and offer to take what it holds."""
        work = partial(self._review, typed)
        _: Worker[None] = self._screen.run_worker(work, group="import", exclusive=True)

    async def _review(self, typed: str | Path) -> None:
        app, model = self._screen.app, self._model
        taken = [name for piece in model.pieces.all for name in (piece.name, *piece.member_names)]
        slow = self._screen.set_timer(PATIENCE, lambda: self._screen.notify("Reading…"))
        try:
            reading = await asyncio.to_thread(read_typed, typed, model.loader, taken)
        except BadInputError as error:
            self._screen.warn([printable(str(error))])
            return
        finally:
            slow.stop()

        def confirmed(_: bool) -> None:
            if isinstance(reading.found, ImportedMap):
                self._use_map(reading.found)
            else:
                choose_side(app, model, "Add them to", partial(self._add, reading.found))

        ask(app, ImportReview(reading, len(self._free_cells())), confirmed)

    def _use_map(self, imported: ImportedMap) -> None:
        self._typed = ""
        self._map_editor.map_changed(imported.put_into(self._model.draft))
        self._map_editor.move_to_centre()

    def _free_cells(self) -> list[Cell]:
        """Where newcomers can stand, nearest the cursor first, up to the limit of combatants."""
        pieces, taken = self._model.pieces, 0
        for piece in pieces.combatants:
            taken |= piece.cells
        room = MOST_COMBATANTS - sum(piece.size for piece in pieces.combatants)
        start = pieces.free_cell_near(self._map_editor.cursor)
        return free_cells(pieces.board, start, taken, max(0, room))

    def _add(self, imported: Imported, side: int) -> None:
        model, cells = self._model, self._free_cells()
        newcomers = imported.first(len(cells))
        firsts = accumulate((each.size for each in newcomers), initial=0)
        units = [
            each.placed(model.pieces.grid.place(cells[first]))
            for each, first in zip(newcomers, firsts, strict=False)
        ]
        with model.draft.step():
            for key, rows in imported.rows.items():
                for name, row in rows.items():
                    model.draft.set((key, name), row)
            model.ensure_side(side)
            model.draft.extend(("sides", side, "units"), units)
        self._typed = ""
        model.refresh()
        self._screen.notify(f"Added {sum(each.size for each in newcomers)}, around the cursor.")
