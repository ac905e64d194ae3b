"""What a power does once its task has succeeded."""

from fractions import Fraction

from attrs import frozen

from tactical.engine.events import ConditionSet, Healed, Sensed
from tactical.engine.mechanics import healing
from tactical.engine.mechanics.abilities import Effect, EffectPreview
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant, Status
from tactical.engine.model.conditions import SPENT
from tactical.engine.model.sheet import Stats
from tactical.rules.traveller.psionics import telepathy
from tactical.rules.traveller.psionics.powers import psi_left
from tactical.rules.traveller.wounds import highest_first, take
from tactical.util.dice import DicePool, totals
from tactical.util.errors import Refusal
from tactical.util.text import plural

# To the computer, the worth of a wound that takes all of a target's health but drops nobody.
WOUND_WORTH = 0.7


@frozen
class ReadMind(Effect):
    metres: float

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        return EffectPreview("", benefit=float(chance) * telepathy.worth(view))

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        telepathy.sense(referee, user, self.metres)


@frozen
class SenseAll(Effect):
    metres: float

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        return EffectPreview("", benefit=2 * float(chance) * telepathy.worth(view))

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        found = telepathy.enemies_within(referee.battle, user, self.metres)
        for foe in found:
            referee.emit(Sensed(user.id, foe.id))
        if not found:
            referee.emit(Sensed(user.id, None))


@frozen
class Regenerate(Effect):
    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        if not (points := regained(user.stats)):
            return Refusal("Not hurt.")
        worth = float(chance) * healing.healing_worth(user.stats, points)
        return EffectPreview(f"heals {plural(points, 'point')}", benefit=worth)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        health = healing.restored(user.stats.health, user.stats.full, regained(user.stats))
        referee.emit(Healed(user.id, health, cause))
        referee.emit(ConditionSet(user.id, SPENT + cause, 1))


@frozen
class Strike(Effect):
    """Damage from something hurled. Its dice already allow for the Effect and the armour."""

    dice: DicePool

    def drops(self, view: View, target: Stats) -> tuple[Fraction, float]:
        """The chance to drop the target, and the worth of the blow."""
        (number, sides, bonus), health = self.dice, target.health
        down, worth = 0, 0.0
        for total, ways in totals(number, sides).items():
            damage = max(0, total + bonus)
            left = target._replace(health=take(health, damage, highest_first(health)))
            if view.rules.wounds.status(left) is Status.ACTIVE:
                worth += ways * WOUND_WORTH * damage / sum(health)
            else:
                down += ways
        return Fraction(down, sides**number), (worth + down) / sides**number

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        return EffectPreview("", harm=float(chance) * self.drops(view, target.stats)[1])

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        number, sides, bonus = self.dice
        dice = referee.roll(user.side, number, sides, f"damage to {target.name}")
        how = f"{cause}, {self.dice}: {' '.join(map(str, dice))}"
        referee.rules.wounds.lose(referee, target, max(0, sum(dice) + bonus), how)


def regained(stats: Stats) -> int:
    return min(psi_left(stats), healing.lost_health(stats))
