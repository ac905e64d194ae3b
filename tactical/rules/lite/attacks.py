"""An attack is a task: its modes, its modifiers and its roll."""

from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from attrs import frozen

from tactical.engine.events import ConditionSet, Wounded
from tactical.engine.mechanics import casualties, strikes
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import Attacks
from tactical.engine.mechanics.shots import Mode, Odds, Shelter, Shot, Situation
from tactical.engine.model import conditions
from tactical.engine.model.combatant import Combatant, Status
from tactical.engine.model.conditions import AIMING, AttackDice
from tactical.engine.model.rolls import Modifier, modifiers, net
from tactical.engine.model.setup import Light
from tactical.engine.model.sheet import Stats, Weapon
from tactical.rules.lite import tasks, wounds
from tactical.rules.lite.sheet import (
    LONG,
    LiteItem,
    LiteWeapon,
    Trait,
    characteristic_modifier,
    score,
    sheet_of,
    skill_level,
)
from tactical.rules.traveller import checks, damage
from tactical.rules.traveller.armour import ABLATED
from tactical.rules.traveller.fittings import Fitting
from tactical.rules.traveller.upp import DEX, END, STR
from tactical.util.caches import Cached
from tactical.util.dice import DicePool
from tactical.util.errors import Refusal

BURST = 4
LIGHT = {Light.DAY: 0, Light.DIM: -1, Light.DARK: -4}
COVER, TAKING_COVER, CONCEALMENT, DUCKING = -2, -4, -1, -1
BURST_AIM, BURST_DICE = 1, 1
# Each fitting's equipment DM, and the nearest band in which it counts.
FITTING_DMS = {
    Fitting.LASER_SIGHT: (1, 0),
    Fitting.STOCK: (1, LONG),
    Fitting.TELESCOPIC_SIGHT: (2, LONG),
}


@frozen(eq=False)
class LiteMode(Mode):
    pace: str = "normal"
    aim: int = 0  # added to the roll
    dice: int = 0  # added to the damage


@frozen(eq=False)
class LiteShot(Shot):
    dice: DicePool


_BLOWS = (
    LiteMode("melee", melee=True),
    LiteMode("hasty", melee=True, hasty=True, pace="hasty"),
)


class LiteAttacks(Attacks):
    def __init__(self, cached: Cached, fire_in_contact: bool) -> None:
        self._cached = cached
        self._fire_in_contact = fire_in_contact

    def modes(self, stats: Stats, weapon: Weapon) -> tuple[Mode, ...]:
        return modes(stats, cast(LiteWeapon, weapon))

    def may_shoot(self, began_engaged: bool, engaged: bool) -> bool:
        return self._fire_in_contact or not (began_engaged or engaged)

    def shot(
        self,
        attacker: Stats,
        target: Stats,
        weapon: Weapon,
        mode: Mode,
        situation: Situation,
        pull: int,
        bullet: int,
    ) -> Shot | Refusal:
        assert isinstance(weapon, LiteWeapon) and isinstance(mode, LiteMode)
        defence = _parry(target) if mode.melee else _shelter(situation)
        skill_dms, items = self._cached(aptitude)(attacker, weapon), sheet_of(attacker).items
        adjustments = conditions.attack_modifiers(attacker, AttackDice.TWO_D6)
        adjustments += conditions.target_modifiers(target, AttackDice.TWO_D6)
        # Many pairs of combatants have the same modifiers, so the shot is cached by those.
        return self._cached(_shot)(skill_dms, items, adjustments, defence, weapon, mode, situation)

    def odds(self, shots: Sequence[Shot], target: Stats) -> Odds:
        (shot,) = cast("Sequence[LiteShot]", shots)
        armour = wounds.armour(target, cast(LiteWeapon, shot.weapon))
        bonus, first = net(shot.modifiers), target.health == target.full
        return damage.attack_odds(bonus, shot.dice, armour, target.health, first, tasks.MOST_EFFECT)

    def expected_damage(self, shots: Sequence[Shot], target: Stats) -> Fraction:
        (shot,) = cast("Sequence[LiteShot]", shots)
        armour = wounds.armour(target, cast(LiteWeapon, shot.weapon))
        damages = damage.of_attack(net(shot.modifiers), shot.dice, armour, tasks.MOST_EFFECT)
        return damage.mean(damages, target.health)

    def roll(self, referee: Referee, attacker: Combatant, target: Combatant, shot: Shot) -> bool:
        purpose = f"to hit: {attacker.name} at {target.name}"
        roll = referee.check(attacker.side, 2, 6, purpose, shot.modifiers, checks.TARGET)
        hit = roll.total >= roll.needs
        strikes.record_roll(referee, attacker, target, shot, roll, hit)
        if hit and shot.weapon.wounds:
            _wound(referee, attacker.side, target, cast(LiteShot, shot), tasks.effect(roll.total))
        return hit

    def as_attacker(self, stats: Stats) -> Stats:
        """Wounds to STR and DEX spoil an attack, but not those to END."""
        health = (*stats.health[:END], stats.full[END])
        return stats.without(ABLATED)._replace(health=health, held=stats.sheet.weapons[0])

    def as_target(self, stats: Stats) -> Stats:
        """Wounds matter to a shot only once they stop the target from parrying."""
        if damage.status(stats.health) is not Status.ACTIVE:
            return stats
        return stats.without(ABLATED)._replace(health=stats.full)


