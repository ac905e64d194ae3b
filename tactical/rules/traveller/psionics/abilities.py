"""Each power as an ability: a task on its talent, what success does, and the Psi that it costs."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from attrs import frozen

from tactical.engine.events import ConditionSet, Wounded
from tactical.engine.mechanics import casualties
from tactical.engine.mechanics.abilities import Ability, Effect, EffectPreview, Targeting
from tactical.engine.mechanics.displacement import Teleport
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import Abilities
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant, Status
from tactical.engine.model.conditions import SPENT
from tactical.engine.model.rolls import Modifier, modifiers, net
from tactical.engine.model.setup import Zone
from tactical.engine.model.sheet import Stats
from tactical.rules.traveller import checks
from tactical.rules.traveller.checks import TARGET
from tactical.rules.traveller.psionics import effects
from tactical.rules.traveller.psionics.powers import (
    FAILURE_COST,
    THROW,
    Power,
    PowerKind,
    powers,
    psi_left,
    psi_modifier,
)
from tactical.rules.traveller.regression.display import OUT_OF_REACH, needs_with_check
from tactical.rules.traveller.regression.recall import Recall
from tactical.rules.traveller.regression.versions import is_out_of_reach, versions
from tactical.rules.traveller.sheet import PSI_SPENT, sheet_of
from tactical.rules.traveller.upp import END
from tactical.rules.traveller.wounds import Health, highest_first, take
from tactical.util.errors import Refusal
from tactical.util.text import percent

MOST_EFFECT = 6
_SENSES = (PowerKind.READ_MIND, PowerKind.SENSE)


class Armour(NamedTuple):
    """What a target's armour does against a blow, in one ruleset."""

    dm: int = 0
    stops: int = 0


class PsionicAbilities(Abilities):
    """A ruleset's own abilities, and a psion's powers after them."""

    def __init__(self, plain: Abilities, recall: Recall, armour: Callable[[Stats], Armour]) -> None:
        self._plain = plain
        self._recall = recall
        self._armour = armour

    def of(self, stats: Stats) -> tuple[Ability, ...]:
        sheet, found = sheet_of(stats), self._plain.of(stats)
        if not (sheet.psi or sheet.life):
            return found
        return found + tuple(
            self._ability(stats, name, power)
            for name, power in powers()
            if power.talent in sheet.skills and power.armoured in (None, bool(sheet.armour))
            # Someone with an age and no Psi score can still read a mind, for nothing.
            if sheet.psi or power.effect is PowerKind.READ_MIND
        )

    def of_zone(self, zone: Zone) -> tuple[Effect, ...]:
        return self._plain.of_zone(zone)

    def for_cover(self, stats: Stats) -> str:
        return self._plain.for_cover(stats)

    def _ability(self, stats: Stats, name: str, power: Power) -> Ability:
        targeting, metres = Targeting.SELF, power.metres
        if power.effect is PowerKind.HURL:
            targeting, metres = Targeting.ENEMY, THROW
        elif power.effect is PowerKind.TELEPORT:
            targeting = Targeting.CELL
        return Ability(
            name=name,
            summary=power.summary,
            effects=(PsionicTask(power, self._recall, self._armour),),
            targeting=targeting,
            metres=metres,
            closed=_why_closed(stats, name, power),
            while_carried=power.effect in _SENSES,
        )


