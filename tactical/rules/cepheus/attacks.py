"""An attack: its modifiers, its exact odds and its roll."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, cast

from attrs import evolve, frozen

from tactical.engine.events import WeaponLanded
from tactical.engine.mechanics import casualties, strikes
from tactical.engine.mechanics.manual_dice import Question
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import Attacks
from tactical.engine.mechanics.shots import CONTACT, Mode, Odds, Shot, Situation
from tactical.engine.mechanics.view import View
from tactical.engine.model import conditions
from tactical.engine.model.combatant import Combatant, Status
from tactical.engine.model.conditions import AttackDice
from tactical.engine.model.rolls import Modifier, modifiers, net
from tactical.engine.model.setup import Light
from tactical.engine.model.sheet import Stats, Weapon
from tactical.rules.cepheus import (
    checks,
    counters,
    initiative,
    modes,
    reactions,
    robots,
    upkeep,
    wounds,
)
from tactical.rules.cepheus.details import Details, between, bystander, details_in
from tactical.rules.cepheus.modes import CepheusMode
from tactical.rules.cepheus.reactions import Reaction
from tactical.rules.cepheus.sheet import (
    BANDS,
    CLASSES,
    CLOSE,
    MEDIUM,
    PERSONAL,
    SHORT,
    CepheusWeapon,
    Policy,
    Stance,
    Trait,
    policy_of,
    sheet_of,
    stance_of,
)
from tactical.rules.cepheus.switches import Switches
from tactical.rules.traveller import damage
from tactical.rules.traveller.armour import ABLATED
from tactical.rules.traveller.checks import EXCEPTIONAL, NEEDS, TARGET
from tactical.rules.traveller.fittings import Fitting
from tactical.rules.traveller.upp import DEX, END, STR
from tactical.util.caches import Cached
from tactical.util.dice import DicePool, at_least
from tactical.util.errors import Refusal
from tactical.util.text import percent

LIGHT = {Light.DAY: 0, Light.DIM: -1, Light.DARK: -4}
#: By grade. Crouched or prone, any cover counts as the next.
COVER = (0, 0, -1, -2, -4)
COVER_NAMES = ("no", "quarter", "half", "three-quarters", "full")
PRONE, PRONE_AT_PERSONAL = -2, 2
INTO_MELEE, STRAY_ON = -2, 4
SIGHTS = (Fitting.LASER_SIGHT, Fitting.TELESCOPIC_SIGHT)  # each +1 on an aimed shot
FLECHETTE_DM, FLECHETTE_DICE = 1, 2
SUPPRESSED_FOR = 2  # this round and the next
# To the computer: suppressing an enemy, and a stray shot's hitting a friend.
SUPPRESSION_WORTH, STRAY_HARM = 0.04, 0.3

# The counters that bear on a roll, with the most that makes a difference.
_ATTACKER_COUNTERS = {
    counters.REACTED: 99,
    counters.SUPPRESSED: 1,
    counters.HASTENED: 1,
    counters.FATIGUED: 1,
    counters.GRAPPLING: 1,
    counters.HITS + robots.LIMB: 2,
}
_TARGET_COUNTERS = {counters.STANCE: 2, counters.POLICY: len(Policy), counters.GRAPPLING: 1}


_OUT_OF_REACH = Refusal(f"Out of reach: it reaches {BANDS[CLOSE].metres:g} m.")


class _Defence(NamedTuple):
    """All that a target brings to a roll to hit it."""

    modifiers: tuple[Modifier, ...]
    stance: int
    reactions: tuple[Reaction, ...]
    policy: Policy | None
    armour: tuple[int, int]  # and against lasers


@frozen(eq=False)
class CepheusShot(Shot):
    bonus: int  # the sum of the modifiers
    dice: DicePool
    reaction: Reaction | None = None  # the one that the modifiers allow for
    reactions: tuple[Reaction, ...] = ()
    in_melee: bool = False
    kills: bool = False  # a coup de grace


class CepheusAttacks(Attacks):
    has_details = True

    def __init__(self, cached: Cached, switches: Switches) -> None:
        self._cached, self._switches = cached, switches
        self._shot_for = cached(self._work_out)

    def modes(self, stats: Stats, weapon: Weapon) -> tuple[Mode, ...]:
        return self.modes_with(stats, weapon, weapon.clip)

    def modes_with(self, stats: Stats, weapon: Weapon, rounds: int) -> tuple[Mode, ...]:
        assert isinstance(weapon, CepheusWeapon)
        usual = self._cached(modes.of_weapon)(weapon, rounds)
        return modes.closed(usual, modes.why_closed(stats, weapon))

    def details(self, view: View, attacker: Combatant, target: Combatant) -> Details:
        return between(view, attacker, target)

    def may_shoot(self, began_engaged: bool, engaged: bool) -> bool:
        return True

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
        assert isinstance(weapon, CepheusWeapon) and isinstance(mode, CepheusMode)
        if mode.melee and situation.band > CLOSE:
            return _OUT_OF_REACH
        details, cached = details_in(situation), self._cached
        if mode.suppresses and (refusal := _why_not_suppressed(target, details)):
            return Refusal(refusal)
        defence = cached(_defence)(target, mode.melee, details)
        own = cached(aptitude)(attacker, weapon, mode.thrown)
        # Many pairs of combatants bring the same to an attack, so the shot is cached by that.
        return self._shot_for(own, weapon, mode, situation, defence)

    def odds(self, shots: Sequence[Shot], target: Stats) -> Odds:
        (shot,) = cast("Sequence[CepheusShot]", shots)
        if shot.kills:
            return Odds(Fraction(1), Fraction(1), 1.0)
        if cast(CepheusMode, shot.mode).suppresses:
            return Odds(Fraction(0), Fraction(0), SUPPRESSION_WORTH * float(shot.hit))
        stopped = self._cached(_stopped)(target, shot.weapon)
        if target.sheet.is_machine:
            return wounds.odds(damage.of_attack(shot.bonus, shot.dice, stopped), target)
        health = target.health
        return damage.attack_odds(shot.bonus, shot.dice, stopped, health, health == target.full)

    def expected_damage(self, shots: Sequence[Shot], target: Stats) -> Fraction:
        (shot,) = cast("Sequence[CepheusShot]", shots)
        if shot.kills or cast(CepheusMode, shot.mode).suppresses:
            return Fraction(0)
        stopped = _stopped(target, shot.weapon)
        return wounds.mean(damage.of_attack(shot.bonus, shot.dice, stopped), target)

    def roll(self, referee: Referee, attacker: Combatant, target: Combatant, shot: Shot) -> bool:
        assert isinstance(shot, CepheusShot)
        counters.lose_aim(referee, attacker)
        if shot.kills:
            casualties.set_status(referee, target, Status.DEAD, f"coup de grace by {attacker.name}")
            return True
        shot = _with_reaction(referee, attacker, target, shot)
        if cast(CepheusMode, shot.mode).suppresses:
            return _suppress(referee, attacker, target, shot)
        purpose = f"to hit: {attacker.name} at {target.name}"
        roll = referee.check(attacker.side, 2, 6, purpose, shot.modifiers, TARGET)
        effect, weapon = roll.total - TARGET, cast(CepheusWeapon, shot.weapon)
        strikes.record_roll(referee, attacker, target, shot, roll, effect >= 0)
        if effect >= 0:
            wound(referee, attacker.side, target, weapon, shot.dice, effect)
        elif shot.in_melee:
            _stray(referee, attacker, target, shot)
        if shot.mode.thrown:
            referee.emit(WeaponLanded(attacker.id, attacker.held, target.cell))
        return effect >= 0

    def as_attacker(self, stats: Stats) -> Stats:
        """Only the DMs of STR and DEX matter, and that of STR only if it is the better."""
        sheet, health = sheet_of(stats), stats.full
        if not sheet.robot:
            odd = sheet.protection.boost
            strength, dexterity = [(score + odd) // 3 * 3 - odd for score in stats.health[:END]]
            is_strong = stats.health[STR] >= stats.health[DEX]
            health = strength if is_strong else -odd - 1, dexterity, stats.full[END]
        kept = _kept(stats, _ATTACKER_COUNTERS)
        if stance_of(stats) == Stance.PRONE:
            kept = tuple(sorted((*kept, (counters.STANCE, int(Stance.PRONE)))))
        return Stats(sheet, health, stats.full, sheet.weapons[0], kept)

    def as_target(self, stats: Stats) -> Stats:
        return stats._replace(health=stats.full, conditions=_kept(stats, _TARGET_COUNTERS))

    def end_round(self, referee: Referee) -> None:
        upkeep.end_round(referee, self._switches)

    def _work_out(
        self,
        own: tuple[Modifier, ...],
        weapon: CepheusWeapon,
        mode: CepheusMode,
        situation: Situation,
        defence: _Defence,
    ) -> CepheusShot:
        setting, dice, details = self._cached(_setting)(
            self._switches, weapon, mode, situation, defence.stance
        )
        if details.helpless and situation.band <= (CLOSE if mode.melee else CONTACT):
            return CepheusShot(
                weapon, mode, (), "no roll", "death", Fraction(1), 0, dice, kills=True
            )
        applied, options, reaction = own + setting + defence.modifiers, defence.reactions, None
        if options:
            may_wound = 6 * dice.number + dice.bonus > defence.armour[_is_laser(weapon)]
            is_willing = may_wound and not (mode.suppresses or details.reluctant)
            if reactions.by_policy(defence.policy, options[0].dm, net(applied), is_willing):
                reaction = options[0]
        in_melee = details.in_melee and not mode.melee
        return _shot(weapon, mode, applied, dice, reaction, options, in_melee)


def aptitude(stats: Stats, weapon: CepheusWeapon, thrown: bool = False) -> tuple[Modifier, ...]:
    """What the attacker brings to every attack with a weapon."""
    scores = (STR, DEX) if weapon.is_melee and not thrown else (DEX,)
    skill = "Athletics" if thrown else weapon.skill
    return modifiers(
        *checks.aptitude(stats, skill, *scores, label="skill"),
        ("too heavy", min(0, checks.lifting_strength(stats) - weapon.strength)),
        ("damaged", robots.LIMB_DM if robots.hits(stats, robots.LIMB) else 0),
        *conditions.attack_modifiers(stats, AttackDice.TWO_D6),
    )


def range_modifier(weapon: CepheusWeapon, band: int, thrown: bool = False) -> Modifier:
    """A weapon's first band is named for the range that base contact counts as."""
    if band == CONTACT and (thrown or weapon.bands[CONTACT].name == BANDS[CLOSE].name):
        band = CLOSE
    row = "thrown" if thrown else class_of(weapon)
    return Modifier(f"{BANDS[band].name} range", CLASSES[row][band] or 0)


