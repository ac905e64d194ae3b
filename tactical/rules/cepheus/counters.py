"""Cepheus's own counters on a combatant. Saves hold these names, so never change one."""

from tactical.engine.events import ConditionSet
from tactical.engine.mechanics.referee import Referee
from tactical.engine.model.combatant import Combatant

STANCE = "stance"
POLICY = "policy"  # of reacting. Without it a combatant is not yet in the fight, and never reacts
AIM, AIM_TO_KILL = "aim", "aim to kill"  # each is its bonus
AIM_AT = "aim at"  # one more than the target's id
REACTED = "reacted"  # the reactions that still hinder it
FREE_DODGES = "free dodges"  # those that a drug has given this round
SUPPRESSED = "suppressed"  # rounds
PINNED = "pinned"  # suppressed since its last turn
MOVED = "moved"  # whole tens of metres, in its last turn
HASTENING, HASTENED = "hastening", "hastened"  # for the next round, and in this one
LED = "led"
GRAPPLING = "grappling"  # one more than the other's id
FATIGUED = "fatigued"
URGE = "urge"  # an animal's: one more than its fallen, when it last chose to fight
# These are followed by a name.
ONSET = "onset "  # rounds until a drug works
DRUGGED = "drugged "
HITS = "hits "  # on one of a robot's systems


def put(referee: Referee, unit: Combatant, name: str, value: int, text: str = "") -> None:
    """Set a counter, unless that would change nothing and say nothing."""
    if text or unit.stats.condition(name) != value:
        referee.emit(ConditionSet(unit.id, name, value, text))


def add(referee: Referee, unit: Combatant, name: str, more: int, text: str = "") -> None:
    put(referee, unit, name, unit.stats.condition(name) + more, text)


def lose_aim(referee: Referee, unit: Combatant, text: str = "") -> None:
    if unit.stats.condition(AIM_AT):
        put(referee, unit, AIM_AT, 0, text if unit.active else "")
        put(referee, unit, AIM, 0)
        put(referee, unit, AIM_TO_KILL, 0)
