"""Area weapons in a scenario, in every ruleset: their keys and their words."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from attrs import evolve, frozen

from tactical.engine.mechanics.burst_rules import Placing
from tactical.engine.mechanics.ruleset import Attacks
from tactical.engine.mechanics.shots import Shot, Situation
from tactical.engine.model.bursts import (
    MOST_BURST_DICE,
    MOST_RADIUS,
    MOST_RINGS,
    Burst,
    CloudRounds,
)
from tactical.engine.model.conditions import CONDITIONS, INFLICTABLE
from tactical.engine.model.rules import Display
from tactical.engine.model.sheet import CarriedWeapon, Stats, Weapon
from tactical.rules.common import weapon_text
from tactical.util.dice import DicePool
from tactical.util.errors import Refusal
from tactical.util.problems import add_key
from tactical.util.reading import Between, ErrorReport, Table
from tactical.util.text import plural

#: Any of these keys takes the place of a row's `damage`.
EFFECT_KEYS = ("blast", "stun", "smoke", "fire", "gas")

WeaponT = TypeVar("WeaponT", bound=Weapon)


@frozen(kw_only=True, slots=False)  # so that a row can have other shared keys too
class BurstKeys:
    """The keys of a weapon's row that make it an area weapon."""

    radius: tuple[Annotated[float, Between(0, 9999)], ...] = ()  # in the ruleset's own unit
    blast: tuple[DicePool, ...] = ()
    stun: tuple[DicePool, ...] = ()
    smoke: CloudRounds = 0
    fire: CloudRounds = 0
    gas: str = ""  # the condition that it inflicts
    gas_lasts: DicePool | None = None


def with_burst(
    weapon: WeaponT, keys: BurstKeys, report: ErrorReport, metres: Callable[[Any], float] = float
) -> WeaponT:
    """The weapon with its row's burst, if that has one. With no ammunition, it is a grenade."""
    if not (keys.radius or keys.gas_lasts or any(getattr(keys, key) for key in EFFECT_KEYS)):
        return weapon
    burst = Burst(
        radii=tuple(map(metres, keys.radius)),
        dice=keys.blast or keys.stun,
        stuns=bool(keys.stun),
        smoke=keys.smoke,
        fire=keys.fire,
        inflicts=keys.gas,
        lasts=keys.gas_lasts,
        thrown=not weapon.clip,
    )
    if not _is_sound(weapon, keys, burst, report):
        return weapon
    return evolve(weapon, burst=burst, clip=weapon.clip or 1)


def only_amends(row: Table) -> bool:
    """Whether a row gives an area weapon's effect, without all that one needs besides."""
    return bool(row.keys() & EFFECT_KEYS) and not {"range", "radius"} <= row.keys()


def keys_of(weapon: Weapon, own_unit: Callable[[float], float] = float) -> dict[str, Any]:
    """The values of `BurstKeys` that would give a weapon its burst."""
    burst = weapon.burst or Burst(radii=())
    return {
        "radius": tuple(map(own_unit, burst.radii)),
        "blast": () if burst.stuns else burst.dice,
        "stun": burst.dice if burst.stuns else (),
        "smoke": burst.smoke,
        "fire": burst.fire,
        "gas": burst.inflicts,
        "gas_lasts": burst.lasts,
    }


def magazine(weapon: Weapon) -> int:
    """The clip that its row has."""
    return 0 if weapon.is_grenade else weapon.clip


def check_dice(keys: BurstKeys, report: ErrorReport, whole: bool) -> None:
    """For a ruleset that rolls only six-sided dice, and if `whole` adds nothing to them."""
    for key in "blast", "stun":
        if any(dice.sides != 6 or (whole and dice.bonus) for dice in getattr(keys, key)):
            report.at(key).error(f'takes {"whole " if whole else ""}six-sided dice, such as "3D"')


def plain_shot(
    attacks: Attacks, attacker: Stats, target: Stats, weapon: Weapon, placing: Placing
) -> Shot | Refusal:
    """A single shot, whose modifiers an attack on a cell takes over."""
    mode = attacks.modes(attacker, weapon)[0]
    if mode.closed:
        return Refusal(mode.closed)
    situation = Situation(placing.band, light=placing.light)
    return attacks.shot(attacker, target._replace(conditions=()), weapon, mode, situation, 0, 0)


def effects_text(burst: Burst, display: Display) -> str:
    """Such as "5d6 to 3 m, 3d6 to 6 m"."""
    radii = [display.distance(metres) for metres in burst.radii]
    stun = "stun " if burst.stuns else ""
    parts = [f"{stun}{dice} to {radius}" for dice, radius in zip(burst.dice, radii, strict=False)]
    if burst.inflicts:
        label = CONDITIONS[burst.inflicts].label
        parts.append(f"{label} for {burst.lasts} rounds to {radii[-1]}")
    if burst.fire:
        parts.append(f"fire to {radii[0]} for {plural(burst.fire, 'round')}")
    if burst.smoke:
        parts.append(f"smoke to {radii[-1]} for {plural(burst.smoke, 'round')}")
    return ", ".join(parts)


def weapon_line(carried: CarriedWeapon, display: Display) -> str:
    """An area weapon's line in a stat block."""
    weapon = carried.weapon
    assert weapon.burst
    verb = "thrown" if weapon.is_grenade else "reaches"
    reach = f"{verb} {display.distance(weapon.bands[-1].metres)}"
    return f"{weapon_text.ammunition(carried)}, {effects_text(weapon.burst, display)}, {reach}"


def _is_sound(weapon: Weapon, keys: BurstKeys, burst: Burst, report: ErrorReport) -> bool:
    radii, dice_key = burst.radii, "stun" if keys.stun else "blast"
    faults = (
        (not radii, "", add_key('"radius" is missing', "radius", "[3, 6]")),
        (
            not (burst.is_harmful or burst.smoke),
            "radius",
            add_key("needs blast, stun, smoke, fire or gas", "blast", '["4d6", "2d6"]'),
        ),
        (len(weapon.bands) < 2, "", 'an area weapon needs a "range"; add one'),
        (list(radii) != sorted(set(radii)), "radius", "list the rings from the innermost out"),
        (len(radii) > MOST_RINGS, "radius", f"over the limit of {MOST_RINGS} rings"),
        (max(radii, default=0) > MOST_RADIUS, "radius", f"over the limit of {MOST_RADIUS} m"),
        (keys.blast and keys.stun, "stun", "blast takes its place; keep one"),
        (
            radii and burst.dice and len(burst.dice) != len(radii),
            dice_key,
            f"give dice for each ring: radius has {len(radii)}",
        ),
        (
            any(dice.number > MOST_BURST_DICE for dice in burst.dice),
            dice_key,
            f"over the limit of {MOST_BURST_DICE} dice",
        ),
        (keys.gas and keys.gas not in INFLICTABLE, "gas", f"use one of: {', '.join(INFLICTABLE)}"),
        (keys.gas and not keys.gas_lasts, "gas", add_key("needs rounds", "gas_lasts", '"1d4"')),
        (keys.gas_lasts and not keys.gas, "gas_lasts", "is for a gas; remove it"),
    )
    for is_wrong, key, message in faults:
        if is_wrong:
            (report.at(key) if key else report).error(message)
    return not any(is_wrong for is_wrong, *_ in faults)
