"""Aiming, stance, haste, leadership and the policy of reacting, as abilities."""

from fractions import Fraction
from typing import cast

from attrs import evolve, frozen

from tactical.engine.mechanics import aiming
from tactical.engine.mechanics.abilities import Ability, Cost, Effect, EffectPreview, Targeting
from tactical.engine.mechanics.boosts import LATER, nearest_in_line
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import Ruleset
from tactical.engine.mechanics.shots import Odds, Situation
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Modifier
from tactical.engine.model.sheet import Stats, Weapon
from tactical.rules.cepheus import checks, counters, initiative, reactions, wounds
from tactical.rules.cepheus.details import details_in
from tactical.rules.cepheus.sheet import CepheusWeapon, Policy, Stance, policy_of, stance_of
from tactical.rules.traveller.checks import TARGET, spread
from tactical.rules.traveller.upp import SOC
from tactical.util.errors import Refusal
from tactical.util.text import percent

MOST_AIM = 6
TO_KILL = 2  # damage, for each minor action
POLICY_SUMMARIES = {
    Policy.SENSIBLE: "dodge or parry when that is worth its price",
    Policy.ALWAYS: "dodge or parry every attack that could hit",
    Policy.NEVER: "never dodge or parry",
    Policy.ASK: "be asked at each attack",
}

# What the computer makes of these, where a drop is 1.
THREAT_SHARE = 0.6  # of an enemy's attack, which may go to someone else
SLOWNESS = {Stance.STANDING: 0.0, Stance.CROUCHED: 0.015, Stance.PRONE: 0.04}
WITH_NO_SHOT = 60  # how much more slowness costs one who must move to fight
POLICY_WORTH, LEADING_WORTH = 0.02, 0.01

_NO_ODDS = Odds(Fraction(0), Fraction(0), 0.0)


@frozen
class Aim(Effect):
    counter: str
    step: int

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        weapon = cast(CepheusWeapon, user.weapon)
        situation = aiming.situation(view, user, target, weapon)
        if isinstance(situation, Refusal):
            return situation
        details, field = details_in(situation), self.counter.replace(" ", "_")
        if (now := getattr(details, field)) >= MOST_AIM:
            return Refusal(f"It is already at {MOST_AIM:+}.")

        def after(actions: int) -> tuple[Fraction, Odds]:
            aimed = details._replace(**{field: min(MOST_AIM, now + actions * self.step)})
            return _plain(view.rules, user, target.stats, situation._replace(details=aimed))

        (hit, odds), (better_hit, better) = after(0), after(1)
        worth, turn = better.worth - odds.worth, evolve(view.turn)
        turn.budget.spend_minor(turn, 1)
        if view.turn.may_act and not turn.may_act:
            # It gives up this turn's shot for two more minor actions, and one in the next turn.
            worth = LATER * (after(3)[1].worth - better.worth)
        elif not turn.may_act:
            worth *= LATER
        text = (
            f"is hit {percent(better_hit)} and dropped {percent(better.down)}, "
            f"from {percent(hit)} and {percent(odds.down)}"
        )
        return EffectPreview(text, harm=worth)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        if user.stats.condition(counters.AIM_AT) != target.id + 1:
            counters.lose_aim(referee, user)
            counters.put(referee, user, counters.AIM_AT, target.id + 1)
        bonus = min(MOST_AIM, user.stats.condition(self.counter) + self.step)
        gain = "to hit" if self.counter == counters.AIM else "damage"
        counters.put(referee, user, self.counter, bonus, f"takes aim: {bonus:+} {gain}")


