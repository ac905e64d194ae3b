"""Orders that one key gives for several commands in a row."""

from typing import Protocol

from tactical.engine.commands import Announce, Attack, Command, EndTurn
from tactical.engine.mechanics.view import View
from tactical.grid.cells import Cell
from tactical.ui.battle.orders import Orders, OrderStage


class StandingOrder(Protocol):
    def next_command(self, orders: Orders) -> Command | None:
        """None ends the order, and the player chooses again."""


class FullAttack:
    """Every pull of an attack from one cell, while the target stands and it can hit.

    If the move to that cell is cut short or shows a new enemy, the player chooses again.
    """

    def __init__(self, orders: Orders, attack: Attack, cell: Cell) -> None:
        self._attack, self._cell, self._turn = attack, cell, orders.turn
        self._seen = {enemy.id for enemy in orders.choices.enemies}

    def next_command(self, orders: Orders) -> Command | None:
        as_planned = orders.turn is self._turn and orders.actor.cell == self._cell
        if (
            not as_planned
            or orders.turn.burst
            or {e.id for e in orders.choices.enemies} - self._seen
        ):
            return None
        return self._attack if orders.choices.odds_of(self._attack) else None


class PassRound:
    """Ends each of a side's turns until the round is over, or what the side sees has changed."""

    def __init__(self, view: View) -> None:
        self._began = _situation(view)

    def next_command(self, orders: Orders) -> Command | None:
        return passing(orders) if _situation(orders.view) == self._began else None


def passing(orders: Orders) -> Command:
    """The command that does nothing."""
    return Announce() if orders.stage is OrderStage.DECLARE else EndTurn()


def _situation(view: View) -> object:
    units = [(unit.id, unit.cell, unit.status, unit.stats.health) for unit in view.in_sight()]
    return view.side, view.round, units
