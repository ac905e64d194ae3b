"""The check of Lite, Cepheus, psionics and regression: 2d6 and its modifiers, for 8 or more."""

from collections.abc import Iterable
from fractions import Fraction

from tactical.engine.mechanics.referee import Referee
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Check, Modifier, Roll, modifiers, net
from tactical.util.dice import at_least, totals

TARGET = 8
NEEDS = f"{TARGET}+ on 2d6"
UNSKILLED = -3
EXCEPTIONAL = 6  # the Effect at which a hit always wounds


def characteristic_dm(score: int) -> int:
    return score // 3 - 2


def skill_modifier(skill: str, level: int | None) -> Modifier:
    return Modifier("unskilled", UNSKILLED) if level is None else Modifier(skill, level)


def characteristic_modifier(name: str, score: int) -> Modifier:
    return Modifier(f"{name} {score}", characteristic_dm(score))


def chance(applied: Iterable[Modifier]) -> Fraction:
    return at_least(TARGET - net(applied))


def spread(applied: Iterable[Modifier]) -> dict[int, Fraction]:
    """The chance of each total."""
    bonus = net(applied)
    return {roll + bonus: Fraction(ways, 36) for roll, ways in totals(2).items()}


def roll(referee: Referee, unit: Combatant, what: str, applied: tuple[Modifier, ...]) -> Roll:
    return referee.make_check(unit, what, Check(2, 6, applied, TARGET))


def against_stun(resistance: Check, force: int) -> Check:
    """The check to stay conscious. `force` is what the stun's dice come to, less armour."""
    return resistance._replace(modifiers=modifiers(*resistance.modifiers, ("stun", -force)))