@frozen
class TakeStance(Effect):
    stance: Stance
    verb: str

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        rules, foes = view.rules, nearest_in_line(view, user)
        changed = user.stats.with_condition(counters.STANCE, int(self.stance))
        move = rules.display.distance(wounds.pace(changed))
        text, gain, has_shot = [f"{self.verb}, and can move {move} a turn"], 0.0, False
        for foe in foes:
            situation = aiming.situation(view, foe, user, foe.weapon)
            if not isinstance(situation, Refusal):
                hit, odds = _plain(rules, foe, user.stats, situation)
                new_hit, new_odds = _plain(rules, foe, changed, situation)
                gain += THREAT_SHARE * (odds.worth - new_odds.worth)
                if new_hit != hit:
                    text.append(f"{foe.name} hits {percent(new_hit)}, from {percent(hit)}")
            has_shot = has_shot or _has_shot(view, user, foe)
        slower = SLOWNESS[self.stance] - SLOWNESS[Stance(stance_of(user.stats))]
        worth = gain - slower * (1 if has_shot else WITH_NO_SHOT)
        return EffectPreview("; ".join(text), benefit=worth)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        counters.put(referee, user, counters.STANCE, int(self.stance), self.verb)


@frozen
class Hasten(Effect):
    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        text = f"has {initiative.HASTE:+} initiative and {checks.HASTENED} on checks next round"
        own, worth = _next_count(user), 0.0
        passed = [f for f in view.enemies() if own <= _next_count(f) < own + initiative.HASTE]
        for foe in passed[:1]:
            text += f", ahead of {foe.name}"
            hasty = _attack(view, user.with_condition(counters.HASTENED, 1), foe)
            spared = float(hasty.down) * _attack(view, foe, user).worth
            worth = spared - (_attack(view, user, foe).worth - hasty.worth)
        return EffectPreview(text, benefit=worth)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        counters.put(referee, user, counters.HASTENING, 1, "hastens for the next round")
        initiative.ORDER.change(referee, user, initiative.HASTE)


@frozen
class Lead(Effect):
    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        if target.stats.condition(counters.LED):
            return Refusal(f"{target.name} has been led already.")
        totals = spread(_leadership(user.stats))
        mean = float(sum(share * max(0, total - TARGET) for total, share in totals.items()))
        gains = sum((share for total, share in totals.items() if total > TARGET), Fraction(0))
        behind = any(_next_count(foe) > _next_count(target) for foe in view.enemies())
        text = f"gains initiative {percent(gains)}, {mean:.1f} on average"
        return EffectPreview(text, benefit=LEADING_WORTH * mean if behind else 0)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        effect = checks.roll(referee, user, "Leadership", _leadership(user.stats))
        if effect > 0:
            counters.put(referee, target, counters.LED, 1)
            text = f"gains {effect} initiative"
            initiative.ORDER.change(referee, target, effect, lasting=True, text=text)


@frozen
class SetPolicy(Effect):
    policy: Policy

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        # The computer leaves alone a policy that a person or the scenario has chosen.
        own = Policy.SENSIBLE, Policy.ALWAYS
        weighs = self.policy in own and policy_of(user.stats) in own
        is_best = weighs and self.policy is _best_policy(view, user)
        text = f"will {POLICY_SUMMARIES[self.policy]}"
        return EffectPreview(text, benefit=POLICY_WORTH if is_best else 0)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        counters.put(referee, user, counters.POLICY, self.policy.counter)


def _ability(
    name: str, summary: str, effect: Effect, cost: Cost, targeting: Targeting = Targeting.SELF
) -> Ability:
    return Ability(
        name=name,
        summary=summary,
        effects=(effect,),
        cost=cost,
        targeting=targeting,
        incidental=True,
    )


