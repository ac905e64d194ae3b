"""Fight random battles of every ruleset, some with a GM, checking each state on the way."""

import argparse
import faulthandler
import os
import sys
import tempfile
import time
import traceback
from functools import lru_cache
from pathlib import Path

from benchmarks.support.random_battles import STYLES, RandomBattle
from benchmarks.support.random_setups import SOURCES, any_setup, source_of
from benchmarks.support.reached import Reached, show_failures
from tactical.engine.model.battle import Reaction
from tactical.engine.model.conditions import CONDITIONS
from tactical.rules import LOADERS
from tactical.rules.mutant_future import mutation_rows
from tactical.rules.traveller.psionics.powers import powers
from tactical.saves import format as save_format

EACH = len(STYLES)  # battles on one scenario, whose odds take longer to work out than to fight by
SAVED_EVERY = 7  # a save takes longer to write and read than the battle to fight
PATIENCE = 300  # seconds for one battle, after which the run ends with its stack

setup_of = lru_cache(1)(any_setup)


def expected() -> dict[str, list[str]]:
    stored = {
        "Commands": save_format.COMMANDS,
        "GM's commands": save_format.GM_COMMANDS,
        "Events": save_format.EVENTS,
    }
    return {heading: [row.cls.__name__ for row in rows] for heading, rows in stored.items()} | {
        "Scenarios": [f"{name} {source.__name__}" for name in LOADERS for source in SOURCES],
        "Conditions": [row.label for row in CONDITIONS.values()],
        "Mutations": list(mutation_rows.builtin()),
        "Reactions": list(Reaction),
        "Abilities": [name for name, _ in powers()],
    }


def trial(seed: int, reached: Reached) -> int:
    setup = setup_of(seed // EACH)
    reached.add("Scenarios", f"{setup.rules.name} {source_of(seed // EACH).__name__}")
    for unit in setup.units:
        for mutation in getattr(unit.sheet, "mutations", ()):
            reached.add("Mutations", mutation)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TACTICAL_HOME"] = folder
        path = None if seed % SAVED_EVERY else Path(folder, "battle.jsonl")
        return RandomBattle(setup, seed, path, reached).fight()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, help="the seed of the first battle")
    given = parser.parse_args()
    steps, broken, reached = 0, [], Reached()
    for done, seed in enumerate(range(given.first, given.first + given.battles), 1):
        faulthandler.dump_traceback_later(PATIENCE, exit=True)
        try:
            steps += trial(seed, reached)
        except Exception:  # noqa: BLE001 - whatever it is, it is counted and shown
            broken.append(seed)
            print(f"Seed {seed}:\n{traceback.format_exc(-6)}", flush=True)
        if done % 500 == 0 or done == given.battles:
            spent = f"{time.process_time():.0f} s of CPU"
            print(f"{done:,} battles, {steps:,} steps, {len(broken)} broken, {spent}", flush=True)
    reached.show(expected())
    return show_failures(broken)


if __name__ == "__main__":
    sys.exit(main())
