"""Conditions as they end, wear off, or do harm each round."""

from tactical.engine.events import ConditionSet
from tactical.engine.mechanics.referee import Referee
from tactical.engine.model import conditions
from tactical.engine.model.combatant import FALLEN, Combatant
from tactical.engine.model.conditions import CONDITIONS, CONTROLLER, POSSESSED, POSSESSING


def clear(referee: Referee, unit: Combatant, name: str, text: str = "") -> None:
    if unit.stats.condition(name):
        referee.emit(ConditionSet(unit.id, name, 0, text))


def end_harmful(referee: Referee, unit: Combatant) -> None:
    """End the conditions that do damage each round. It is logged for someone with health left."""
    for name, _, condition in conditions.held(unit.stats):
        if condition.damage_each_round:
            clear(referee, unit, name, condition.ending if any(unit.stats.health) else "")


def end_by_wound(referee: Referee, unit: Combatant) -> None:
    for name, _, condition in conditions.held(unit.stats):
        if condition.ended_by_wound:
            clear(referee, unit, name, condition.ending if any(unit.stats.health) else "")


def end_by_attack(referee: Referee, unit: Combatant) -> None:
    for name, _, condition in conditions.held(unit.stats):
        if condition.ended_by_attack:
            clear(referee, unit, name)


def end_control(referee: Referee, unit: Combatant) -> None:
    """Someone is out of the fight: those whom it controlled go free, and its possessor falls."""
    for other in referee.battle.units:
        if not (other.stats.conditions and (number := other.stats.condition(CONTROLLER))):
            continue
        if other is not unit and number != unit.id + 1:
            continue
        possessed = other.stats.condition(POSSESSED)
        clear(referee, other, CONTROLLER)
        for name, _, condition in conditions.held(other.stats):
            if condition.compels:
                clear(referee, other, name, condition.ending if other.active else "")
        for user in referee.battle.units[number - 1 : number] if possessed else ():
            falls = user.active and other.status in FALLEN
            ending = CONDITIONS[POSSESSING].ending if user.active and not falls else ""
            clear(referee, user, POSSESSING, ending)
            if falls:
                referee.rules.wounds.lose(referee, user, sum(user.stats.health), "its host fell")


def end_round(referee: Referee, unit: Combatant) -> None:
    for _, value, condition in conditions.held(unit.stats):
        if condition.damage_each_round and unit.active:
            referee.rules.wounds.lose(referee, unit, value, condition.label)
    for name, value in unit.stats.conditions:
        if (timed := conditions.find(name)) and timed.timed and value != conditions.ENDLESS:
            text = timed.ending if value == 1 and unit.active else ""
            referee.emit(ConditionSet(unit.id, name, value - 1, text))