AIMS = (
    _ability(
        "Aim",
        f"a minor action: +1 on the next shot at one target, up to {MOST_AIM:+}",
        Aim(counters.AIM, 1),
        Cost.MINOR,
        Targeting.ENEMY,
    ),
    _ability(
        "Aim to kill",
        f"a minor action: {TO_KILL:+} damage on the next shot at one target, up to {MOST_AIM:+}",
        Aim(counters.AIM_TO_KILL, TO_KILL),
        Cost.MINOR,
        Targeting.ENEMY,
    ),
)
STANCES = {
    stance: _ability(name, f"a minor action: {summary}", TakeStance(stance, verb), Cost.MINOR)
    for stance, name, verb, summary in (
        (Stance.STANDING, "Stand", "stands up", "the full move again"),
        (Stance.CROUCHED, "Crouch", "crouches", "cover counts a step better, at half the move"),
        (Stance.PRONE, "Go prone", "goes prone", "harder to shoot, but no dodge and no blows"),
    )
}
HASTEN = _ability("Hasten", "free: act sooner next round, and less well", Hasten(), Cost.FREE)
LEAD = _ability(
    "Lead",
    "a Leadership check, whose Effect goes on a friend's initiative",
    Lead(),
    Cost.ACTION,
    Targeting.FRIEND,
)
POLICIES = {
    policy: _ability(
        f"React: {policy}",
        f"free. Each reaction is {reactions.PRICE}",
        SetPolicy(policy),
        Cost.FREE,
    )
    for policy in Policy
}
#: The abilities that do not spoil an aim.
KEEP_AIM = {ability.name for ability in (*AIMS, HASTEN, *POLICIES.values())}


def abilities(stats: Stats) -> list[Ability]:
    held, found = cast(CepheusWeapon, stats.held), list[Ability]()
    if not stats.condition(counters.GRAPPLING):
        found += () if held.is_melee or held.burst else AIMS
        stance = stance_of(stats)
        upright = stats.sheet.has_hands and not stats.sheet.is_machine
        found += [
            ability
            for each, ability in STANCES.items()
            if each != stance and (upright or each is Stance.STANDING)
        ]
        found += () if checks.skill_level(stats, "Leadership") is None else [LEAD]
    found += () if stats.condition(counters.HASTENING) else [HASTEN]
    return found + [one for policy, one in POLICIES.items() if policy is not policy_of(stats)]


def _plain(
    rules: Ruleset, attacker: Combatant, target: Stats, situation: Situation
) -> tuple[Fraction, Odds]:
    """The chance to hit, and the odds, of the plainest attack with the weapon in hand."""
    stats = aiming.as_attacker(rules, attacker.stats)
    return rules.cached(_plain_odds)(rules, stats, attacker.weapon, target, situation)


def _plain_odds(
    rules: Ruleset, attacker: Stats, weapon: Weapon, target: Stats, situation: Situation
) -> tuple[Fraction, Odds]:
    for mode in list(aiming.modes(rules, attacker, weapon).values())[:1]:
        defender = aiming.as_target(rules, target)
        shot = aiming.shot(rules, attacker, defender, weapon, mode, situation, 0, 0)
        if not (mode.closed or isinstance(shot, Refusal)):
            return shot.hit, rules.attacks.odds([shot], target)
    return Fraction(0), _NO_ODDS


def _attack(view: View, attacker: Combatant, target: Combatant) -> Odds:
    situation = aiming.situation(view, attacker, target, attacker.weapon)
    if isinstance(situation, Refusal):
        return _NO_ODDS
    return _plain(view.rules, attacker, target.stats, situation)[1]


def _has_shot(view: View, unit: Combatant, foe: Combatant) -> bool:
    weapon, rounds, clips, _ = unit.weapons[unit.held]
    loaded = rounds or clips or not weapon.clip
    if cast(CepheusWeapon, weapon).is_melee or view.side_state.broken or not loaded:
        return False
    in_range = view.grid.metres(unit.cell, foe.cell) <= weapon.bands[-1].metres
    return in_range and view.board.sees(unit.cell, foe.cell)


def _best_policy(view: View, unit: Combatant) -> Policy:
    """A reaction costs next to nothing to one who will make no attack in its next turn."""
    if view.side_state.broken:
        return Policy.ALWAYS
    if not all(cast(CepheusWeapon, carried.weapon).is_melee for carried in unit.weapons):
        return Policy.SENSIBLE
    gap = min([view.grid.metres(unit.cell, foe.cell) for foe in view.enemies()], default=0)
    return Policy.ALWAYS if gap > view.rules.pace(unit)[0] else Policy.SENSIBLE


def _next_count(unit: Combatant) -> int:
    return unit.initiative.score + unit.initiative.later if unit.initiative else 0


def _leadership(stats: Stats) -> tuple[Modifier, ...]:
    return checks.aptitude(stats, "Leadership", SOC)
