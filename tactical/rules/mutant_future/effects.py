"""The effects that need Mutant Future's own saving throws, hit points and types of damage."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

from attrs import frozen

from tactical.engine.events import ConditionSet
from tactical.engine.mechanics import ability_previews
from tactical.engine.mechanics.abilities import Effect, EffectPreview
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Check
from tactical.engine.model.sheet import Stats
from tactical.rules.mutant_future import checks, wounds
from tactical.rules.mutant_future.charts import Save
from tactical.rules.mutant_future.counters import SPARE
from tactical.rules.mutant_future.harm import NO_DAMAGE, DamageType
from tactical.rules.mutant_future.sheet import sheet_of
from tactical.util.dice import DicePool, totals
from tactical.util.errors import Refusal
from tactical.util.text import percent

#: The chance of each amount of rolled damage.
Outcomes: TypeAlias = dict[int, Fraction]

LETHAL = 10**6  # more than anyone endures
WORTH_AT_ONE_HP = 0.85  # to the computer, of bringing someone unhurt down to 1 HP
_UNHARMED: Outcomes = {0: Fraction(1)}


class Harmful(Effect):
    """An effect whose damage counts in the odds of a hit that carries it."""

    __slots__ = ()

    @abstractmethod
    def outcomes(self, target: Stats) -> Outcomes: ...


def outcomes(effects: Sequence[Effect], target: Stats) -> Outcomes:
    """Of several effects, one after another."""
    so_far = _UNHARMED
    for effect in effects:
        if isinstance(effect, Harmful):
            after: Outcomes = defaultdict(Fraction)
            for damage, chance in effect.outcomes(target).items():
                for before, weight in so_far.items():
                    after[before + damage] += weight * chance
            so_far = after
    return so_far


def apply_all(
    effects: Sequence[Effect], referee: Referee, cause: str, user: Combatant, target: Combatant
) -> None:
    for effect in effects:
        effect.apply(referee, cause, user, target)


@frozen
class OfType(Harmful):
    """Other effects, which do nothing to whoever is immune to their type."""

    type: DamageType
    effects: tuple[Effect, ...]

    def outcomes(self, target: Stats) -> Outcomes:
        immune = sheet_of(target).is_immune(self.type)
        return _UNHARMED if immune else outcomes(self.effects, target)

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        if sheet_of(target.stats).is_immune(self.type):
            return EffectPreview(f"is immune to {self.type}")
        return ability_previews.of_effects(view, self.effects, user, target, chance)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        if not sheet_of(target.stats).is_immune(self.type):
            apply_all(self.effects, referee, cause, user, target)
        elif target.active:
            wounds.shrug_off(referee, target, self.type)


@frozen
class SavingThrow(Harmful):
    """Other effects, which a target avoids by making a save."""

    against: Save
    effects: tuple[Effect, ...]
    otherwise: tuple[Effect, ...] = ()  # if it makes the save
    type: DamageType = DamageType.PLAIN

    def fails(self, target: Stats) -> Fraction:
        return checks.chance_to_fail(sheet_of(target), self.against, self.type)

    def outcomes(self, target: Stats) -> Outcomes:
        fails, both = self.fails(target), defaultdict[int, Fraction](Fraction)
        for effects, share in (self.effects, fails), (self.otherwise, 1 - fails):
            for damage, chance in outcomes(effects, target).items():
                both[damage] += share * chance
        return both

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        fails = self.fails(target.stats)
        failed = ability_previews.of_effects(view, self.effects, user, target, chance * fails)
        if isinstance(failed, Refusal):
            return failed
        text = f"fails the save {percent(fails)}, {failed.text}"
        if self.otherwise:
            saves = chance * (1 - fails)
            saved = ability_previews.of_effects(view, self.otherwise, user, target, saves)
            if not isinstance(saved, Refusal):
                harm, benefit = failed.harm + saved.harm, failed.benefit + saved.benefit
                return EffectPreview(f"{text}, or saves and {saved.text}", harm, benefit)
        return failed._replace(text=text)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        if target.active:
            roll = checks.saving_throw(referee, target, self.against, self.type)
            effects = self.otherwise if roll.passes else self.effects
            apply_all(effects, referee, cause, user, target)


@frozen
class Damage(Harmful):
    dice: DicePool
    drains: bool = False  # the user gains what the target loses, as spare hit points
    type: DamageType = DamageType.PLAIN
    halved: bool = False

    def outcomes(self, target: Stats) -> Outcomes:
        pool, found = (
            sheet_of(target).suffered(self.dice, self.type),
            defaultdict[int, Fraction](Fraction),
        )
        absorbed, rolls = wounds.absorbs(target, self.type), pool.sides**pool.number
        for total, ways in totals(pool.number, pool.sides).items():
            damage = max(0, wounds.dealt(total, pool, self.halved) - absorbed)
            found[damage] += Fraction(ways, rolls)
        return found

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        stats = target.stats
        pool = sheet_of(stats).suffered(self.dice, self.type)
        if pool == NO_DAMAGE:
            return EffectPreview(f"takes no harm from {self.type}")
        down, worth = view.rules.cached(_odds)(self, stats)
        worth *= float(chance)
        gained = worth * stats.health[0] / (2 * user.stats.full[0]) if self.drains else 0
        amount = f"half of {pool}" if self.halved else str(pool)
        return EffectPreview(f"takes {amount}, drops {percent(chance * down)}", worth, gained)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        if not target.active:
            return
        before = target.stats.health[0]
        wounds.roll_damage(
            referee, user.side, target, self.dice, cause, self.type, user, halved=self.halved
        )
        if self.drains and user.active and (drained := before - target.stats.health[0]):
            spare = user.stats.condition(SPARE) + drained
            referee.emit(ConditionSet(user.id, SPARE, spare, f"gains {drained}: {spare} spare HP"))


@frozen
class Slay(Harmful):
    """The target loses every hit point, past any screen."""

    percent: int = 100

    def outcomes(self, target: Stats) -> Outcomes:
        return {LETHAL: Fraction(self.percent, 100), 0: Fraction(100 - self.percent, 100)}

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        drops = chance * Fraction(self.percent, 100)
        return EffectPreview(f"drops {percent(drops)}", float(drops))

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        if target.active and (
            self.percent == 100 or percentile(referee, user, cause, self.percent)
        ):
            wounds.lose(referee, target, (), target.stats.health[0], cause)


@frozen
class ToOneHitPoint(Effect):
    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        lost = target.stats.health[0] - 1
        harm = float(chance) * WORTH_AT_ONE_HP * lost / target.stats.full[0]
        return EffectPreview("goes to 1 HP", harm)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        if target.stats.health[0] > 1:
            wounds.lose(referee, target, (), target.stats.health[0] - 1, cause)


def percentile(referee: Referee, unit: Combatant, what: str, chance: int) -> bool:
    return referee.make_check(unit, what, Check(1, 100, (), chance, under=True)).passes


def _odds(damage: Damage, target: Stats) -> tuple[Fraction, float]:
    """The chance that it drops the target, and the mean share that it deals of what that takes."""
    endures, found = wounds.endurance(target), damage.outcomes(target).items()
    down = sum([chance for amount, chance in found if amount >= endures], Fraction(0))
    return down, float(sum([min(amount, endures) * chance for amount, chance in found]) / endures)
