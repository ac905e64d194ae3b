"""An ability's expected result: in words for the player, and as a worth for the computer."""

from collections.abc import Sequence
from fractions import Fraction
from math import fsum
from typing import NamedTuple

from tactical.engine.mechanics import aiming, displacement
from tactical.engine.mechanics.abilities import Ability, Effect, EffectPreview, Targeting, Timing
from tactical.engine.mechanics.ability_use import within
from tactical.engine.mechanics.shots import CONTACT, WINDED, Situation
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.setup import Zone
from tactical.grid.cells import Cell
from tactical.util.errors import Refusal
from tactical.util.text import percent

FRIENDLY_FIRE = 2  # how much more harm to a friend counts than harm to an enemy
WORTH_SPENDING = 0.5  # the least worth at which an ability on oneself is announced
_CERTAIN = Fraction(1)


class AbilityPreview(NamedTuple):
    text: str  # with the exact odds
    worth: float  # as in `Odds`: 0 if it is not worth using


def of_effects(
    view: View,
    effects: Sequence[Effect],
    user: Combatant,
    target: Combatant,
    chance: Fraction = _CERTAIN,
) -> EffectPreview | Refusal:
    """Several effects on one target, taken together."""
    previews = []
    for effect in effects:
        if isinstance(preview := effect.preview(view, user, target, chance), Refusal):
            return preview
        previews.append(preview)
    texts, harms, benefits = zip(*previews, strict=True)
    return EffectPreview(", ".join(texts), fsum(harms), fsum(benefits))


def of_use(view: View, ability: Ability, target: Combatant | None) -> AbilityPreview | Refusal:
    """Preview the actor's use of an available ability, from where it stands."""
    actor = view.actor
    if ability.is_attack and view.round <= actor.winded_until:
        return WINDED
    if ability.targeting is Targeting.AROUND:
        return on_targets(view, ability, within(view.board, actor, ability.metres, view.in_sight()))
    if target and not within(view.board, actor, ability.metres, [target]):
        if ability.metres is None:
            return Refusal(f"{actor.name} cannot see {target.name}.")
        if not ability.metres:
            return Refusal(f"{target.name} is not within reach.")
        most = view.rules.display.distance(ability.metres)
        return Refusal(f"{ability.name} needs a clear line of at most {most}.")
    return on_targets(view, ability, [target or actor])


def at_cell(view: View, ability: Ability, cell: Cell) -> AbilityPreview | Refusal:
    if cell < 0 or not displacement.open_cells(view, ability.metres) >> cell & 1:
        within_range = ""
        if ability.metres is not None:
            within_range = f", within {view.rules.display.distance(ability.metres)}"
        return Refusal(f"{ability.name} needs a free cell in sight{within_range}.")
    return on_targets(view, ability, [view.actor.at(cell)])


def of_announcing(view: View, ability: Ability) -> AbilityPreview:
    """The best that the actor could expect from announcing an available ability."""
    actor, rules = view.actor, view.rules
    if not ability.is_attack:
        preview = _best_peaceful_use(view, ability)
        precious = ability.once_a_day and ability.targeting is Targeting.SELF
        precious = precious and ability.timing is not Timing.ANNOUNCEMENT
        return preview._replace(worth=0) if precious and preview.worth < WORTH_SPENDING else preview
    if view.round <= actor.winded_until:
        return AbilityPreview(WINDED, 0)
    step = rules.pace(actor)[0] * rules.action_budget.move_with_action
    reach = None if ability.metres is None else ability.metres + step
    foes = within(view.board, actor, reach, view.enemies())
    if not foes:
        return AbilityPreview("No enemy in sight is within its reach and a half move.", 0)
    if ability.timing is Timing.WEAPON:
        return _weapon_attack(view, ability.name, foes)
    if ability.targeting is Targeting.ENEMY:
        previews = [_worthless_if_refused(on_targets(view, ability, [foe])) for foe in foes]
    else:
        previews = [_worthless_if_refused(of_use(view, ability, None))]
    best = max(previews, key=lambda preview: preview.worth)
    return best if best.worth > _ordinary_attack(view, foes, step) else best._replace(worth=0)


