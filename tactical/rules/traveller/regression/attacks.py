"""Attacks by and on those who have been made younger, and weapons that take years or grab.

The ruleset works each shot out twice, for today's skills and for the earlier ones. Only if the two
differ is there an EDU check to weigh or to roll.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from attrs import evolve, frozen

from tactical.engine.events import ConditionSet
from tactical.engine.mechanics import condition_changes
from tactical.engine.mechanics.effects import CARRY_OFF_WORTH, Grab
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import Attacks
from tactical.engine.mechanics.shots import CONTACT, Mode, Odds, Shot, Situation
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import net
from tactical.engine.model.sheet import Stats, Weapon
from tactical.rules.traveller.regression import years
from tactical.rules.traveller.regression.display import GRAB, needs_with_check
from tactical.rules.traveller.regression.recall import Recall, weighted
from tactical.rules.traveller.regression.versions import life_of, term_of, versions
from tactical.rules.traveller.sheet import TravellerWeapon, sheet_of
from tactical.util.errors import Refusal

# The counter that keeps one EDU check for the further pulls and bullets of an attack.
RECALL = "recall"
FAILED, PASSED = 1, 2


@frozen(eq=False)
class CheckedShot(Shot):
    """Two shots, of which an EDU check picks one."""

    passed: Shot
    failed: Shot
    chance: Fraction  # of passing: 0 or 1 once it has been rolled
    parry: bool  # the check is the defender's


class AgeingAttacks(Attacks):
    """A ruleset's own attacks, with regression laid over them."""

    def __init__(self, plain: Attacks, recall: Recall) -> None:
        self._plain = plain
        self._recall = recall

    def modes(self, stats: Stats, weapon: Weapon) -> tuple[Mode, ...]:
        return self._plain.modes(stats, weapon)

    def may_shoot(self, began_engaged: bool, engaged: bool) -> bool:
        return self._plain.may_shoot(began_engaged, engaged)

    def as_attacker(self, stats: Stats) -> Stats:
        return self._plain.as_attacker(stats)

    def as_target(self, stats: Stats) -> Stats:
        return self._plain.as_target(stats)

    def shot(
        self,
        attacker: Stats,
        target: Stats,
        weapon: Weapon,
        mode: Mode,
        situation: Situation,
        pull: int,
        bullet: int,
    ) -> Shot | Refusal:
        plain = self._plain.shot
        if not (life_of(attacker) or life_of(target)) and weapon.wounds:
            return plain(attacker, target, weapon, mode, situation, pull, bullet)
        defenders = dict.fromkeys(versions(target))

        def made_by(stats: Stats) -> Shot | Refusal:
            shots = [plain(stats, foe, weapon, mode, situation, pull, bullet) for foe in defenders]
            if shots[0] is shots[-1]:
                return _with_effect(shots[0], target, situation)
            today, then = (_with_effect(shot, target, situation) for shot in shots)
            return _either(today, then, self._recall.chance(target), parry=True)

        if not term_of(attacker):
            return made_by(versions(attacker)[0])
        rolled = attacker.condition(RECALL) if pull or bullet else 0
        chance = Fraction(rolled == PASSED) if rolled else self._recall.chance(attacker)
        today, then = map(made_by, versions(attacker))
        return _either(today, then, chance)

    def odds(self, shots: Sequence[Shot], target: Stats) -> Odds:
        first = shots[0]
        if type(first) is CheckedShot:
            checked, chance = cast("Sequence[CheckedShot]", shots), first.chance
            passed = self.odds([shot.passed for shot in checked], target)
            failed = self.odds([shot.failed for shot in checked], target)
            return Odds(
                weighted(passed.down, failed.down, chance),
                weighted(passed.dead, failed.dead, chance),
                failed.worth + float(chance) * (passed.worth - failed.worth),
            )
        if not first.effects:
            return self._plain.odds(shots, target)
        if isinstance(effect := first.effects[0], years.TakeYears):
            hits = sum((shot.hit for shot in shots), Fraction(0))
            return Odds(Fraction(0), Fraction(0), effect.harm(target, hits))
        return Odds(Fraction(0), Fraction(0), CARRY_OFF_WORTH * float(first.hit))

    def expected_damage(self, shots: Sequence[Shot], target: Stats) -> Fraction:
        first = shots[0]
        if type(first) is CheckedShot:
            checked = cast("Sequence[CheckedShot]", shots)
            passed = self.expected_damage([shot.passed for shot in checked], target)
            failed = self.expected_damage([shot.failed for shot in checked], target)
            return weighted(passed, failed, first.chance)
        return Fraction(0) if first.effects else self._plain.expected_damage(shots, target)

    def roll(self, referee: Referee, attacker: Combatant, target: Combatant, shot: Shot) -> bool:
        while type(shot) is CheckedShot:
            passed = bool(shot.chance)
            if shot.chance not in (0, 1):
                passed = self._recall.roll(referee, target if shot.parry else attacker)
                if not shot.parry and shot.mode.pulls * shot.mode.bullets > 1:
                    referee.emit(ConditionSet(attacker.id, RECALL, PASSED if passed else FAILED))
            shot = shot.passed if passed else shot.failed
        return self._plain.roll(referee, attacker, target, shot)

    def end_round(self, referee: Referee) -> None:
        for unit in referee.battle.units:
            if unit.stats.conditions:
                condition_changes.clear(referee, unit, RECALL)


def _either(
    passed: Shot | Refusal, failed: Shot | Refusal, chance: Fraction, parry: bool = False
) -> Shot | Refusal:
    if isinstance(passed, Refusal) or isinstance(failed, Refusal):
        return passed
    if not (change := net(failed.modifiers) - net(passed.modifiers)):
        return passed
    shown, hit = passed if chance else failed, weighted(passed.hit, failed.hit, chance)
    needs = needs_with_check(shown.needs, change, chance, parry)
    common = shown.weapon, shown.mode, shown.modifiers, needs, shown.damage, hit
    return CheckedShot(
        *common, passed, failed, chance, parry, effects=shown.effects, pool=shown.pool
    )


def _with_effect(shot: Shot | Refusal, target: Stats, situation: Situation) -> Shot | Refusal:
    """A shot with what it does in place of damage, or why it would do nothing to this target."""
    if isinstance(shot, Refusal) or shot.weapon.wounds:
        return shot
    weapon, small = cast(TravellerWeapon, shot.weapon), years.is_small(target)
    if weapon.grab and small and situation.band == CONTACT:
        return evolve(shot, damage=GRAB, pool=None, effects=(Grab(),))
    if not weapon.regress:
        return Refusal(
            "Needs base contact." if small else "Only a Child or younger can be carried off."
        )
    if life_of(target) is None:
        robot = sheet_of(target).robot
        return Refusal(
            "A robot cannot be made younger." if robot else "The target has no age to lose."
        )
    effect = years.TakeYears(weapon.regress)
    return evolve(shot, damage=f"{weapon.regress} years", pool=weapon.regress, effects=(effect,))
