"""Changing place without walking: teleporting, being pushed, and losing a weapon."""

from collections.abc import Iterator
from fractions import Fraction
from math import fsum

from attrs import frozen

from tactical.engine.events import Displaced, WeaponLanded
from tactical.engine.mechanics import aiming, carrying, extended_actions, movement, triggers, vision
from tactical.engine.mechanics.abilities import Effect, EffectPreview
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant
from tactical.grid.board import Board
from tactical.grid.cells import Cell, Cells, cells_of, each
from tactical.util.errors import Refusal

MOST_ENEMIES = 3  # that a preview weighs
MOST_ROUNDS_SAVED = 3
ROUNDS_DISARMED = 1.5  # before the weapon is picked up again


def displace(referee: Referee, unit: Combatant, cell: Cell, how: str) -> None:
    """Put a combatant on a cell, or on the nearest free one. `how` is the log's verb."""
    battle, origin = referee.battle, unit.cell
    carrying.release(referee, unit)
    triggers.cancel(referee, unit)
    extended_actions.interrupt(referee, unit, "moved")
    taken = battle.taken_by_others(unit)
    for free in movement.free_cells(battle.board, cell, taken, 1):
        referee.emit(Displaced(unit.id, free, how))
        movement.after_move(referee, unit, (origin, free))


def open_cells(view: View, metres: float | None) -> Cells:
    """The free cells that the actor sees, within a range."""
    actor, board = view.actor, view.board
    cells = vision.sight(board, view.setup.light, actor) & board.walkable & ~board.closed
    if metres is not None:
        cells &= view.grid.disc(actor.cell, view.grid.span(metres))
    return cells & ~cells_of([unit.cell for unit in view.in_sight() if unit.active])


def likely_cells(view: View, metres: float | None) -> Iterator[Cell]:
    """Of the open cells, the one closest to each near enemy, and the one farthest from them."""
    here, apart = view.actor.cell, view.grid.apart
    if not (cells := list(each(open_cells(view, metres)))):
        return
    enemies = [enemy.cell for enemy in nearest_enemies(view, view.actor)]
    found = [min(cells, key=lambda c: (apart(c, enemy), apart(c, here))) for enemy in enemies]
    found.append(max(cells, key=lambda c: min([apart(c, other) for other in enemies or [here]])))
    yield from dict.fromkeys(found)


@frozen
class Teleport(Effect):
    """For an ability that is aimed at a cell: the user goes there."""

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        ours_here, theirs_here = _exchange(view, user)
        ours, theirs = _exchange(view, target)
        walk = view.grid.metres(user.cell, target.cell) / max(1, view.rules.pace(user)[0])
        gain = ours - ours_here + max(0, theirs_here - theirs) if ours else 0
        text = "teleports to {},{}".format(*view.grid.place(target.cell))
        return EffectPreview(text, benefit=float(chance) * gain * min(MOST_ROUNDS_SAVED, walk))

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        displace(referee, user, target.cell, "teleports")


@frozen
class Push(Effect):
    """The target goes straight away from the user, until something is in the way."""

    metres: float
    how: str = "is pushed back"

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        cell = self._end(view.board, user, target, view.in_sight())
        if cell == target.cell:
            return EffectPreview("cannot be pushed back")
        spared = _worth(view, target, user) - _worth(view, target.at(cell), user)
        distance = view.rules.display.distance(view.grid.metres(target.cell, cell))
        return EffectPreview(f"is pushed back {distance}", harm=float(chance) * max(0, spared) / 2)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        battle = referee.battle
        cell = self._end(battle.board, user, target, battle.units)
        if target.active and cell != target.cell:
            displace(referee, target, cell, self.how)

    def _end(
        self, board: Board, user: Combatant, target: Combatant, others: list[Combatant]
    ) -> Cell:
        grid, cell = board.grid, target.cell
        (x, y), (to_x, to_y) = grid.place(user.cell), grid.place(cell)
        longer = max(1, abs(to_x - x), abs(to_y - y))
        step = round((to_x - x) / longer) + grid.stride * round((to_y - y) / longer)
        blocked = board.closed | cells_of([other.cell for other in others if other.active])
        while (
            cell + step in board.steps(cell)
            and not blocked >> cell + step & 1
            and grid.apart(target.cell, cell + step) <= grid.span(self.metres)
        ):
            cell += step
        return cell


@frozen
class Disarm(Effect):
    """The weapon in the target's hand falls where it stands."""

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        if target.weapon.innate:
            return EffectPreview("holds nothing")
        bare = target.at(target.cell)
        bare.let_go()
        armed, unarmed = (
            aiming.plain_worth(view.rules, one.stats, user.stats) for one in (target, bare)
        )
        harm = float(chance) * ROUNDS_DISARMED * max(0, armed - unarmed)
        return EffectPreview(f"drops the {target.weapon.name}", harm=min(harm, float(chance)))

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        if target.active and not target.weapon.innate:
            triggers.cancel(referee, target)
            referee.emit(WeaponLanded(target.id, target.held, target.cell))


def nearest_enemies(view: View, unit: Combatant) -> list[Combatant]:
    enemies = sorted(view.enemies(), key=lambda enemy: view.grid.apart(unit.cell, enemy.cell))
    return enemies[:MOST_ENEMIES]


def _exchange(view: View, unit: Combatant) -> tuple[float, float]:
    """The worth of its best attack from where it stands, and of the enemies' attacks on it."""
    enemies = nearest_enemies(view, unit)
    ours = max([_worth(view, unit, enemy) for enemy in enemies], default=0)
    return ours, fsum([_worth(view, enemy, unit) for enemy in enemies])


def _worth(view: View, attacker: Combatant, target: Combatant) -> float:
    attack = aiming.best_attack(view, attacker, target)
    return attack.odds.worth if attack and not attack.mode.thrown else 0
