"""Seeded battles from each source: a random file, the generator's tables, and two typed forces."""

import random
import tomllib

from benchmarks.support.random_scenarios import generated_scenario
from tactical.engine.model.setup import Temperament
from tactical.generation import forces
from tactical.generation.missions import draw_mission
from tactical.generation.party import ready_crew
from tactical.generation.scenarios import scenario_table
from tactical.importers.forces import quick_fight
from tactical.rules import LOADERS
from tactical.rules.traveller.regression.life import TALENTS
from tactical.scenario import loader
from tactical.scenario.versus import GROUNDS

SOURCE_EVERY = 11  # one table in so many is a mission, and another is two typed forces
ELITE_EVERY = 97  # an elite rehearses its turns, and would take most of the time
FULL_EVERY = 7  # the rest stop after a few rounds
SHORT = 5


def random_file(seed):
    """With the keys besides that say how a side behaves, and with psionics in all of Traveller."""
    rng, table = random.Random(f"extras {seed}"), generated_scenario(seed)
    for side in table["sides"]:
        side["control"] = rng.choice(["human", "computer"])
        for holder in side, *side["units"]:
            if rng.random() < 0.2:
                holder["temperament"] = rng.choice([*Temperament]).value
        for unit in side["units"]:
            is_person = "upp" in unit and not unit.keys() & {"robot", "behaviour", "psi"}
            if is_person and rng.random() < 0.15:
                unit["skills"] |= dict.fromkeys(rng.sample(TALENTS, 2), 4)
                unit["psi"] = rng.randint(3, 15)
    return table


def mission(seed):
    party = ready_crew(random.Random(seed).choice(list(LOADERS)), seed)
    return scenario_table(draw_mission(party, seed), party, forces.party_strength(party))


def typed_forces(seed):
    """The ruleset, and the arguments of `versus`. Ready-made units include the bestiary."""
    rng = random.Random(seed)
    ruleset = rng.choice(list(LOADERS))
    rules = loader.read_rules({"ruleset": ruleset})
    ready, weapons = rules.ready_made(), list(rules.choices()["weapons"])

    def group(unit):
        gear = f" with {rng.choice(weapons)}" * (rng.random() < 0.3)
        return f"{rng.randint(1, 2)} {unit['name']}{gear}"

    sides = [", ".join(map(group, rng.sample(ready, 2))) for _ in range(2)]
    return ruleset, (*sides, f"{rng.choice([2, 6, 15, 30])}m", rng.choice(list(GROUNDS)))


def versus(seed):
    ruleset, words = typed_forces(seed)
    return tomllib.loads(quick_fight(*words, ruleset).draft.text)


SOURCES = (mission, versus, random_file)


def source_of(number):
    return SOURCES[min(number % SOURCE_EVERY, len(SOURCES) - 1)]


def any_setup(number):
    source = source_of(number)
    table = source(number)
    if number % FULL_EVERY:
        table["round_limit"] = SHORT * (2 if source is mission else 1)  # they start far apart
    for side in table["sides"]:
        if side.get("ai") == "elite" and number % ELITE_EVERY:
            side["ai"] = "veteran"
    return loader.build(table, f"generated {number}").setup
