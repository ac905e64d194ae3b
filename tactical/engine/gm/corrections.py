"""GM commands that set a combatant's wounds or position, and update what depends on them."""

from abc import abstractmethod

from attrs import define

from tactical.engine.events import Released
from tactical.engine.events.gm import HealthSet, Placed, Reopened, TurnReset
from tactical.engine.gm.commands import GmCommand
from tactical.engine.mechanics import (
    casualties,
    condition_changes,
    extended_actions,
    fog,
    movement,
    rounds,
    triggers,
)
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import rules_of
from tactical.engine.model.battle import BEFORE_TURNS, Battle
from tactical.engine.model.combatant import FALLEN, Combatant, Status
from tactical.engine.model.setup import UnitId
from tactical.grid.cells import Cell

BY_THE_GM = "set by the GM"


class Correction(GmCommand):
    """It is allowed even after the battle has ended, and the outcome is then decided again."""

    __slots__ = ()

    def resolve(self, referee: Referee) -> None:
        battle = referee.battle
        if battle.outcome:
            referee.emit(Reopened())
        self.change(referee)
        fog.update_sightings(referee)
        rounds.end_if_decided(referee)
        if battle.turn and battle.actor.active:
            _reset_turn(referee)
        else:
            rounds.advance(referee)

    @abstractmethod
    def change(self, referee: Referee) -> None: ...


@define
class SetWounds(Correction):
    unit: UnitId
    health: tuple[int, ...]
    status: Status | None = None  # None leaves it to the rules

    def refusal(self, battle: Battle) -> str:
        unit = battle.units[self.unit]
        gauges = unit.stats.sheet.gauges
        if len(self.health) != len(gauges):
            return f"{unit.name} has {', '.join(gauges)}."
        for name, left, full in zip(gauges, self.health, unit.stats.full, strict=True):
            if not 0 <= left <= full:
                return f"{unit.name}'s {name} goes from 0 to {full}, not {left}."
        if self.status and self.status not in statuses(battle):
            return f"Nobody can be set to {self.status} in this battle."
        if self.status is Status.ACTIVE and (ruled := self._status_from_wounds(battle)) in FALLEN:
            return f"Those wounds leave {unit.name} {ruled}: lighten them first."
        status = self.result(battle)
        if (self.health, status) == (unit.stats.health, unit.status):
            return f"That is how {unit.name} is now."
        if status is Status.ACTIVE and unit.cell and not _room_to_stand(battle, unit):
            return f"{unit.name} has no room to get up."
        return ""

    def result(self, battle: Battle) -> Status:
        """The combatant's status after this command."""
        unit, status = battle.units[self.unit], self.status or self._status_from_wounds(battle)
        if status is Status.ACTIVE and (unit.left_from or unit.status is Status.FLED):
            return Status.FLED
        # The rules of wounds know nothing of surrender, nor of first aid.
        captured = status is Status.ACTIVE and unit.status is Status.CAPTURED
        stable = status is Status.DYING and unit.stabilised and not self._lowers_health(unit)
        return unit.status if not self.status and (captured or stable) else status

    def change(self, referee: Referee) -> None:
        battle = referee.battle
        unit, status = battle.units[self.unit], self.result(battle)
        if self.health != unit.stats.health:
            worse = self._lowers_health(unit)
            referee.emit(HealthSet(unit.id, self.health))
            referee.rules.wounds.after_correction(referee, unit)
            if self.health == unit.stats.full:
                condition_changes.end_harmful(referee, unit)
            if worse:
                extended_actions.interrupt(referee, unit, "wounded")
        if status is not unit.status:
            gets_up = status is Status.ACTIVE and unit.cell
            if gets_up and (cell := _room_to_stand(battle, unit)[0]) != unit.cell:
                referee.emit(Placed(unit.id, cell))
            casualties.set_status(referee, unit, status, BY_THE_GM)
            if gets_up:
                movement.after_move(referee, unit, (unit.cell,))

    def _status_from_wounds(self, battle: Battle) -> Status:
        rules, stats = rules_of(battle.setup), battle.units[self.unit].stats
        status = rules.wounds.status(stats._replace(health=self.health))
        return status if status in statuses(battle) else Status.UNCONSCIOUS

    def _lowers_health(self, unit: Combatant) -> bool:
        return any(map(int.__lt__, self.health, unit.stats.health))


@define
class PlaceUnit(Correction):
    """Put a combatant on a cell. It costs no movement, and draws no covering fire."""

    unit: UnitId
    cell: Cell

    def refusal(self, battle: Battle) -> str:
        unit, board = battle.units[self.unit], battle.board
        if self.cell <= 0 or not board.walkable >> self.cell & 1:
            return "Nobody can stand there."
        if board.closed >> self.cell & 1:
            return "That door is shut."
        if self.cell == unit.cell:
            return f"{unit.name} is there now."
        if unit.status not in FALLEN and battle.taken_by_others(unit) >> self.cell & 1:
            return "Someone is standing there."
        return ""

    def change(self, referee: Referee) -> None:
        battle = referee.battle
        unit = battle.units[self.unit]
        left = unit.cell
        referee.emit(Placed(unit.id, self.cell))
        if unit.carrier is not None:
            referee.emit(Released(unit.id, self.cell, BY_THE_GM))
        triggers.cancel(referee, unit)
        for worker in unit, *extended_actions.carers(battle.units, unit):
            extended_actions.interrupt(referee, worker, f"{unit.name} was moved")
        movement.after_move(referee, unit, (left, self.cell))


def statuses(battle: Battle) -> list[Status]:
    """The statuses that a GM can set."""
    excluded = [Status.FLED]
    if not rules_of(battle.setup).wounds.has_death_saves:
        excluded.append(Status.DYING)
    return [status for status in Status if status not in excluded]


def _room_to_stand(battle: Battle, unit: Combatant) -> list[Cell]:
    """The cell where it can stand up, if any. Someone else may be standing on its own."""
    taken = battle.taken_by_others(unit)
    if unit.active or not taken >> unit.cell & 1:
        return [unit.cell]
    return movement.free_cells(battle.board, unit.cell, taken, 1)


def _reset_turn(referee: Referee) -> None:
    battle = referee.battle
    turn, actor = battle.current, battle.actor
    if battle.phase in BEFORE_TURNS or turn.steps or turn.acted or turn.minor:
        return
    terms = rounds.turn_terms(battle, actor)
    carried = actor.carrier is not None
    if (*terms[:4], carried) != (turn.move, turn.run, turn.engaged, turn.hindrance, turn.carried):
        referee.emit(TurnReset(*terms))
