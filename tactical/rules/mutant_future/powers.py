"""The effects of mutations that change their user, build up over rounds, or strip a victim."""

from fractions import Fraction
from math import fsum

from attrs import frozen

from tactical.engine.events import ConditionSet
from tactical.engine.mechanics import ability_previews, ability_use, aiming, casualties
from tactical.engine.mechanics.abilities import Effect, EffectPreview
from tactical.engine.mechanics.displacement import nearest_enemies
from tactical.engine.mechanics.effects import ROUNDS_AHEAD, Inflict, roll_amount
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import Ruleset
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant, Status
from tactical.engine.model.conditions import (
    CHANGING,
    CONCENTRATING,
    ENDLESS,
    EXHAUSTED,
    INVISIBLE,
    LOST,
)
from tactical.engine.model.sheet import Stats
from tactical.rules.mutant_future import counters, mutation_rows, wounds
from tactical.rules.mutant_future.charts import CON
from tactical.rules.mutant_future.effects import apply_all
from tactical.rules.mutant_future.sheet import lasting_sheet, sheet_of
from tactical.util.dice import DicePool
from tactical.util.errors import Refusal
from tactical.util.text import plural

# For the computer, where a drop is 1.
LASTING_ROUNDS = 8  # that it counts on, of something that lasts the battle
ACTIVE_MUTATION = 0.3  # an enemy's losing one
STAGES_AHEAD = 3


@frozen
class RaiseScreen(Effect):
    soaks: DicePool
    shared: float = 0  # friends within so many metres get one too

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        stats, soaks = target.stats, self.soaks.mean
        needed = (view.enemies() or view.ghosts()) and stats.condition(counters.SCREEN) < soaks / 2
        worth = float(chance) * min(1, soaks / stats.full[0]) if needed else 0
        text = f"raises a screen at once, which soaks {soaks:g} on average"
        return EffectPreview(text, benefit=worth)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        points, dice = roll_amount(referee, user, self.soaks, cause)
        text = f"raises a screen that will soak {points} damage ({dice})"
        referee.emit(ConditionSet(target.id, counters.SCREEN, points, text))
        friends = referee.battle.friends[user.side] if self.shared else []
        for friend in ability_use.within(referee.battle.board, user, self.shared, friends):
            if friend.stats.condition(counters.SCREEN) < points:
                referee.emit(ConditionSet(friend.id, counters.SCREEN, points, "is screened too"))


@frozen
class TurnDamage(Effect):
    """For one round of doing nothing else, damage up to a rolled limit goes back to its source."""

    limit: DicePool

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        rules, worth = view.rules, 0.0
        # People think better of attacking it. Beasts do not.
        for foe in nearest_enemies(view, user):
            reach = (
                rules.pace(foe)[0] * rules.action_budget.move_with_action + view.grid.cell_metres
            )
            if not foe.has_hands and view.grid.metres(foe.cell, user.cell) <= reach:
                blow = _best_worth(rules, foe.stats, user.stats) * user.stats.health[0]
                worth += min(blow, self.limit.mean) * (
                    1 / foe.stats.health[0] + 1 / user.stats.full[0]
                )
        text = f"does nothing else this round, and turns back up to {self.limit} damage"
        return EffectPreview(text, benefit=float(chance) * worth)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        points, dice = roll_amount(referee, user, self.limit, cause)
        text = f"will turn back {points} damage this round ({dice})"
        referee.emit(ConditionSet(user.id, counters.TURNING, points, text))
        referee.emit(ConditionSet(user.id, CONCENTRATING, 1))


@frozen
class Transform(Effect):
    """The user takes on a condition that helps it, at the cost of some idle rounds."""

    condition: str
    rounds: DicePool | None = None  # or the rest of the battle
    idle: int = 0

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        stats, rules, gain = user.stats, view.rules, 0.0
        boosted = stats.with_condition(self.condition, 1)
        rounds = min(LASTING_ROUNDS, self.rounds.mean if self.rounds else LASTING_ROUNDS)
        for foe in nearest_enemies(view, user):
            metres = view.grid.metres(user.cell, foe.cell)
            spared = _best_worth(rules, foe.stats, stats) - _best_worth(rules, foe.stats, boosted)
            if self.condition == INVISIBLE:
                # An attack ends it, so it serves only to get to grips.
                gain = max(gain, spared if metres > rules.pace(user)[0] else 0)
                continue
            added = _best_worth(rules, boosted, foe.stats) - _best_worth(rules, stats, foe.stats)
            walk = rules.pace(user)[0] + rules.pace(foe)[0]
            if self.idle or not self.rounds or metres <= walk / 2 or _shoots(user):
                gain = max(gain, (spared + added) * max(1, rounds - self.idle))
        lasting = f"for {self.rounds} rounds" if self.rounds else "at once"
        if self.idle:
            lasting += f", with no action for {plural(self.idle, 'round')}"
        return EffectPreview(f"changes {lasting}", benefit=float(chance) * gain / max(1, self.idle))

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        rounds, text = (
            ENDLESS,
            "turns invisible" if self.condition == INVISIBLE else f"uses {cause}",
        )
        if self.rounds:
            rounds, dice = roll_amount(referee, user, self.rounds, f"rounds of {cause}")
            text += f" for {plural(rounds, 'round')} ({dice})"
        referee.emit(ConditionSet(user.id, self.condition, rounds, text))
        if self.idle > user.stats.condition(CHANGING):
            referee.emit(ConditionSet(user.id, CHANGING, self.idle))