@frozen
class PsionicTask(Effect):
    power: Power
    recall: Recall
    armour: Callable[[Stats], Armour]

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        successes = self._successes(user.stats, target.stats)
        passes = chance * sum(successes.values())
        result = self._result(view, user, target, successes, passes)
        if isinstance(result, Refusal):
            return result
        today, then = (self._modifiers(version, target.stats) for version in versions(user.stats))
        change, needs = net(then) - net(today), checks.NEEDS
        if change:
            needs = needs_with_check(needs, change, self.recall.chance(user.stats))
        verb = "is hit" if self.power.damage else "succeeds"
        parts = [f"{verb} {percent(passes)}: {needs}", *map(str, today), result.text]
        cost, benefit = self._cost(user.stats), result.benefit
        if sheet_of(user.stats).psi:
            parts.append(f"for {cost} Psi")
        if overdraft := _overdraft(user.stats, cost):
            drained = user.stats._replace(health=_drained(user.stats.health, overdraft))
            stands = view.rules.wounds.status(drained) is Status.ACTIVE
            parts.append(
                f"{overdraft} of it from END" + ("" if stands else f", dropping {user.name}")
            )
            benefit -= float(passes) * (overdraft / sum(user.stats.health) if stands else 2)
        return EffectPreview(", ".join(filter(None, parts)), result.harm, benefit)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        applied = self.recall.use_skill(
            referee, user, partial(self._modifiers, target=target.stats)
        )
        roll = checks.roll(referee, user, cause, applied)
        cost = FAILURE_COST
        if roll.passes:
            cost = self._cost(user.stats)
            self._effect(roll.total, target.stats).apply(referee, cause, user, target)
        if sheet_of(user.stats).psi:
            _pay(referee, user, cost)

    def _result(
        self,
        view: View,
        user: Combatant,
        target: Combatant,
        successes: dict[int, Fraction],
        passes: Fraction,
    ) -> EffectPreview | Refusal:
        """Only a blow depends on how well the task went."""
        if not self.power.damage:
            return self._effect(TARGET, target.stats).preview(view, user, target, passes)
        down, harm = Fraction(0), 0.0
        for total, share in successes.items():
            drops, worth = self._strike(total, target.stats).drops(view, target.stats)
            down, harm = down + share * drops, harm + float(share) * worth
        return EffectPreview(f"takes {self.power.damage} + Effect, drops {percent(down)}", harm)

    def _successes(self, user: Stats, target: Stats) -> dict[int, Fraction]:
        """The chance of each total that succeeds."""
        found: dict[int, Fraction] = defaultdict(Fraction)
        for share, version in self.recall.outcomes(user):
            for total, chance in checks.spread(self._modifiers(version, target)).items():
                if total >= TARGET:
                    found[total] += share * chance
        return found

    def _modifiers(self, stats: Stats, target: Stats) -> tuple[Modifier, ...]:
        power = self.power
        return modifiers(
            (power.talent, sheet_of(stats).skills.get(power.talent, 0)),
            psi_modifier(stats),
            ("difficulty", power.dm),
            (target.sheet.armour, self.armour(target).dm if power.damage else 0),
        )

    def _effect(self, total: int, target: Stats) -> Effect:
        match self.power.effect:
            case PowerKind.READ_MIND:
                return effects.ReadMind(self.power.metres)
            case PowerKind.SENSE:
                return effects.SenseAll(self.power.metres)
            case PowerKind.TELEPORT:
                return Teleport()
            case PowerKind.REGENERATE:
                return effects.Regenerate()
            case PowerKind.HURL:
                return self._strike(total, target)

    def _strike(self, total: int, target: Stats) -> effects.Strike:
        assert self.power.damage
        bonus = min(MOST_EFFECT, total - TARGET) - self.armour(target).stops
        return effects.Strike(self.power.damage._replace(bonus=bonus))

    def _cost(self, stats: Stats) -> int:
        each_point = effects.regained(stats) if self.power.effect is PowerKind.REGENERATE else 0
        return self.power.full_cost + each_point


def _why_closed(stats: Stats, name: str, power: Power) -> str:
    if is_out_of_reach(stats, power.talent):
        return f"{power.talent} is {OUT_OF_REACH}."
    if stats.condition(SPENT + name):
        return f"{name} is spent for this battle."
    return "No Psi is left." if sheet_of(stats).psi and not psi_left(stats) else ""


def _overdraft(stats: Stats, cost: int) -> int:
    return max(0, cost - psi_left(stats)) if sheet_of(stats).psi else 0


def _drained(health: Health, overdraft: int) -> Health:
    return take(health, overdraft, [END, *highest_first(health[:END])])


def _pay(referee: Referee, user: Combatant, cost: int) -> None:
    stats, overdraft = user.stats, _overdraft(user.stats, cost)
    paid = cost - overdraft
    text = f"spends {paid} Psi: {psi_left(stats) - paid} left"
    referee.emit(ConditionSet(user.id, PSI_SPENT, stats.condition(PSI_SPENT) + paid, text))
    if overdraft:
        health = _drained(stats.health, overdraft)
        status = referee.rules.wounds.status(stats._replace(health=health))
        casualties.wound(referee, Wounded(user.id, (), overdraft, health, "out of Psi"), status)
