"""Bursts in Mutant Future: cover halves the dice, and so does a saving throw."""

from fractions import Fraction

from attrs import evolve

from tactical.engine.mechanics.burst_rules import BurstOdds, Exposure, Placing, halved
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import Attacks, Bursts
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Check, modifiers
from tactical.engine.model.sheet import Stats, Weapon
from tactical.rules.common.bursts import plain_shot
from tactical.rules.mutant_future import attacks, checks, wounds
from tactical.rules.mutant_future.attacks import MutantShot
from tactical.rules.mutant_future.charts import Save
from tactical.rules.mutant_future.effects import Damage
from tactical.rules.mutant_future.harm import DamageType
from tactical.rules.mutant_future.sheet import sheet_of
from tactical.util.dice import DicePool, at_least
from tactical.util.errors import Refusal

CELL_AC = 9
UNSEEN = -4
POINTS_A_STEP = 3  # of a miss on the d20, for each step of scatter
COVER_AGAINST_STUN = 4


class MutantBursts(Bursts):
    def __init__(self, attacks: Attacks) -> None:
        self._attacks = attacks

    def aim(self, attacker: Stats, weapon: Weapon, placing: Placing) -> Check | Refusal:
        bare = evolve(sheet_of(attacker), ac=CELL_AC, shield=False, mutations={}, skills=()).stats()
        shot = plain_shot(self._attacks, attacker, bare, weapon, placing)
        if isinstance(shot, Refusal):
            return shot
        assert isinstance(shot, MutantShot)
        applied = modifiers(*shot.modifiers, ("unseen", UNSEEN if placing.unseen else 0))
        return Check(1, 20, applied, shot.target)

    def scatter(self, short_by: int, metres: float) -> float:
        return super().scatter(-(-short_by // POINTS_A_STEP), metres)

    def after_attack(self, referee: Referee, attacker: Combatant) -> None:
        attacks.tire(referee, attacker)

    def damage_odds(self, target: Stats, exposure: Exposure) -> BurstOdds:
        dice, type = _dice(exposure), _type(exposure)
        saves = checks.save(sheet_of(target), Save.ENERGY, type).chance
        endures, hurts = wounds.endurance(target), _least_that_hurts(target)
        hurt = down = Fraction(0)
        worth = 0.0
        for pool, weight in (halved(dice), saves), (dice, 1 - saves):
            outcomes = Damage(pool, type=type).outcomes(target) if pool.number else {}
            for amount, chance in outcomes.items():
                hurt += weight * chance if amount >= hurts else 0
                down += weight * chance if amount >= endures else 0
                worth += float(weight * chance) * min(1, amount / endures)
        return BurstOdds(hurt, down, down if sheet_of(target).mook else Fraction(0), worth)

    def damage(self, referee: Referee, side: int, target: Combatant, exposure: Exposure) -> None:
        dice, type = _dice(exposure), _type(exposure)
        halvings = ["cover"] if exposure.covered else []
        save = checks.save(sheet_of(target.stats), Save.ENERGY, type)
        if dice.number and _saves(referee, target, Save.ENERGY, save):
            dice, halvings = halved(dice), [*halvings, "the save"]
        how = f", halved by {' and '.join(halvings)}" if halvings else ""
        wounds.roll_damage(referee, side, target, dice, exposure.cause + how, type)

    def stun_chance(self, target: Stats, exposure: Exposure) -> Fraction:
        overcomes = at_least(_vigour(target) - exposure.dice.bonus, *exposure.dice[:2])
        return overcomes * (1 - _stun_save(target, exposure).chance)

    def stun(self, referee: Referee, side: int, target: Combatant, exposure: Exposure) -> bool:
        if _saves(referee, target, Save.STUN, _stun_save(target.stats, exposure)):
            return False
        (number, sides, bonus), most = exposure.dice, _vigour(target.stats) - 1
        check = Check(number, sides, modifiers(("weapon", bonus)), most, under=True)
        return not referee.make_check(target, "to stay conscious", check).passes

    def resistance(self, target: Stats) -> Check:
        return checks.save(sheet_of(target), Save.DEATH, DamageType.POISON)


def _vigour(target: Stats) -> int:
    """The roll of a stun's dice that knocks it out: a third of its hit points, rounded up."""
    return -(-target.health[0] // 3)


def _dice(exposure: Exposure) -> DicePool:
    return halved(exposure.dice) if exposure.covered else exposure.dice


def _type(exposure: Exposure) -> DamageType:
    return DamageType.HEAT if exposure.burns else DamageType.PLAIN


def _stun_save(target: Stats, exposure: Exposure) -> Check:
    cover = modifiers(("cover", COVER_AGAINST_STUN if exposure.covered else 0))
    save = checks.save(sheet_of(target), Save.STUN)
    return save._replace(modifiers=save.modifiers + cover)


def _saves(referee: Referee, unit: Combatant, against: Save, check: Check) -> bool:
    return referee.make_check(unit, f"save vs {against}", check).passes


def _least_that_hurts(target: Stats) -> int:
    """The damage that gets past any screen and spare hit points."""
    return wounds.endurance(target._replace(health=(1,)))
