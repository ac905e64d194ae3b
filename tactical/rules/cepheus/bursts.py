"""Grenades and launchers: the throw, its scatter, the dice less armour, and dodging or diving."""

from enum import StrEnum
from fractions import Fraction
from typing import cast

from tactical.engine.mechanics.burst_rules import BurstOdds, Exposure, Placing, halved
from tactical.engine.mechanics.manual_dice import Question
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import Bursts
from tactical.engine.model import conditions
from tactical.engine.model.combatant import Combatant, Status
from tactical.engine.model.rolls import Check, modifiers, net
from tactical.engine.model.sheet import Stats, Weapon
from tactical.rules.cepheus import attacks, checks, counters, modes, reactions, wounds
from tactical.rules.cepheus.sheet import CepheusWeapon, Policy, Stance, policy_of, stance_of
from tactical.rules.cepheus.switches import Switches
from tactical.rules.traveller.checks import TARGET, against_stun
from tactical.rules.traveller.damage import Damages
from tactical.rules.traveller.upp import END
from tactical.util.dice import DicePool, totals
from tactical.util.errors import Refusal
from tactical.util.text import percent

UNSEEN = -2
SCATTER = 6  # metres, before the Effect
DIVE_TO_SAVE = Fraction(1, 5)  # of the chance to be dropped, for which the sensible dive


class Evasion(StrEnum):
    NONE = "No reaction"
    DODGE = "Dodge, for 1d6 less"
    DIVE = "Dive, for half: prone, and no next action"


class CepheusBursts(Bursts):
    def __init__(self, switches: Switches) -> None:
        self._switches = switches

    def aim(self, attacker: Stats, weapon: Weapon, placing: Placing) -> Check | Refusal:
        own = cast(CepheusWeapon, weapon)
        if refusal := modes.why_closed(attacker, own):
            return Refusal(refusal)
        applied = modifiers(
            *attacks.aptitude(attacker, own),
            attacks.range_modifier(own, placing.band),
            attacks.light_modifier(own, placing.light),
            ("unseen", UNSEEN if placing.unseen else 0),
        )
        return Check(2, 6, applied, TARGET)

    def scatter(self, short_by: int, metres: float) -> float:
        return max(0, SCATTER + (-short_by if self._switches.scatter_as_printed else short_by))

    def damage_odds(self, target: Stats, exposure: Exposure) -> BurstOdds:
        return self._odds(target, exposure, self._by_policy(target, exposure))

    def damage(self, referee: Referee, side: int, target: Combatant, exposure: Exposure) -> None:
        dice = self._dice(exposure)
        if not dice.number:
            return
        evasion = self._evade(referee, target, exposure)
        faces = referee.roll(side, dice.number, 6, f"of the {exposure.cause} on {target.name}")
        total, saved = sum(faces) + dice.bonus, 0
        if evasion is Evasion.DODGE:
            (saved,) = referee.roll(target.side, 1, 6, f"off the damage: {target.name}")
        elif evasion is Evasion.DIVE:
            saved = total - total // 2
        applied = modifiers(("bonus", dice.bonus), (evasion.name.lower(), -saved))
        cause = exposure.cause if dice == exposure.dice else f"{exposure.cause}, halved by cover"
        wounds.deal(referee, side, target, faces, applied + wounds.stops(target.stats), cause=cause)

    def stun_chance(self, target: Stats, exposure: Exposure) -> Fraction:
        dice, fails = self._dice(exposure), Fraction(0)
        for total, ways in totals(dice.number).items() if dice.number else ():
            if (force := total + dice.bonus - wounds.armour(target)) > 0:
                fails += ways * (1 - against_stun(self.resistance(target), force).chance)
        return fails * Fraction(1, 6**dice.number)

    def stun(self, referee: Referee, side: int, target: Combatant, exposure: Exposure) -> bool:
        dice = self._dice(exposure)
        faces = referee.roll(side, dice.number, 6, f"of the {exposure.cause} on {target.name}")
        force = sum(faces) + dice.bonus - wounds.armour(target.stats)
        if not faces or force <= 0:
            return False
        check = against_stun(self.resistance(target.stats), force)
        return not referee.make_check(target, "to stay conscious", check).passes

    def resistance(self, target: Stats) -> Check:
        return Check(2, 6, checks.aptitude(target, "", END), TARGET)

    def _dice(self, exposure: Exposure) -> DicePool:
        shielded = exposure.covered and self._switches.cover_halves_blasts
        return halved(exposure.dice) if shielded else exposure.dice

    def _damages(self, target: Stats, exposure: Exposure, evasion: Evasion) -> Damages:
        dice, stopped = self._dice(exposure), -net(wounds.stops(target))
        savings = range(1, 7) if evasion is Evasion.DODGE else range(1)
        weights: dict[int, int] = {}
        for rolled, ways in totals(dice.number).items() if dice.number else ():
            total = (rolled + dice.bonus) // (2 if evasion is Evasion.DIVE else 1)
            for saved in savings:
                if (dealt := total - saved - stopped) > 0:
                    weights[dealt] = weights.get(dealt, 0) + ways
        return tuple(weights.items()), 6**dice.number * len(savings)

    def _odds(self, target: Stats, exposure: Exposure, evasion: Evasion) -> BurstOdds:
        weights, rolls = damages = self._damages(target, exposure, evasion)
        hurt = Fraction(sum(ways for _, ways in weights), rolls)
        return BurstOdds(hurt, *wounds.odds(damages, target))

    def _can_evade(self, target: Stats, exposure: Exposure) -> bool:
        hampered = target.condition(counters.GRAPPLING) or conditions.helplessness(target)
        if exposure.burns or hampered or stance_of(target) == Stance.PRONE:
            return False
        is_up = wounds.CepheusWounds(False).status(target) is Status.ACTIVE
        return is_up and policy_of(target) not in (None, Policy.NEVER)

    def _by_policy(self, target: Stats, exposure: Exposure) -> Evasion:
        if not self._can_evade(target, exposure):
            return Evasion.NONE
        plain, dodging, diving = (self._odds(target, exposure, each) for each in Evasion)
        if dodging.down - diving.down >= DIVE_TO_SAVE and not target.sheet.is_machine:
            return Evasion.DIVE
        least = 0 if policy_of(target) is Policy.ALWAYS else reactions.SENSIBLE_GAIN
        return Evasion.DODGE if plain.hurt > least else Evasion.NONE

    def _evade(self, referee: Referee, unit: Combatant, exposure: Exposure) -> Evasion:
        stats = unit.stats
        if not (unit.active and self._can_evade(stats, exposure)):
            return Evasion.NONE
        evasion = self._by_policy(stats, exposure)
        if policy_of(stats) is Policy.ASK:
            choices = list(dict.fromkeys([evasion, *Evasion]))
            downs = [percent(self._odds(stats, exposure, each).down) for each in choices]
            options = [f"{each}: dropped {down}" for each, down in zip(choices, downs, strict=True)]
            text = f"{unit.name} is caught by the {exposure.cause}"
            evasion = choices[referee.choose(Question(unit.side, text, tuple(options))) or 0]
        if evasion is Evasion.DODGE:
            reactions.pay(referee, unit, "dodges", is_dodge=True)
        elif evasion is Evasion.DIVE:
            reactions.pay(referee, unit, "dives for cover", is_dodge=False)
            counters.put(referee, unit, counters.STANCE, int(Stance.PRONE))
            waiting = unit.id in referee.battle.queue + referee.battle.delayed
            counters.put(referee, unit, conditions.DIVED, 1 if waiting else conditions.NEXT_ROUND)
        return evasion
