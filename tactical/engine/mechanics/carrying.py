"""Carrying off a live enemy. The ruleset decides who is caught, and who breaks free.

Whoever is carried stays active and shares the carrier's cell, but is out of everyone's way and
cannot be attacked.
"""

from tactical.engine.events import Grabbed, Released
from tactical.engine.mechanics import casualties, extended_actions, movement, triggers
from tactical.engine.mechanics.referee import Referee
from tactical.engine.model.combatant import Combatant, Status


def grab(referee: Referee, carrier: Combatant, carried: Combatant) -> None:
    release(referee, carried, f"{carried.name} was grabbed")
    triggers.cancel(referee, carried)
    extended_actions.interrupt(referee, carried, "grabbed")
    referee.emit(Grabbed(carried.id, carrier.id))
    movement.after_move(referee, carrier, (carrier.cell,))


def release(referee: Referee, unit: Combatant, why: str = "") -> None:
    """Separate a combatant from its carrier, or from whoever it carries."""
    battle = referee.battle
    carried = unit if unit.carrying is None else battle.units[unit.carrying]
    if carried.carrier is None:
        return
    cells = [carried.cell]
    if carried.active:
        taken = battle.taken_by_others(carried)
        cells = movement.free_cells(battle.board, carried.cell, taken, 1) or cells
    referee.emit(Released(carried.id, cells[0], why))
    movement.after_move(referee, carried, cells)


def deliver(referee: Referee, carrier: Combatant) -> None:
    """Capture whoever is being carried, if the carrier stands in its side's goal zone."""
    battle, setup = referee.battle, referee.battle.setup
    goal = setup.sides[carrier.side].goal
    if carrier.carrying is not None and goal is not None and setup.areas[goal] >> carrier.cell & 1:
        why = f"carried to {setup.zones[goal].name}"
        casualties.set_status(referee, battle.units[carrier.carrying], Status.CAPTURED, why)
