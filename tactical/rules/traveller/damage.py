"""Wounds as Lite and Cepheus share them: dice + Effect - armour, and first off END."""

from fractions import Fraction
from operator import sub
from typing import TypeAlias

from tactical.engine.mechanics import healing
from tactical.engine.mechanics.shots import Odds
from tactical.engine.model.combatant import Status
from tactical.engine.model.sheet import Stats
from tactical.rules.traveller.checks import EXCEPTIONAL, TARGET
from tactical.rules.traveller.upp import END
from tactical.rules.traveller.wounds import Health, highest_first, take
from tactical.util.caches import process_cache
from tactical.util.dice import DicePool, totals

# To the computer, the worth of a wound that nearly drops a character, where a drop is 1.
GRAVE_WOUND = 0.7
CRAWL = 1.5  # metres a round, for the seriously wounded
_BY_ZEROS = (Status.ACTIVE, Status.ACTIVE, Status.UNCONSCIOUS, Status.DEAD)

#: Each damage that can be done, with its number of rolls, and the number of rolls in all.
Damages: TypeAlias = tuple[tuple[tuple[int, int], ...], int]


def status(health: Health) -> Status:
    return _BY_ZEROS[health.count(0)]


def is_serious(stats: Stats) -> bool:
    """Whether STR, DEX and END are all hurt."""
    return all(map(int.__lt__, stats.health, stats.full))


def dealt(rolled: int, effect: int, armour: int) -> int:
    least = 1 if effect >= EXCEPTIONAL else 0
    return max(least, rolled + effect - armour)


def wounded(health: Health, first: bool, damage: int) -> Health:
    order = highest_first(health)
    if first:
        order.remove(END)
        order.insert(0, END)
    return take(health, damage, order)


@process_cache(4096)
def of_attack(bonus: int, dice: DicePool, armour: int, most_effect: int | None = None) -> Damages:
    """What an attack at `bonus` on 2d6 can do. Misses count only in the number of rolls."""
    weights: dict[int, int] = {}
    for roll, hits in totals(2).items():
        if (effect := roll + bonus - TARGET) >= 0:
            effect = effect if most_effect is None else min(effect, most_effect)
            for rolled, ways in totals(dice.number).items():
                damage = dealt(rolled + dice.bonus, effect, armour)
                weights[damage] = weights.get(damage, 0) + hits * ways
    return tuple(weights.items()), 6 ** (2 + dice.number)


def odds(damages: Damages, health: Health, first: bool) -> Odds:
    results, (weights, rolls) = _results(health, first), damages
    down = dead = 0
    worth, fatal = 0.0, len(results) - 1
    for damage, ways in weights:
        result, value = results[min(damage, fatal)]
        if result is not Status.ACTIVE:
            down += ways
        if result is Status.DEAD:
            dead += ways
        worth += ways * value
    return Odds(Fraction(down, rolls), Fraction(dead, rolls), worth / rolls)


@process_cache(8192)
def attack_odds(
    bonus: int,
    dice: DicePool,
    armour: int,
    health: Health,
    first: bool,
    most_effect: int | None = None,
) -> Odds:
    return odds(of_attack(bonus, dice, armour, most_effect), health, first)


def mean(damages: Damages, health: Health) -> Fraction:
    """The health that is lost, on average."""
    weights, rolls = damages
    return Fraction(sum(min(damage, sum(health)) * ways for damage, ways in weights), rolls)


def healed(full: Health, wounds: tuple[int, ...], points: int) -> tuple[int, ...]:
    """The wounds that are left."""
    health = healing.restored(tuple(map(sub, full, wounds)), full, points)
    return tuple(map(sub, full, health))


@process_cache(2048)
def _results(health: Health, first: bool) -> list[tuple[Status, float]]:
    """For each damage up to the fatal one: where it leaves the victim, and what that is worth."""
    results = [status(wounded(health, first, damage)) for damage in range(sum(health) + 1)]
    drops = results.count(Status.ACTIVE)
    return [
        (result, GRAVE_WOUND * damage / drops if damage < drops else 1)
        for damage, result in enumerate(results)
    ]
