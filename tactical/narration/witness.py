"""What one side can see of a battle, for the log and the story."""

import re
from typing import NamedTuple

from tactical.engine.model.battle import Battle
from tactical.grid.cells import Cell


class Witness(NamedTuple):
    battle: Battle
    side: int | None  # None sees everything

    def is_on(self, side: int) -> bool:
        """Whether it knows what only this side knows."""
        return self.side in (None, side)

    def sees(self, unit_id: int) -> bool:
        battle, side = self
        unit = battle.units[unit_id]
        if side is None or unit.side == side or unit_id in battle.sides[side].knowledge.seen:
            return True
        # Sightings follow a move, but covering fire catches an enemy in the middle of one.
        return any(
            trigger.side == side and unit_id in trigger.sprung_by and trigger.cells >> unit.cell & 1
            for trigger in battle.triggers
        )

    def knows_route(self, unit_id: int) -> bool:
        """False for an enemy in fog, who may be out of sight by the end of the move."""
        return self.is_on(self.battle.units[unit_id].side) or not self.battle.setup.fog

    def subject(self, unit_id: int) -> str:
        """A name to begin a sentence with."""
        return self.battle.units[unit_id].name if self.sees(unit_id) else "An unseen enemy"

    def object(self, unit_id: int) -> str:
        return self.battle.units[unit_id].name if self.sees(unit_id) else "someone unseen"

    def place(self, cell: Cell) -> str:
        column, row = self.battle.board.grid.place(cell)
        return f"{column},{row}"

    def may_read(self, text: str) -> bool:
        """Whether a text names nobody who is out of sight."""
        return all(self.sees(unit.id) for unit in self.battle.units if unit.name in text)

    def masked(self, text: str) -> str:
        """A text without the name of anyone who is out of sight."""
        shown = {unit.name: self.object(unit.id) for unit in self.battle.units}
        names = "|".join(map(re.escape, sorted(shown, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda name: shown[name[0]], text)

    def brackets(self, *notes: str) -> str:
        """The notes that it may read, as " (first; second)"."""
        shown = [note for note in notes if note and self.may_read(note)]
        return f" ({'; '.join(shown)})" if shown else ""
