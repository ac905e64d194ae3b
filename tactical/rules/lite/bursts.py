"""Bursts in Lite: the dice less armour, with no Effect added. Cover halves the dice."""

from fractions import Fraction

from tactical.engine.events import Wounded
from tactical.engine.mechanics import casualties
from tactical.engine.mechanics.burst_rules import BurstOdds, Exposure, Placing, halved
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import Attacks, Bursts
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Check, modifiers
from tactical.engine.model.sheet import Stats, Weapon
from tactical.rules.common.bursts import plain_shot
from tactical.rules.lite.sheet import characteristic_dm, sheet_of
from tactical.rules.lite.wounds import knock_off_aim
from tactical.rules.traveller import checks, damage
from tactical.rules.traveller.regression.versions import versions
from tactical.rules.traveller.upp import END
from tactical.util.dice import DicePool, totals
from tactical.util.errors import Refusal

UNSEEN = -2


class LiteBursts(Bursts):
    def __init__(self, attacks: Attacks) -> None:
        self._attacks = attacks

    def aim(self, attacker: Stats, weapon: Weapon, placing: Placing) -> Check | Refusal:
        attacker = versions(attacker)[1]
        shot = plain_shot(self._attacks, attacker, attacker, weapon, placing)
        if isinstance(shot, Refusal):
            return shot
        unskilled = checks.skill_modifier("", None) if weapon.is_grenade else None
        applied = modifiers(
            *[modifier for modifier in shot.modifiers if modifier != unskilled],
            ("unseen", UNSEEN if placing.unseen else 0),
        )
        return Check(2, 6, applied, checks.TARGET)

    def damage_odds(self, target: Stats, exposure: Exposure) -> BurstOdds:
        rolls = 6 ** _dice(exposure).number
        weights = [(n, int(chance * rolls)) for n, chance in _past_armour(target, exposure) if n]
        odds = damage.odds((tuple(weights), rolls), target.health, target.health == target.full)
        return BurstOdds(Fraction(sum(ways for _, ways in weights), rolls), *odds)

    def damage(self, referee: Referee, side: int, target: Combatant, exposure: Exposure) -> None:
        if not _dice(exposure).number:
            return
        stats = target.stats
        faces, dealt, how = _roll(referee, side, target, exposure)
        health = damage.wounded(stats.health, stats.health == stats.full, dealt)
        wounded = Wounded(target.id, faces, dealt, health, how)
        casualties.wound(referee, wounded, damage.status(health))
        if dealt:
            knock_off_aim(referee, target)

    def stun_chance(self, target: Stats, exposure: Exposure) -> Fraction:
        fails = [
            chance * (1 - checks.against_stun(self.resistance(target), force).chance)
            for force, chance in _past_armour(target, exposure)
            if force
        ]
        return sum(fails, Fraction(0))

    def stun(self, referee: Referee, side: int, target: Combatant, exposure: Exposure) -> bool:
        _, force, _ = _roll(referee, side, target, exposure)
        if not force:
            return False
        check = checks.against_stun(self.resistance(target.stats), force)
        return not referee.make_check(target, "to stay conscious", check).passes

    def resistance(self, target: Stats) -> Check:
        return Check(2, 6, characteristic_dm(target, END), checks.TARGET)


def _dice(exposure: Exposure) -> DicePool:
    return halved(exposure.dice) if exposure.covered else exposure.dice


def _dealt(target: Stats, dice: DicePool, total: int) -> int:
    return max(0, total + dice.bonus - sheet_of(target).protection.rating) if dice.number else 0


def _past_armour(target: Stats, exposure: Exposure) -> list[tuple[int, Fraction]]:
    dice = _dice(exposure)
    return [
        (_dealt(target, dice, total), Fraction(ways, 6**dice.number))
        for total, ways in totals(dice.number).items()
    ]


def _roll(
    referee: Referee, side: int, target: Combatant, exposure: Exposure
) -> tuple[tuple[int, ...], int, str]:
    """The faces, what gets past the armour, and the log's note of how."""
    dice, sheet = _dice(exposure), sheet_of(target.stats)
    faces = referee.roll(side, dice.number, 6, f"of the {exposure.cause} on {target.name}")
    notes = [f"{exposure.cause}, halved by cover" if exposure.covered else exposure.cause]
    notes += map(str, modifiers(("weapon", dice.bonus), (sheet.armour, -sheet.protection.rating)))
    return faces, _dealt(target.stats, dice, sum(faces)), ", ".join(notes)
