"""Effects that improve a friend's attacks."""

from fractions import Fraction
from functools import partial

from attrs import frozen

from tactical.engine.events import ConditionSet
from tactical.engine.mechanics import aiming
from tactical.engine.mechanics.abilities import Effect, EffectPreview
from tactical.engine.mechanics.effects import ROUNDS_AHEAD, Inflict
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.conditions import AIDED, CONDITIONS
from tactical.util.dice import DicePool
from tactical.util.errors import Refusal

# To the computer, a better attack later is worth less than one now: the target may not wait.
LATER = 0.8
NO_ENEMY = Refusal("No enemy is in sight.")


@frozen
class BoostNextAttack(Effect):
    """A bonus on the target's next attack."""

    bonus: int

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        if target.stats.condition(AIDED):
            return Refusal(f"{target.name} has been aided already.")
        if not view.enemies():
            return NO_ENEMY
        gain = _attack_gain(view, target, target.with_condition(AIDED, self.bonus))
        return EffectPreview(f"next attacks at {self.bonus:+}", benefit=LATER * gain)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        text = f"has {self.bonus:+} on the next attack"
        referee.emit(ConditionSet(target.id, AIDED, self.bonus, text))


@frozen
class Boost(Effect):
    """Give a helpful condition for a rolled number of rounds."""

    condition: str
    rounds: DicePool

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        label, stats = CONDITIONS[self.condition].label, target.stats
        if stats.condition(self.condition):
            return Refusal(f"{target.name} is {label} already.")
        boosted, worth = (
            stats.with_condition(self.condition, 1),
            partial(aiming.plain_worth, view.rules),
        )
        reach = stats.held.bands[-1].metres + view.rules.pace(target)[0]
        near = [foe for foe in view.enemies() if view.grid.metres(target.cell, foe.cell) <= reach]
        gains = [worth(boosted, foe.stats) - worth(stats, foe.stats) for foe in near]
        gain = LATER * min(ROUNDS_AHEAD, self.rounds.mean - 1) * max(gains, default=0)
        return EffectPreview(f"is {label} for {self.rounds} rounds", benefit=float(chance) * gain)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        Inflict(self.condition, self.rounds).apply(referee, cause, user, target)


def nearest_in_line(view: View, unit: Combatant) -> list[Combatant]:
    """The two enemies by which a preview of aiming, aid or a stance is judged."""
    sight = view.board.sight(unit.cell)
    foes = [foe for foe in view.enemies() if sight >> foe.cell & 1]
    return sorted(foes, key=lambda foe: view.grid.apart(unit.cell, foe.cell))[:2]


def _attack_gain(view: View, unit: Combatant, boosted: Combatant) -> float:
    """How much more the best attack on the nearest enemy in sight would be worth."""
    foe = min(view.enemies(), key=lambda foe: view.grid.apart(unit.cell, foe.cell), default=None)
    if foe is None:
        return 0
    now, then = (aiming.best_attack(view, attacker, foe) for attacker in (unit, boosted))
    return max(0, then.odds.worth - now.odds.worth) if now and then else 0