def class_of(weapon: CepheusWeapon) -> str:
    has_stock = weapon.range == "pistol" and Fitting.STOCK in weapon.fittings
    return "shotgun" if has_stock else weapon.range


def light_modifier(weapon: CepheusWeapon, light: Light) -> Modifier:
    return Modifier(light.value, 0 if weapon.night_optics else LIGHT[light])


def wound(
    referee: Referee,
    side: int,
    target: Combatant,
    weapon: CepheusWeapon,
    dice: DicePool,
    effect: int,
    cause: str = "",
) -> None:
    stats, laser = target.stats, _is_laser(weapon)
    faces = referee.roll(side, dice.number, 6, f"damage to {target.name}")
    applied = modifiers(("bonus", dice.bonus), ("Effect", effect)) + wounds.stops(stats, laser)
    wounds.deal(referee, side, target, faces, applied, int(effect >= EXCEPTIONAL), cause)
    if laser and sheet_of(stats).protection.ablates and (rating := wounds.armour(stats, laser)):
        worn = f"has {stats.sheet.armour} {rating - 1} left against lasers"
        counters.add(referee, target, ABLATED, 1, worn)


def _setting(
    switches: Switches, weapon: CepheusWeapon, mode: CepheusMode, situation: Situation, stance: int
) -> tuple[tuple[Modifier, ...], DicePool, Details]:
    """The modifiers of the range, the mode and the battlefield, and the dice of a hit."""
    details, band = details_in(situation), situation.band
    number, _, bonus = weapon.damage
    named = [range_modifier(weapon, band, mode.thrown), ("target moved", -details.moved)]
    if not mode.melee:
        if Trait.FLECHETTE in weapon.traits and band >= MEDIUM:
            number = min(number, FLECHETTE_DICE)
            named.append(("flechettes", FLECHETTE_DM))
        grade = details.cover + (1 if details.cover and stance else 0)
        aimed = details.aim or details.aim_to_kill
        named += [
            (mode.name.partition("-")[0], mode.dm),
            ("aim", details.aim),
            *[(sight.value, 1) for sight in SIGHTS if aimed and sight in weapon.fittings],
            (f"{COVER_NAMES[grade]} cover", COVER[grade]),
            ("target prone", _prone(switches, band) if stance == Stance.PRONE else 0),
            ("into a melee", INTO_MELEE if details.in_melee else 0),
            ("smoke", -details.smoke * (2 if _is_laser(weapon) else 1)),
            light_modifier(weapon, situation.light),
        ]
        number, bonus = number + mode.dice, bonus + mode.points + details.aim_to_kill
    return modifiers(*named), DicePool(number, 6, bonus), details


