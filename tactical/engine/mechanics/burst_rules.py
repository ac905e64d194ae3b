"""The terms in which a ruleset's `Bursts` role is asked about a burst, and answers."""

from fractions import Fraction
from typing import NamedTuple

from tactical.engine.model.setup import Light
from tactical.util.dice import DicePool

SCATTER = 3.0  # metres for each step by which a roll falls short


class Placing(NamedTuple):
    """What the battlefield adds to an attack on a cell."""

    band: int  # an index into the weapon's bands
    light: Light
    metres: float
    unseen: bool  # the attacker cannot see the cell


class Exposure(NamedTuple):
    """How a burst or a fire reaches one combatant."""

    cause: str
    dice: DicePool
    covered: bool = False
    stuns: bool = False
    burns: bool = False


class BurstOdds(NamedTuple):
    hurt: Fraction  # of any damage
    down: Fraction
    dead: Fraction
    worth: float  # as in `Odds`


def halved(dice: DicePool) -> DicePool:
    """Half as many dice, rounded down, and half the bonus."""
    return DicePool(dice.number // 2, dice.sides, int(dice.bonus / 2))
