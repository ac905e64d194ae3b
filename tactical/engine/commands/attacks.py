"""Commands that fire or swing a weapon."""

from attrs import define

from tactical.engine.commands.base import (
    Command,
    action_refusal,
    morale_refusal,
    take_in_hand,
    weapon_refusal,
)
from tactical.engine.events import AttackBegan, CoveringLaid, Sprayed
from tactical.engine.mechanics import aiming, strikes, vision
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.shots import WINDED, Mode, Shot
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant, Status
from tactical.engine.model.setup import UnitId
from tactical.grid.cells import Cell, Cells, each
from tactical.util.errors import Refusal


@define
class Attack(Command):
    """One trigger pull or blow. Repeat it, at any target, for a rapid mode's next pull."""

    target: UnitId
    weapon: int
    mode: str

    def refusal(self, view: View) -> str:
        target, mode = _enemy_target(view, self.target), _ready_mode(view, self.weapon, self.mode)
        if isinstance(target, Refusal):
            return target
        if isinstance(mode, Refusal):
            return mode
        if mode.covering:
            return "Covering fire is aimed at a cell."
        shot = aiming.shot_at(view, view.actor, target, self.weapon, mode, _pulls_fired(view))
        return shot if isinstance(shot, Refusal) else ""

    def aim(self, view: View) -> aiming.AttackOdds | Refusal:
        """The odds of all the pulls that remain, or the refusal."""
        target = view.unit(self.target)
        if (refusal := self.refusal(view)) or target is None:
            return Refusal(refusal)
        mode = aiming.modes_of(view.rules, view.actor, self.weapon)[self.mode]
        return aiming.attack_odds(view, view.actor, target, self.weapon, mode, _pulls_fired(view))

    def resolve(self, referee: Referee, actor: Combatant) -> None:
        view = referee.views[actor.side]
        mode = aiming.modes_of(view.rules, actor, self.weapon)[self.mode]
        fired = _pulls_fired(view)
        _begin_attack(referee, actor, self.weapon, mode, fired)
        _strike(referee, actor, referee.battle.units[self.target], self.weapon, mode, fired)


@define
class Spray(Command):
    """Send the next bullet of a burst that is still hitting at another enemy."""

    target: UnitId

    def refusal(self, view: View) -> str:
        odds = self.aim(view)
        return odds if isinstance(odds, Refusal) else ""

    def aim(self, view: View) -> aiming.AttackOdds | Refusal:
        turn, actor, target = view.turn, view.actor, _enemy_target(view, self.target)
        if not (turn.burst and turn.volley):
            return Refusal("No burst is under way.")
        if isinstance(target, Refusal):
            return target
        if target.id in turn.burst:
            return Refusal(f"{target.name} has been shot at in this burst.")
        if not _spray_zone(view, turn.burst) >> target.cell & 1:
            return Refusal(f"{target.name} is too far from the first target.")
        weapon, name, fired, _ = turn.volley
        mode = aiming.modes_of(view.rules, actor, weapon)[name]
        return aiming.attack_odds(view, actor, target, weapon, mode, fired - 1, len(turn.burst))

    def resolve(self, referee: Referee, actor: Combatant) -> None:
        battle = referee.battle
        assert battle.current.volley
        weapon, name, fired, _ = battle.current.volley
        mode = aiming.modes_of(referee.rules, actor, weapon)[name]
        _strike(referee, actor, battle.units[self.target], weapon, mode, fired - 1)


