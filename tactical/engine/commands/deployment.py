"""The command with which a side takes its places."""

from attrs import define

from tactical.engine.commands.base import Command
from tactical.engine.events import Deployed
from tactical.engine.mechanics import movement
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.view import View
from tactical.engine.model.battle import Phase
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.setup import UnitId
from tactical.grid.cells import Cell, Cells, cells_of


@define
class Deploy(Command):
    """Put some of the side on cells of its zone. The rest stay where the scenario has them."""

    units: tuple[UnitId, ...] = ()
    cells: tuple[Cell, ...] = ()

    ends_turn = True

    def refusal(self, view: View) -> str:
        if view.phase is not Phase.DEPLOYMENT:
            return "A side deploys only before the first round."
        places = {friend.id: friend.cell for friend in view.friends if friend.active}
        if not len(places.keys() & self.units) == len(self.units) == len(self.cells):
            return "Only those who start on the map can be placed, each on one cell."
        free = open_cells(view)
        if not all(cell >= 0 and free >> cell & 1 for cell in self.cells):
            return "That is no free cell of the deployment zone."
        places.update(zip(self.units, self.cells, strict=True))
        return "" if len(set(places.values())) == len(places) else "Two cannot share a cell."

    def resolve(self, referee: Referee, actor: Combatant) -> None:
        battle, cells = referee.battle, list(self.cells)
        others = cells_of([u.cell for u in battle.units if u.active and u.id not in self.units])
        for index, cell in enumerate(cells):
            if others >> cell & 1:  # an enemy whom the side could not know of
                taken = others | cells_of(cells)
                nearest = movement.free_cells(battle.board, cell, taken, 1)
                if not nearest:
                    referee.emit(Deployed(actor.side))
                    return
                cells[index] = nearest[0]
        referee.emit(Deployed(actor.side, self.units, tuple(cells)))


def open_cells(view: View) -> Cells:
    """The cells of the side's deployment zone that hold no closed door, captive or known enemy."""
    zone = view.setup.sides[view.side].deploy
    others = [u.cell for u in view.in_sight() if u.side != view.side or not u.active]
    standing_room = view.board.walkable & ~view.board.closed  # the GM may have painted a wall
    return 0 if zone is None else view.setup.areas[zone] & standing_room & ~cells_of(others)
