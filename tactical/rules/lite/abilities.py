"""Actions that improve a later attack: Aim, and Aid."""

from fractions import Fraction
from typing import cast

from attrs import frozen

from tactical.engine.events import ConditionSet
from tactical.engine.mechanics import aiming
from tactical.engine.mechanics.abilities import Ability, Effect, EffectPreview, Targeting
from tactical.engine.mechanics.aiming import AttackOdds
from tactical.engine.mechanics.boosts import LATER, NO_ENEMY, nearest_in_line
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import Abilities
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.conditions import AIDED, AIMING, NEXT_ROUND
from tactical.engine.model.rolls import Modifier, modifiers
from tactical.engine.model.sheet import Stats
from tactical.rules.lite import aid
from tactical.rules.lite.sheet import LiteWeapon, characteristic_modifier, skill_level
from tactical.rules.traveller import checks
from tactical.rules.traveller.regression.recall import Recall
from tactical.rules.traveller.upp import INT
from tactical.util.errors import Refusal
from tactical.util.text import percent

AID_SKILLS = ("Recon", "Tactics")


class LiteAbilities(Abilities):
    def __init__(self, recall: Recall) -> None:
        self._aim = Ability(
            name="Aim",
            summary="a whole turn, for a cautious shot next round: one step easier",
            effects=(TakeAim(),),
            whole_turn=True,
        )
        self._aid = Ability(
            name="Aid",
            summary="a Recon or Tactics task, whose half effect goes on a friend's next attack",
            effects=(GiveAid(recall),),
            targeting=Targeting.FRIEND,
        )

    def of(self, stats: Stats) -> tuple[Ability, ...]:
        found = []
        if any(cast(LiteWeapon, weapon).is_gun for weapon in (stats.held, *stats.sheet.weapons)):
            found.append(self._aim)
        if _aid_skill(stats):
            found.append(self._aid)
        return tuple(found)


@frozen
class TakeAim(Effect):
    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        if not view.enemies():
            return NO_ENEMY
        aiming_target = target.with_condition(AIMING, 1)
        shots = [
            (attack, foe)
            for foe in nearest_in_line(view, target)
            for attack in aiming.open_attacks(view, aiming_target, foe)
            if attack.mode.name == "cautious"
        ]
        if not shots:
            return Refusal("No enemy can be shot at from here.")
        attack, foe = max(shots, key=lambda shot: shot[0].odds.worth)
        now = aiming.best_attack(view, target, foe)
        text = f"hits {foe.name} {percent(attack.shots[0].hit)} with a cautious shot next round"
        if now:
            text += f", against {percent(now.shots[0].hit)} now"
        return EffectPreview(text, benefit=LATER * max(0, attack.odds.worth - _worth(now)))

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        referee.emit(ConditionSet(target.id, AIMING, NEXT_ROUND))


@frozen
class GiveAid(Effect):
    recall: Recall

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        if target.stats.condition(AIDED):
            return Refusal(f"{target.name} has been aided already.")
        if not view.enemies():
            return NO_ENEMY
        chances, listed = view.rules.cached(_aid_chances)(self.recall, user.stats)
        gain = 0.0
        for foe in nearest_in_line(view, target)[:1]:
            if now := aiming.best_attack(view, target, foe):
                for dm, share in chances.items():
                    aided = target.with_condition(AIDED, dm)
                    aided_attack = aiming.attack_odds(view, aided, foe, now.weapon, now.mode)
                    gain += float(share) * (_worth(aided_attack) - now.odds.worth)
        return EffectPreview(f"next attacks at {listed}", benefit=LATER * max(0, gain))

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        dm = aid.roll(referee, self.recall, user, target, _aid_modifiers)
        text = f"has {dm:+} on the next attack" if dm else "is neither helped nor hindered"
        referee.emit(ConditionSet(target.id, AIDED, dm, text))


def _aid_chances(recall: Recall, helper: Stats) -> tuple[dict[int, Fraction], str]:
    """The chance of each DM, and the same in words."""
    chances = aid.chances(recall, helper, _aid_modifiers)
    return chances, aid.describe(chances)


def _aid_skill(stats: Stats) -> Modifier | None:
    levels = [(skill, skill_level(stats, skill)) for skill in AID_SKILLS]
    held = [Modifier(skill, level) for skill, level in levels if level is not None]
    return max(held, key=lambda skill: skill.value, default=None)


def _aid_modifiers(stats: Stats) -> tuple[Modifier, ...]:
    skill = _aid_skill(stats) or checks.skill_modifier("skill", None)
    return modifiers(skill, characteristic_modifier(stats, INT))


def _worth(attack: AttackOdds | Refusal | None) -> float:
    return attack.odds.worth if isinstance(attack, AttackOdds) else 0
