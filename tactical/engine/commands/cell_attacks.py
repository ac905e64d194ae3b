"""The command that throws a grenade, fires a launcher, or shoots at something breakable."""

from collections.abc import Iterator

from attrs import define

from tactical.engine.commands.base import (
    Command,
    action_refusal,
    morale_refusal,
    take_in_hand,
    weapon_refusal,
)
from tactical.engine.mechanics import aiming, cell_attacks, explosions
from tactical.engine.mechanics.cell_attacks import CellShot
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.shots import WINDED
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant
from tactical.grid.cells import Cell, each
from tactical.util.errors import Refusal


@define
class AttackCell(Command):
    cell: Cell
    weapon: int

    def refusal(self, view: View) -> str:
        shot = self.aim(view)
        return shot if isinstance(shot, Refusal) else ""

    def aim(self, view: View) -> CellShot | Refusal:
        if refusal := readiness_refusal(view, self.weapon):
            return Refusal(refusal)
        actor = view.actor
        return cell_attacks.shot_at(view, actor, actor.weapons[self.weapon].weapon, self.cell)

    def resolve(self, referee: Referee, actor: Combatant) -> None:
        view, weapon = referee.views[actor.side], actor.weapons[self.weapon].weapon
        shot = cell_attacks.shot_at(view, actor, weapon, self.cell)
        mode = cell_attacks.mode_for(referee.rules, actor, self.weapon)
        assert mode and isinstance(shot, CellShot)
        if not weapon.is_grenade:
            take_in_hand(referee, actor, self.weapon)
        explosions.attack(referee, actor, self.weapon, mode.rounds, shot)


def readiness_refusal(view: View, slot: int) -> str:
    """Why the actor cannot attack any cell with a weapon now. A grenade need not be in hand."""
    actor = view.actor
    is_grenade = 0 <= slot < len(actor.weapons) and actor.weapons[slot].weapon.is_grenade
    if not is_grenade and (refusal := weapon_refusal(view, slot)):
        return refusal
    weapon, rounds, *_ = actor.weapons[slot]
    mode = cell_attacks.mode_for(view.rules, actor, slot)
    if mode is None:
        return f"The {weapon.name} cannot be aimed at a cell."
    if is_grenade and not rounds:
        return f"No {weapon.name} is left."
    if view.round <= actor.winded_until:
        return WINDED
    return (
        action_refusal(view)
        or morale_refusal(view)
        or aiming.mode_refusal(view, actor, slot, mode, bool(view.turn.engaged))
    )


def likely_cell_attacks(view: View) -> Iterator[AttackCell]:
    """Each area weapon at each known enemy, and each gun at all that it could wreck."""
    actor = view.actor
    for slot, carried in enumerate(actor.weapons):
        if readiness_refusal(view, slot):
            continue
        if carried.weapon.burst:
            cells = [enemy.cell for enemy in view.enemies() + view.ghosts()]
        else:
            cells = list(each(cell_attacks.targets(view, actor, carried.weapon)))
        yield from (AttackCell(cell, slot) for cell in cells)