def zone_worth(view: View, unit: Combatant, zone: Zone) -> float:
    """What ending a round in a zone that has effects is worth. Below 0 if it does harm."""
    preview = of_effects(view, view.rules.abilities.of_zone(zone), unit, unit)
    return 0 if isinstance(preview, Refusal) else preview.benefit - preview.harm


def on_targets(view: View, ability: Ability, targets: list[Combatant]) -> AbilityPreview | Refusal:
    """Its effects on these, whatever their range, less what it costs the actor."""
    lines, worth = [], 0.0
    for target in targets:
        preview = of_effects(view, ability.effects, view.actor, target)
        if isinstance(preview, Refusal):
            if ability.targeting is Targeting.AROUND:
                continue
            return preview
        friend = target.side == view.side
        worth += preview.benefit
        worth += -FRIENDLY_FIRE * preview.harm if friend else preview.harm
        name = f"{target.name} (a friend)" if friend and ability.is_attack else target.name
        lines.append(f"{name} {preview.text}")
    for effect in ability.side_effects if lines else ():
        cost = effect.preview(view, view.actor, view.actor, _CERTAIN)
        if not isinstance(cost, Refusal) and cost.harm:
            worth -= cost.harm
            lines.append(f"{view.actor.name} {cost.text}")
    return AbilityPreview("; ".join(lines or ["Nobody in sight is within it"]) + ".", max(0, worth))


def _best_peaceful_use(view: View, ability: Ability) -> AbilityPreview:
    actor = view.actor
    targets = [actor]
    if ability.targeting is Targeting.CELL:
        targets = [actor.at(cell) for cell in displacement.likely_cells(view, ability.metres)]
    elif ability.targeting is Targeting.FRIEND:
        targets = within(view.board, actor, ability.metres, view.friends)
    previews = [_worthless_if_refused(on_targets(view, ability, [one])) for one in targets]
    nothing = AbilityPreview(f"No {ability.targeting} is within its reach.", 0)
    return max(previews, key=lambda preview: preview.worth, default=nothing)


def _worthless_if_refused(preview: AbilityPreview | Refusal) -> AbilityPreview:
    return AbilityPreview(preview, 0) if isinstance(preview, Refusal) else preview


def _ordinary_attack(view: View, foes: list[Combatant], step: float) -> float:
    """The worth of the best attack with a weapon: from here, or on a foe within a step."""
    actor = view.actor
    attacks = [aiming.best_attack(view, actor, foe) for foe in foes]
    near = within(view.board, actor, step, foes)
    blows = [aiming.plain_worth(view.rules, actor.stats, foe.stats) for foe in near]
    return max([attack.odds.worth for attack in attacks if attack] + blows, default=0)


def _weapon_attack(view: View, name: str, foes: list[Combatant]) -> AbilityPreview:
    """The attack on the best of the foes, as if the actor stood in range."""
    actor, rules, board = view.actor, view.rules, view.board
    weapon = next(w for w in reversed(actor.stats.sheet.weapons) if w.name == name)
    attacker = aiming.as_attacker(rules, actor.stats)
    mode = next(iter(aiming.modes(rules, attacker, weapon).values()))
    engaged = any(board.contact(actor.cell) >> foe.cell & 1 for foe in foes)
    if not (mode.while_engaged or rules.attacks.may_shoot(engaged, False)):
        return AbilityPreview("It cannot be fired out of base contact.", 0)
    previews = []
    for foe in foes:
        situation = aiming.situation(view, actor, foe, weapon)
        if isinstance(situation, Refusal) or situation.band == CONTACT:
            situation = Situation(1, aiming.shelter(board, foe.cell, actor.cell))
        target = aiming.as_target(rules, foe.stats)
        shot = aiming.shot(rules, attacker, target, weapon, mode, situation, 0, 0)
        if isinstance(shot, Refusal):
            previews.append(AbilityPreview(shot, 0))
            continue
        odds = rules.attacks.odds([shot], foe.stats)
        text = f"At {foe.name}: hits {percent(shot.hit)} for {shot.damage}"
        previews.append(AbilityPreview(f"{text}, drops {percent(odds.down)}.", odds.worth))
    return max(previews, key=lambda preview: preview.worth)