def modes(stats: Stats, weapon: LiteWeapon) -> tuple[LiteMode, ...]:
    if not weapon.is_gun:
        return _BLOWS
    single = 1 if weapon.clip else 0
    bursts = (
        LiteMode("burst-aim", BURST * single, aim=BURST_AIM),
        LiteMode("burst-damage", BURST * single, dice=BURST_DICE),
    )
    closed = "" if stats.condition(AIMING) else "Needs a turn of Aim."
    return (
        LiteMode("single", single),
        *(bursts if Trait.AUTOMATIC in weapon.traits else ()),
        LiteMode("hasty", single, hasty=True, pace="hasty"),
        LiteMode("cautious", single, closed=closed, pace="cautious"),
    )


def _shot(
    skill_dms: tuple[Modifier, ...],
    items: tuple[LiteItem, ...],
    adjustments: tuple[Modifier, ...],
    defence: tuple[str, int],
    weapon: LiteWeapon,
    mode: LiteMode,
    situation: Situation,
) -> LiteShot | Refusal:
    band = weapon.bands[situation.band].name
    usual = weapon.difficulties[situation.band]
    difficulty = tasks.paced(usual, mode.pace)
    if difficulty is None:
        return Refusal(f"Already {usual} at {band} range: it cannot be {mode.pace}.")
    sighted = Fitting.INFRA_RED_SIGHT in weapon.fittings
    applied = modifiers(
        *skill_dms,
        (f"{usual} at {band} range", tasks.LADDER[usual]),
        (mode.pace, tasks.LADDER[difficulty] - tasks.LADDER[usual]),
        ("burst", mode.aim),
        *_equipment(items, weapon, situation.band),
        *adjustments,
        defence,
        (situation.light.value, 0 if sighted else LIGHT[situation.light]),
    )
    dice = weapon.damage._replace(number=weapon.damage.number + mode.dice)
    chance = checks.chance(applied)
    return LiteShot(weapon, mode, applied, checks.NEEDS, str(dice), chance, dice, pool=dice)


def aptitude(stats: Stats, weapon: LiteWeapon) -> tuple[Modifier, ...]:
    """What skill and characteristic add to every attack with a weapon."""
    strong = not weapon.is_gun and score(stats, STR) >= score(stats, DEX)
    return modifiers(
        checks.skill_modifier("skill", skill_level(stats, weapon.skill)),
        characteristic_modifier(stats, STR if strong else DEX),
    )


def _wound(referee: Referee, side: int, target: Combatant, shot: LiteShot, effect: int) -> None:
    stats, sheet, weapon = target.stats, sheet_of(target.stats), cast(LiteWeapon, shot.weapon)
    dice = referee.roll(side, shot.dice.number, 6, f"damage to {target.name}")
    armour = wounds.armour(stats, weapon)
    dealt = damage.dealt(sum(dice) + shot.dice.bonus, effect, armour)
    health = damage.wounded(stats.health, stats.health == stats.full, dealt)
    how = modifiers(("weapon", shot.dice.bonus), ("Effect", effect), (sheet.armour, -armour))
    notes = list(map(str, how))
    if dealt > max(0, sum(dice) + net(how)):
        notes.append("at least 1")
    casualties.wound(
        referee, Wounded(target.id, dice, dealt, health, ", ".join(notes)), damage.status(health)
    )
    if armour and sheet.protection.ablates and Trait.LASER in weapon.traits:
        worn = f"has {sheet.armour} {armour - 1} left against lasers"
        referee.emit(ConditionSet(target.id, ABLATED, stats.condition(ABLATED) + 1, worn))
    if dealt:
        wounds.knock_off_aim(referee, target)


def _equipment(items: tuple[LiteItem, ...], weapon: LiteWeapon, band: int) -> tuple[Modifier, ...]:
    fitted = [
        (fitting.value, dm)
        for fitting, (dm, nearest) in FITTING_DMS.items()
        if fitting in weapon.fittings and band >= nearest
    ]
    carried = [(item.name, item.attack_dm) for item in items]
    return tasks.equipment([(weapon.name, weapon.attack_dm), *fitted, *carried])


def _parry(target: Stats) -> tuple[str, int]:
    held = cast(LiteWeapon, target.held)
    parries = damage.status(target.health) is Status.ACTIVE and not held.is_gun
    return "parry", -(skill_level(target, held.skill) or 0) if parries else 0


def _shelter(situation: Situation) -> tuple[str, int]:
    if situation.shelter is Shelter.COVER:
        return ("taking cover", TAKING_COVER) if situation.taking_cover else ("cover", COVER)
    if situation.shelter is Shelter.CONCEALED:
        return "concealment", CONCEALMENT
    return "taking cover in the open", DUCKING if situation.taking_cover else 0