def _prone(switches: Switches, band: int) -> int:
    if band == PERSONAL and not switches.neighbours_at_close:
        return PRONE_AT_PERSONAL
    return PRONE if band >= (MEDIUM if switches.prone_from_medium else SHORT) else 0


def _defence(target: Stats, melee: bool, details: Details) -> _Defence:
    return _Defence(
        conditions.target_modifiers(target, AttackDice.TWO_D6),
        stance_of(target),
        reactions.open_to(target, melee, details),
        policy_of(target),
        (wounds.armour(target), wounds.armour(target, laser=True)),
    )


def _shot(
    weapon: CepheusWeapon,
    mode: CepheusMode,
    applied: tuple[Modifier, ...],
    dice: DicePool,
    reaction: Reaction | None,
    options: tuple[Reaction, ...],
    in_melee: bool,
) -> CepheusShot:
    applied += modifiers(reaction) if reaction else ()
    bonus = net(applied)
    hit = at_least(TARGET - bonus)
    strays = float((1 - hit) * at_least(STRAY_ON, 1)) if in_melee and not mode.suppresses else 0
    return CepheusShot(
        weapon,
        mode,
        applied,
        NEEDS,
        "none" if mode.suppresses else str(dice),
        hit,
        bonus,
        dice,
        reaction,
        options,
        in_melee,
        pool=None if mode.suppresses else dice,
        backlash=STRAY_HARM * strays,
    )


