"""Bursts in Mesh. Armour changes the roll to hit, so a burst rolls to reach each one in it."""

from fractions import Fraction

from attrs import evolve

from tactical.engine.mechanics.burst_rules import BurstOdds, Exposure, Placing
from tactical.engine.mechanics.fire import FIRE
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import Bursts
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Check, modifiers
from tactical.engine.model.sheet import Stats, Weapon
from tactical.rules.common.bursts import plain_shot
from tactical.rules.mesh import wounds
from tactical.rules.mesh.attacks import COVER, TO_HIT, MeshAttacks
from tactical.rules.mesh.sheet import Protection, Switches, characteristic_dm, score, sheet_of
from tactical.rules.traveller.regression.versions import versions
from tactical.rules.traveller.upp import END
from tactical.util.dice import at_least
from tactical.util.errors import Refusal

UNSEEN = -2
THROW_STEP = 10  # metres for each -1 to a throw
PLAIN_DICE = 2  # a burst gets +1 to reach its target for each die more than this


class MeshBursts(Bursts):
    def __init__(self, switches: Switches) -> None:
        self._attacks, self._at_random = MeshAttacks(switches), switches.random_wounds

    def aim(self, attacker: Stats, weapon: Weapon, placing: Placing) -> Check | Refusal:
        attacker = versions(attacker)[1]
        bare = attacker._replace(sheet=evolve(sheet_of(attacker), protection=Protection()))
        shot = plain_shot(self._attacks, attacker, bare, weapon, placing)
        if isinstance(shot, Refusal):
            return shot
        applied = modifiers(
            *[m for m in shot.modifiers if not (weapon.is_grenade and m.label.endswith(" range"))],
            ("long throw", -int(placing.metres // THROW_STEP) if weapon.is_grenade else 0),
            ("unseen", UNSEEN if placing.unseen else 0),
        )
        return Check(2, 6, applied, TO_HIT)

    def damage_odds(self, target: Stats, exposure: Exposure) -> BurstOdds:
        reaches = _chance_to_reach(target, exposure)
        hits = (reaches.as_integer_ratio(),)
        return BurstOdds(reaches, *wounds.odds(hits, exposure.dice.number, target, self._at_random))

    def damage(self, referee: Referee, side: int, target: Combatant, exposure: Exposure) -> None:
        if _reaches(referee, target, exposure):
            wounds.roll_damage(referee, side, target, exposure.dice.number, self._at_random)

    def stun_chance(self, target: Stats, exposure: Exposure) -> Fraction:
        overcomes = at_least(score(target, END) + 1, exposure.dice.number)
        return _chance_to_reach(target, exposure) * overcomes

    def stun(self, referee: Referee, side: int, target: Combatant, exposure: Exposure) -> bool:
        if not _reaches(referee, target, exposure):
            return False
        check = Check(exposure.dice.number, 6, (), score(target.stats, END), under=True)
        return not referee.make_check(target, "to stay conscious, against END", check).passes

    def resistance(self, target: Stats) -> Check:
        return Check(2, 6, characteristic_dm(target, END), TO_HIT)


def _escape(target: Stats, exposure: Exposure) -> Check:
    """The burst's roll to hit, as the target sees it: passing is a miss."""
    sheet = sheet_of(target)
    applied = modifiers(
        (str(exposure.dice), exposure.dice.number - PLAIN_DICE),
        (sheet.armour, sheet.protection.ballistic),
        ("cover", COVER if exposure.covered else 0),
    )
    return Check(2, 6, applied, TO_HIT - 1, under=True)


def _chance_to_reach(target: Stats, exposure: Exposure) -> Fraction:
    return 1 - _escape(target, exposure).chance


def _reaches(referee: Referee, target: Combatant, exposure: Exposure) -> bool:
    what = "to escape the fire" if exposure is FIRE else "to escape the burst"
    return not referee.make_check(target, what, _escape(target.stats, exposure)).passes