@frozen
class Stages(Effect):
    """Each round running that it is used on one target, the next stage. The last one repeats."""

    name: str
    stages: tuple[tuple[Effect, ...], ...]

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        done, previews = counters.streak(user.stats, self.name, target.id), []
        for stage in range(done, done + STAGES_AHEAD):
            preview: EffectPreview | Refusal
            preview = EffectPreview(f"is gripped: round {stage + 1} of {len(self.stages)}")
            if effects := self._stage(stage):
                preview = ability_previews.of_effects(view, effects, user, target, chance)
            if isinstance(preview, Refusal):
                return preview
            previews.append(preview)
        texts, harms, benefits = zip(*previews, strict=True)
        return EffectPreview(texts[0], fsum(harms) / STAGES_AHEAD, fsum(benefits) / STAGES_AHEAD)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        done = counters.streak(user.stats, self.name, target.id)
        effects = self._stage(done)
        text = "" if effects else f"keeps hold: round {done + 1} of {len(self.stages)}"
        counters.extend_streak(referee, user, self.name, target.id, text)
        apply_all(effects, referee, cause, user, target)

    def _stage(self, done: int) -> tuple[Effect, ...]:
        return self.stages[min(done, len(self.stages) - 1)]


@frozen
class UpToSize(Effect):
    """Other effects, on a target of no more than so many hit dice, or so much CON."""

    largest: int
    effects: tuple[Effect, ...]

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        if not self._fits(target):
            return Refusal(f"{target.name} has over {self.largest} hit dice, or CON.")
        return ability_previews.of_effects(view, self.effects, user, target, chance)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        if self._fits(target):
            apply_all(self.effects, referee, cause, user, target)

    def _fits(self, target: Combatant) -> bool:
        sheet = sheet_of(target.stats)
        return (sheet.hit_dice or sheet.abilities[CON]) <= self.largest


@frozen
class AroundTarget(Effect):
    """Other effects, on the target and everyone near it."""

    metres: float
    effects: tuple[Effect, ...]

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        texts, harm = [], 0.0
        for unit in target, *ability_use.within(view.board, target, self.metres, view.in_sight()):
            preview = ability_previews.of_effects(view, self.effects, user, unit, chance)
            if not isinstance(preview, Refusal):
                texts.append(preview.text if unit is target else f"{unit.name} {preview.text}")
                friend = unit.side == user.side
                harm += preview.harm * (-ability_previews.FRIENDLY_FIRE if friend else 1)
        return EffectPreview("; ".join(texts), harm)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        battle = referee.battle
        for unit in target, *ability_use.within(battle.board, target, self.metres, battle.units):
            apply_all(self.effects, referee, cause, user, unit)


@frozen
class StripMutation(Effect):
    """The target loses one of its mutations, at random and for good."""

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        stats, rules, harm = target.stats, view.rules, 0.0
        if not (names := kept_mutations(stats)):
            return Refusal(f"{target.name} has no mutation to lose.")
        for name in names:
            after = stats.with_condition(LOST + name, 1)
            spared = _best_worth(rules, stats, user.stats) - _best_worth(rules, after, user.stats)
            added = _best_worth(rules, user.stats, after) - _best_worth(rules, user.stats, stats)
            active = ACTIVE_MUTATION if lasting_sheet(stats).mutations[name].is_announced else 0
            harm += min(1, LASTING_ROUNDS * (spared + added) + active) / len(names)
        return EffectPreview("loses a mutation for good", float(chance) * max(0, harm))

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        if names := kept_mutations(target.stats):
            purpose = f"the mutation that {target.name} loses"
            face = referee.roll(user.side, 1, len(names), purpose)[0] if len(names) > 1 else 1
            name = names[face - 1]
            referee.emit(ConditionSet(target.id, LOST + name, 1, f"loses {name} for good"))


@frozen
class Exhaust(Effect):
    """The user has no action for some rounds."""

    rounds: DicePool

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        blows = [
            _best_worth(view.rules, user.stats, foe.stats) for foe in nearest_enemies(view, user)
        ]
        cost = min(ROUNDS_AHEAD, self.rounds.mean) * max(blows, default=0)
        return EffectPreview(f"has no action for {self.rounds} rounds", cost)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        Inflict(EXHAUSTED, self.rounds).apply(referee, cause, user, user)


@frozen
class Collapse(Effect):
    """The user falls unconscious, at 1 HP."""

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        alone = not any(friend.active for friend in view.friends if friend.id != user.id)
        strongest = max([foe.stats.health[0] for foe in view.enemies()], default=1)
        cost = 1 if alone else min(1, user.stats.health[0] / strongest)
        return EffectPreview("falls unconscious, at 1 HP", cost)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        if user.active:
            wounds.lose(referee, user, (), user.stats.health[0] - 1, "the strain")
            wounds.drop(referee, user)
            casualties.set_status(referee, user, Status.UNCONSCIOUS, cause)


def kept_mutations(stats: Stats) -> list[str]:
    """Those that it was born with, and has not lost."""
    listed = mutation_rows.as_listed(lasting_sheet(stats).mutations)
    return [name for name in listed if not stats.condition(LOST + name)]


def _shoots(unit: Combatant) -> bool:
    return len(unit.weapon.bands) > 1 or sheet_of(unit.stats).has_mental_attack


def _best_worth(rules: Ruleset, attacker: Stats, target: Stats) -> float:
    return rules.cached(_worth_of_best)(rules, attacker, target)


def _worth_of_best(rules: Ruleset, attacker: Stats, target: Stats) -> float:
    """A round of its best attack: with the weapon in hand, or a part of its body."""
    best = 0.0
    for weapon in attacker.held, *(w for w in attacker.sheet.weapons if w.innate):
        mode = rules.attacks.modes(attacker, weapon)[0]
        if mode.unannounced or not mode.closed:
            best = max(best, aiming.plain_worth(rules, attacker._replace(held=weapon), target))
    return best
