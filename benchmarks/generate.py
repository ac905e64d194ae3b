"""Generated battles: are they valid, the same on any number of cores, and as hard as asked?"""

import argparse
import math
import os
import statistics
import sys
import time
from collections import Counter, deque
from contextlib import closing
from functools import partial
from random import Random

from tactical.engine.model.battle import Battle
from tactical.generation import fitting, forces
from tactical.generation.missions import draw_mission
from tactical.generation.party import ready_crew
from tactical.generation.scenarios import ScenarioWriter
from tactical.rules import LOADERS
from tactical.scenario import loader, toml_writer
from tactical.scenario.library import Difficulty
from tactical.simulation.batches import simulate_with
from tactical.simulation.tally import Tally
from tactical.simulation.workers import WorkerPool
from tactical.util.errors import BadInputError

FIRST_SEED = 3000  # the tables and the fitting are tuned on those below
CHECKS, CHECK_SEED = range(80, 321, 40), 10**6
SURE = 1.28  # standard errors, which is nine to one
MOST_MISS, WITHIN_IT, MOST_SECONDS = 0.12, 0.9, 5


def case(number: int) -> tuple[str, Difficulty, int]:
    """Any first few cases are spread evenly over the rulesets and the difficulties."""
    difficulty = list(Difficulty)[(number + number // 4) % 4]
    return list(LOADERS)[number % 4], difficulty, FIRST_SEED + number


def fitted(number: int, jobs: int | None) -> fitting.Progress:
    """With new workers, as the command has."""
    ruleset, difficulty, seed = case(number)
    with closing(WorkerPool(jobs)) as workers:
        return deque(fitting.generate(ready_crew(ruleset, seed), seed, difficulty, workers), 1)[0]


def validity(count: int | None, _jobs: int | None) -> bool:
    """Without fitting: each seed is written and read at one of all the strengths that it tries."""
    faults = 0
    for ruleset in LOADERS:
        seeds = range(FIRST_SEED, FIRST_SEED + (count or 1000))
        problems = [
            f"seed {seed}: {problem}" for seed in seeds for problem in _check(ruleset, seed)
        ]
        summary = f"{ruleset}: {len(problems)} errors or warnings in {len(seeds)} seeds"
        print(summary, *problems, sep="\n  ", flush=True)
        faults += len(problems)
    return not faults


def _check(ruleset: str, seed: int) -> tuple[str, ...]:
    party = ready_crew(ruleset, seed)
    scale, ratio = forces.party_strength(party), Random(seed).choice(fitting.RATIOS)
    try:
        table = ScenarioWriter(draw_mission(party, seed), party).table(scale * ratio, scale)
        return loader.parse(toml_writer.document(table)).warnings
    except BadInputError as error:
        return (str(error),)


def sameness(count: int | None, _jobs: int | None) -> bool:
    cases = range(count or 4)
    same = sum(fitted(n, 1).result.text == fitted(n, 2).result.text for n in cases)
    print(f"{same} of {len(cases)} files are the same with one worker and with two")
    return same == len(cases)


def fresh_rate(start: Battle, target: float, jobs: int | None) -> tuple[float, int]:
    """The rate of wins, and of how many. It stops once it is clear of the limit, on either side."""
    tally = Tally()
    with closing(WorkerPool(jobs)) as workers:
        for count in CHECKS:
            seeds = range(CHECK_SEED + tally.battles, CHECK_SEED + count)
            tally = deque(simulate_with(workers, start, seeds, tally), 1)[0]
            rate = tally.wins(0) / count
            error = math.sqrt(max(rate * (1 - rate), target * (1 - target)) / count)
            if abs(abs(rate - target) - MOST_MISS) > SURE * error:
                break
    return rate, count


def accuracy(count: int | None, jobs: int | None, first: int = 0) -> bool:
    """Each file is read again, and simulated with dice that the fitting never saw."""
    misses, costs, battles, thrown_away = [], [], [], Counter()
    for number in range(first, count or 100):
        ruleset, difficulty, seed = case(number)
        used = sum(os.times()[:4])
        progress = fitted(number, jobs)
        costs.append(sum(os.times()[:4]) - used)
        result = progress.result
        start = Battle.begin(loader.parse(result.text).setup, 0)
        rate, checked = fresh_rate(start, difficulty.win_percent / 100, jobs)
        misses.append(rate - difficulty.win_percent / 100)
        battles.append(progress.battles)
        thrown_away.update(progress.thrown_away)
        parts = result.mission.job, result.mission.place, result.mission.complication
        print(
            f"{seed} {ruleset}, {difficulty}, {', '.join(part.name for part in parts)}: estimated "
            f"{result.chance:.2f}, {rate:.2f} of {checked}, off by {misses[-1]:+.3f}; "
            f"{progress.battles} battles, {costs[-1]:.1f} s of CPU, "
            f"{len(progress.thrown_away)} thrown away",
            flush=True,
        )
    near = sum(round(abs(miss), 9) <= MOST_MISS for miss in misses)
    spread = math.sqrt(statistics.fmean(miss**2 for miss in misses))
    print(
        f"{near} of {len(misses)} within {MOST_MISS:.0%}; "
        f"mean miss {statistics.fmean(misses):+.3f}, root mean square {spread:.3f}; "
        f"medians of {statistics.median(battles):.0f} battles and "
        f"{statistics.median(costs):.1f} s of CPU; thrown away: {dict(thrown_away)}"
    )
    return near >= WITHIN_IT * len(misses)


def timing(count: int | None, jobs: int | None) -> bool:
    seconds = []
    for number in range(count or 8):
        began = time.perf_counter()
        fitted(number, jobs)
        seconds.append(time.perf_counter() - began)
    median = statistics.median(seconds)
    print(f"ready in a median of {median:.1f} s ({min(seconds):.1f} to {max(seconds):.1f})")
    return median <= MOST_SECONDS


SECTIONS = {"validity": validity, "sameness": sameness, "accuracy": accuracy, "time": timing}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("-n", type=int, help="how many seeds or battles")
    parser.add_argument("--jobs", type=int, help="worker processes (default: one for each core)")
    parser.add_argument("--first", type=int, default=0, help="the battle at which accuracy begins")
    given = parser.parse_args()
    if unknown := set(given.sections) - SECTIONS.keys():
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    SECTIONS["accuracy"] = partial(accuracy, first=given.first)
    met = [SECTIONS[name](given.n, given.jobs) for name in given.sections or SECTIONS]
    sys.exit(not all(met))
