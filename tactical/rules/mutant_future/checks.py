"""Rolls other than attacks: ability checks and saves."""

from fractions import Fraction

from tactical.engine.events import Checked
from tactical.engine.mechanics.referee import Referee
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Check, Modifier, Roll, modifiers, net
from tactical.rules.mutant_future import traits
from tactical.rules.mutant_future.charts import Save
from tactical.rules.mutant_future.harm import DamageType
from tactical.rules.mutant_future.sheet import MutantSheet, sheet_of
from tactical.util.names import Catalogue

# What each adds to the die, which has to come out low.
DIFFICULTIES = Catalogue("difficulty", [("Easy", -4), ("Normal", 0), ("Hard", 4)])
UNSKILLED = 4


def ability_check(
    referee: Referee, unit: Combatant, ability: int, what: str, applied: tuple[Modifier, ...] = ()
) -> bool:
    score = sheet_of(unit.stats).abilities[ability]
    roll = referee.check(unit.side, 1, 20, f"{what}: {unit.name}", applied, score, under=True)
    passed = roll.dice[0] <= passing(score, roll.modifiers)
    referee.emit(Checked(unit.id, what, roll, passed))
    return passed


def save(sheet: MutantSheet, against: Save, type: DamageType = DamageType.PLAIN) -> Check:
    applied = modifiers(*traits.save_bonuses(sheet.traits, sheet.abilities, against, type))
    return Check(1, 20, applied, sheet.save(against))


def saving_throw(
    referee: Referee, unit: Combatant, against: Save, type: DamageType = DamageType.PLAIN
) -> Roll:
    what = f"save vs {type if type is DamageType.POISON else against}"
    return referee.make_check(unit, what, save(sheet_of(unit.stats), against, type))


def chance_to_fail(sheet: MutantSheet, against: Save, type: DamageType) -> Fraction:
    return 1 - save(sheet, against, type).chance


def passing(score: int, applied: tuple[Modifier, ...]) -> int:
    """The highest face that passes: a 1 always does, and a 20 never."""
    return max(1, min(19, score - net(applied)))
