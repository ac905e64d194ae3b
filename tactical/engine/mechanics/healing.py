"""The effects that heal, relieve and stabilise, in any ruleset."""

from collections.abc import Sequence
from fractions import Fraction

from attrs import frozen

from tactical.engine.events import Healed
from tactical.engine.mechanics import aiming, casualties, condition_changes, movement
from tactical.engine.mechanics.abilities import Effect, EffectPreview
from tactical.engine.mechanics.effects import ROUNDS_AHEAD, roll_amount
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant, Status
from tactical.engine.model.conditions import CONDITIONS
from tactical.engine.model.sheet import Stats
from tactical.util.dice import DicePool, totals
from tactical.util.errors import Refusal

ROUNDS_SAVED = 5  # the rounds of damage that the computer expects a cure to prevent
LIFE_WORTH = 0.6  # to the computer, of stabilising a friend, where dropping an enemy is 1


@frozen
class Heal(Effect):
    dice: DicePool

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        stats, (number, sides, bonus) = target.stats, self.dice
        if not (lost := lost_health(stats)):
            return Refusal(f"{target.name} is not hurt.")
        rolls = totals(number, sides)
        mean = sum(min(lost, max(1, n + bonus)) * ways for n, ways in rolls.items()) / sides**number
        text = f"heals {self.dice}, {mean:.1f} on average"
        return EffectPreview(text, benefit=float(chance) * healing_worth(stats, mean))

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        if lost_health(target.stats):
            points, dice = roll_amount(referee, user, self.dice, cause)
            health = restored(target.stats.health, target.stats.full, points)
            referee.emit(Healed(target.id, health, f"{cause}, {dice}"))


@frozen
class HealFully(Effect):
    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        stats = target.stats
        if not (lost := lost_health(stats)):
            return Refusal("Not hurt.")
        text = f"heals {lost} {'/'.join(stats.sheet.gauges)}"
        return EffectPreview(text, benefit=float(chance) * lost / sum(stats.full))

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        referee.emit(Healed(target.id, target.stats.full, cause))
        condition_changes.end_harmful(referee, target)


@frozen
class Cure(Effect):
    """End a condition that does damage each round."""

    condition: str

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        damage, stats = target.stats.condition(self.condition), target.stats
        if not damage:
            return Refusal(f"{target.name} is not {CONDITIONS[self.condition].label}.")
        saved = min(1, ROUNDS_SAVED * damage / sum(stats.health))
        text = f"stops losing {damage} {'/'.join(stats.sheet.gauges)} a round"
        return EffectPreview(text, benefit=float(chance) * saved)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        condition_changes.clear(referee, target, self.condition, CONDITIONS[self.condition].ending)


@frozen
class Relieve(Effect):
    """End a timed condition."""

    condition: str

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        row, rounds = CONDITIONS[self.condition], target.stats.condition(self.condition)
        if not rounds:
            return Refusal(f"{target.name} is not {row.label}.")
        well = target.stats.without(self.condition)
        attacks = [aiming.plain_worth(view.rules, well, foe.stats) for foe in view.enemies()]
        turns = min(rounds, ROUNDS_AHEAD) * (1 if row.no_action else 0.5)
        return EffectPreview(row.ending, benefit=float(chance) * turns * max(attacks, default=0))

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        condition_changes.clear(referee, target, self.condition, CONDITIONS[self.condition].ending)


@frozen
class StabiliseAtOnce(Effect):
    """For an ability on oneself: it acts on a dying friend within the user's reach."""

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        if patient := self._patient(view, user):
            return EffectPreview(f"stabilises {patient.name}", benefit=float(chance) * LIFE_WORTH)
        return Refusal("No friend within reach is dying.")

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        if patient := self._patient(referee.views[user.side], user):
            casualties.set_status(
                referee, patient, Status.UNCONSCIOUS, f"stabilised by {user.name}"
            )

    def _patient(self, view: View, user: Combatant) -> Combatant | None:
        dying = [friend for friend in view.friends if friend.status is Status.DYING and friend.cell]
        return next(
            (one for one in dying if movement.within_reach(view.board, user, one.cell)), None
        )


def lost_health(stats: Stats) -> int:
    return sum(stats.full) - sum(stats.health)


def healing_worth(stats: Stats, points: float) -> float:
    """To the computer. A scratch is worth no charge or point that a grave wound may need."""
    return points / sum(stats.full) if 2 * lost_health(stats) >= sum(stats.full) else 0


def restored(health: Sequence[int], full: Sequence[int], points: int) -> tuple[int, ...]:
    """Each point goes to the lowest of the gauges that are hurt, which wakes the unconscious."""
    left = list(health)
    for _ in range(min(points, sum(full) - sum(health))):
        left[min((n, i) for i, n in enumerate(left) if n < full[i])[1]] += 1
    return tuple(left)
