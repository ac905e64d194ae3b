"""What the actor and each enemy could do to the other, were the actor in some cell."""

from typing import NamedTuple

from tactical.engine import aiming
from tactical.engine.aiming import Aim
from tactical.engine.combatant import Combatant
from tactical.engine.view import View
from tactical.grid.cells import Cell, Cells, cells_of, first

MOST_COMPARED = 6  # the nearest enemies, for whom a cell's odds are worked out


class Exchange(NamedTuple):
    foe: Combatant
    ours: Aim | None
    theirs: Aim | None
    closing: bool  # the enemy must first move into contact


def exchanges(view: View, enemies: list[Combatant], cell: Cell) -> list[Exchange]:
    """For the nearest enemies in line with the cell."""
    there, found = view.actor.at(cell), []
    foes = [foe for foe in enemies if view.ground.sight(foe.cell) >> cell & 1]
    foes.sort(key=lambda foe: view.grid.apart(cell, foe.cell))
    for foe in foes[:MOST_COMPARED]:
        theirs, blow = _threat(view, foe, there), None
        if not theirs and (spots := _charge(view, foe, cell)):
            blow = _threat(view, foe.at(first(spots)), there)
        ours = aiming.best_attack(view, there, foe)
        found.append(Exchange(foe, ours, theirs or blow, blow is not None))
    return found


def _threat(view: View, foe: Combatant, target: Combatant) -> Aim | None:
    """An enemy's best attack, counting any that it is free to announce."""
    closed = [power.name for power in view.rules.declarable(foe.figure) if power.closed]
    attacks = [
        aim
        for aim in aiming.open_attacks(view, foe, target, announcing=True)
        if not (aim.mode.unannounced and aim.shots[0].weapon.name in closed)
    ]
    return max(attacks, key=lambda aim: (aim.odds.worth, -aim.ammo), default=None)


def _charge(view: View, foe: Combatant, cell: Cell) -> Cells:
    """The places in contact with the cell that an enemy could move to and still attack."""
    ground, stops = view.ground, 0
    move = view.grid.allowance(view.rules.pace(foe)[0])
    others = [unit.cell for unit in view.friends if unit.active and unit is not view.actor]
    if ground.contact(foe.cell) & cells_of(others):
        move //= 2  # a fighting retreat
    for other in others:
        if not ground.contact(other) >> foe.cell & 1:
            stops |= ground.contact(other)
    taken = cells_of([cell, *others])
    reach = ground.flood(1 << foe.cell, taken, stops).within(move // 2) | ground.contact(foe.cell)
    return reach & ground.contact(cell) & ground.walkable & ~taken
