"""The stats by which attacks are cached give the same shot, in every word, as the real ones."""

import random

import pytest

from benchmarks.support.random_scenarios import VARIANTS, generated_setup
from tactical.engine.mechanics import aiming
from tactical.engine.mechanics.ruleset import rules_of
from tactical.engine.mechanics.shots import Shot, Situation


def shown(shot):
    return (shot.modifiers, shot.needs, shot.damage, shot.hit) if isinstance(shot, Shot) else shot


def wounded(unit, rng):
    stats = unit.sheet.stats()
    return stats._replace(health=tuple(rng.randint(min(1, full), full) for full in stats.health))


@pytest.mark.parametrize("ruleset", VARIANTS)
@pytest.mark.parametrize("seed", range(4))
def test_a_wounded_pair_has_the_shot_of_its_cache_keys(ruleset, seed):
    setup, rng = generated_setup(seed, ruleset), random.Random(seed)
    rules, shots = rules_of(setup), 0
    for unit in setup.units * 3:
        attacker, target = wounded(unit, rng), wounded(rng.choice(setup.units), rng)
        keys = aiming.as_attacker(rules, attacker), aiming.as_target(rules, target)
        for weapon in unit.sheet.weapons:
            for mode in aiming.modes(rules, attacker, weapon).values():
                rest = weapon, mode, Situation(0 if mode.melee else len(weapon.bands) - 1), 0, 0
                real = rules.attacks.shot(attacker, target, *rest)
                assert shown(rules.attacks.shot(*keys, *rest)) == shown(real)
                shots += isinstance(real, Shot)
    assert shots
