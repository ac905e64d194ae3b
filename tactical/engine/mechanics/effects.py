"""The effects that any ruleset can build an ability from."""

from fractions import Fraction

from attrs import frozen

from tactical.engine.events import ConditionSet
from tactical.engine.mechanics import aiming, carrying
from tactical.engine.mechanics.abilities import Effect, EffectPreview
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import Ruleset
from tactical.engine.mechanics.view import View
from tactical.engine.model.battle import Phase
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.conditions import CONDITIONS
from tactical.engine.model.sheet import Stats
from tactical.util.dice import DicePool
from tactical.util.errors import Refusal
from tactical.util.text import plural

ROUNDS_AHEAD = 4  # the most rounds of a condition that it counts on
CARRY_OFF_WORTH = 0.9  # what carrying an enemy off is worth to the computer, where a drop is 1


@frozen
class SetCondition(Effect):
    """Give a condition a fixed value, with no line in the log."""

    condition: str
    value: int

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        return EffectPreview(f"is {CONDITIONS[self.condition].label}")

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        referee.emit(ConditionSet(target.id, self.condition, self.value))


@frozen
class Inflict(Effect):
    """Give a timed condition for a rolled number of rounds."""

    condition: str
    rounds: DicePool

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        text, rules = f"is {CONDITIONS[self.condition].label} for {self.rounds} rounds", view.rules
        if target.stats.condition(self.condition):
            return EffectPreview(text)
        each_round = rules.cached(_round_worth)(rules, self.condition, user.stats, target.stats)
        harm = min(CARRY_OFF_WORTH, min(ROUNDS_AHEAD, self.rounds.mean) * each_round)
        return EffectPreview(text, harm=float(chance) * harm)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        if not target.active:
            return
        label, battle = CONDITIONS[self.condition].label, referee.battle
        rounds, dice = roll_amount(referee, user, self.rounds, f"rounds {label} for {target.name}")
        text = f"is {label} for {plural(rounds, 'round')} ({dice})"
        begun = battle.phase not in (Phase.INITIATIVE, Phase.DECLARE)
        if begun and target.id not in battle.queue + battle.delayed:
            rounds += 1  # this round counts only if the target has yet to act in it
        rounds = max(rounds, target.stats.condition(self.condition))
        referee.emit(ConditionSet(target.id, self.condition, rounds, text))


@frozen
class Grab(Effect):
    """The user picks the target up, to carry it off."""

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        return EffectPreview("is carried off", harm=CARRY_OFF_WORTH * float(chance))

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        carrying.grab(referee, user, target)


def roll_amount(referee: Referee, unit: Combatant, pool: DicePool, purpose: str) -> tuple[int, str]:
    """The total, which is at least 1, and its dice for the log."""
    dice = referee.roll(unit.side, pool.number, pool.sides, f"{purpose}: {unit.name}")
    return max(1, sum(dice) + pool.bonus), f"{pool}: {' '.join(map(str, dice))}"


def _round_worth(rules: Ruleset, condition: str, user: Stats, foe: Stats) -> float:
    """What one round of a foe's condition is worth, in a duel of the weapons in hand."""
    afflicted = foe.with_condition(condition, 1)
    spared = aiming.plain_worth(rules, foe, user)
    if not CONDITIONS[condition].no_action:
        spared -= aiming.plain_worth(rules, afflicted, user)
    return (
        spared + aiming.plain_worth(rules, user, afflicted) - aiming.plain_worth(rules, user, foe)
    )