@define
class CoveringFire(Command):
    cell: Cell
    weapon: int

    def refusal(self, view: View) -> str:
        if refusal := weapon_refusal(view, self.weapon):
            return refusal
        actor, mode = view.actor, self._mode(view)
        weapon = actor.weapons[self.weapon].weapon
        if mode is None:
            return f"The {weapon.name} cannot lay covering fire."
        if isinstance(ready := _ready_mode(view, self.weapon, mode.name), str):
            return ready
        if self.cell < 0 or not vision.sight(view.board, view.setup.light, actor) >> self.cell & 1:
            return "That cell is not in sight."
        if self.cell == actor.cell:
            return "Aim at another cell."
        if aiming.band(view.board, weapon, actor.cell, self.cell) is None:
            return "That cell is out of range."
        return ""

    def area(self, view: View) -> Cells:
        grid, actor = view.grid, view.actor
        longest = actor.weapons[self.weapon].weapon.bands[-1].metres
        in_range = grid.disc(actor.cell, grid.span(longest))
        return aiming.beaten_zone(view, actor, self.cell) & in_range & grid.walkable

    def resolve(self, referee: Referee, actor: Combatant) -> None:
        view = referee.views[actor.side]
        mode = self._mode(view)
        assert mode
        _begin_attack(referee, actor, self.weapon, mode, 0)
        referee.emit(CoveringLaid(actor.id, self.weapon, self.cell, tuple(each(self.area(view)))))

    def _mode(self, view: View) -> Mode | None:
        modes = aiming.modes_of(view.rules, view.actor, self.weapon).values()
        return next((mode for mode in modes if mode.covering), None)


def has_hasty_attack(view: View) -> bool:
    """Whether the actor could still attack after spending its whole move."""
    actor = view.actor
    return view.turn.may_hurry and any(
        mode.hasty and isinstance(_ready_mode(view, weapon, mode.name), Mode)
        for weapon in range(len(actor.weapons))
        for mode in aiming.modes_of(view.rules, actor, weapon).values()
    )


def _pulls_fired(view: View) -> int:
    volley = view.turn.volley
    return volley.fired if volley else 0


def _enemy_target(view: View, unit: int) -> Combatant | Refusal:
    target = view.unit(unit)
    if target is None or target.side == view.side or not target.cell:
        return Refusal("No such enemy is in sight.")
    if target.status in (Status.DEAD, Status.CAPTURED):
        return Refusal(f"{target.name} is {target.state}.")
    return target


def _ready_mode(view: View, weapon: int, name: str) -> Mode | Refusal:
    """The mode, if the actor can use it at this point of its turn."""
    turn, actor = view.turn, view.actor
    if refusal := weapon_refusal(view, weapon):
        return Refusal(refusal)
    mode = aiming.modes_of(view.rules, actor, weapon).get(name)
    if mode is None:
        return Refusal(f"The {actor.weapons[weapon].weapon.name} has no {name} mode.")
    if turn.volley and turn.may_fire_on:
        if turn.volley[:2] != (weapon, name):
            return Refusal(f"Only the {turn.volley.mode} attack can go on.")
    elif not (mode.hasty and turn.may_hurry) and (refusal := action_refusal(view)):
        return Refusal(refusal)
    if refusal := morale_refusal(view):
        return Refusal(refusal)
    if view.round <= actor.winded_until:
        return WINDED
    refusal = aiming.mode_refusal(view, actor, weapon, mode, bool(turn.engaged))
    return Refusal(refusal) if refusal else mode


def _begin_attack(referee: Referee, actor: Combatant, weapon: int, mode: Mode, fired: int) -> None:
    carried = actor.weapons[weapon]
    take_in_hand(referee, actor, weapon)
    pulls = min(mode.pulls, fired + aiming.pulls_available(carried, mode))
    referee.emit(
        AttackBegan(actor.id, weapon, mode.name, carried.rounds - mode.rounds, fired + 1, pulls)
    )


def _strike(
    referee: Referee, actor: Combatant, target: Combatant, weapon: int, mode: Mode, pull: int
) -> None:
    view = referee.views[actor.side]
    earlier = view.turn.burst
    shot = aiming.shot_at(view, actor, target, weapon, mode, pull, len(earlier))
    assert isinstance(shot, Shot)
    hit = strikes.strike(referee, actor, target, shot)
    if mode.bullets > 1:
        burst = (*earlier, target.id)
        zone = _spray_zone(view, burst) if hit and len(burst) < mode.bullets else 0
        goes_on = any(zone >> foe.cell & 1 and foe.id not in burst for foe in view.enemies())
        if goes_on or earlier:
            referee.emit(Sprayed(burst if goes_on else ()))


def _spray_zone(view: View, burst: tuple[int, ...]) -> Cells:
    first = view.unit(burst[0])
    return aiming.beaten_zone(view, view.actor, first.cell) if first else 0