def _with_reaction(
    referee: Referee, attacker: Combatant, target: Combatant, shot: CepheusShot
) -> CepheusShot:
    """The target reacts, and the shot is as that leaves it."""
    if shot.hit and shot.reactions and policy_of(target.stats) is Policy.ASK:
        shot = _asked(referee, attacker, target, shot)
    if shot.reaction:
        is_dodge = shot.reaction.name == "dodge"
        reactions.pay(referee, target, "dodges" if is_dodge else "parries", is_dodge)
    return shot


def _asked(
    referee: Referee, attacker: Combatant, target: Combatant, shot: CepheusShot
) -> CepheusShot:
    plain = shot.modifiers[:-1] if shot.reaction else shot.modifiers
    mode, weapon = cast(CepheusMode, shot.mode), cast(CepheusWeapon, shot.weapon)
    choices = dict.fromkeys((shot.reaction, None, *shot.reactions))
    shots = [_shot(weapon, mode, plain, shot.dice, each, (), shot.in_melee) for each in choices]

    def option(one: CepheusShot) -> str:
        down = referee.rules.attacks.odds([one], target.stats).down
        odds = f"hit {percent(one.hit)}, dropped {percent(down)}"
        if one.reaction is None:
            return f"No reaction: {odds}"
        return f"{one.reaction.name.capitalize()}: {odds}; {reactions.PRICE}"

    seen = referee.views[target.side].unit(attacker.id)
    text = f"{attacker.name if seen else 'Someone'} attacks {target.name}: {weapon.name}"
    index = referee.choose(Question(target.side, text, tuple(map(option, shots))))
    return evolve(shots[index or 0], effects=shot.effects)


def _suppress(referee: Referee, attacker: Combatant, target: Combatant, shot: CepheusShot) -> bool:
    effect = checks.roll(referee, attacker, "to suppress", shot.modifiers)
    if effect >= 0:
        loss = f", and {-effect} initiative" if effect else ""
        text = f"is suppressed: {checks.SUPPRESSED} on checks{loss}"
        counters.put(referee, target, counters.SUPPRESSED, SUPPRESSED_FOR, text)
        counters.put(referee, target, counters.PINNED, 1)
        initiative.ORDER.change(referee, target, -effect)
    return effect >= 0


def _why_not_suppressed(target: Stats, details: Details) -> str:
    sheet = sheet_of(target)
    if details.helpless or sheet.robot or sheet.fearless or sheet.protection.boost:
        return "It cannot be suppressed."
    return "Already suppressed, until it has acted." if details.pinned else ""


def _stray(referee: Referee, attacker: Combatant, target: Combatant, shot: CepheusShot) -> None:
    victim = bystander(referee.views[attacker.side], attacker, target)
    (face,) = referee.roll(attacker.side, 1, 6, f"for a stray shot by {attacker.name}")
    if victim and face >= STRAY_ON:
        cause = f"{attacker.name}'s stray shot"
        wound(referee, attacker.side, victim, cast(CepheusWeapon, shot.weapon), shot.dice, 0, cause)


def _is_laser(weapon: Weapon) -> bool:
    return Trait.LASER in cast(CepheusWeapon, weapon).traits


def _stopped(target: Stats, weapon: Weapon) -> int:
    return -net(wounds.stops(target, _is_laser(weapon)))


def _kept(stats: Stats, limits: dict[str, int]) -> tuple[tuple[str, int], ...]:
    """The shared conditions, and these counters."""
    return tuple(
        [
            (name, min(value, limits.get(name, value)))
            for name, value in stats.conditions
            if name in limits or conditions.find(name)
        ]
    )
