"""Fitting a generated battle to a difficulty, by fighting it against stronger and weaker forces."""

from collections import defaultdict
from collections.abc import Generator
from contextlib import closing
from math import fsum
from typing import NamedTuple

from tactical.generation import forces
from tactical.generation.draws import Draws
from tactical.generation.missions import Mission, draw_mission
from tactical.generation.party import Party
from tactical.generation.scenarios import ScenarioWriter, match_warnings
from tactical.generation.strength_curve import Force, StrengthCurve
from tactical.generation.trials import Arena, Risk, Trial
from tactical.generation.troops import name_of
from tactical.scenario import toml_writer
from tactical.scenario.library import Difficulty
from tactical.simulation.balance.forecast import WinRecord
from tactical.simulation.workers import WorkerPool
from tactical.util.errors import BadInputError
from tactical.util.reading import Table
from tactical.util.text import percent, plural

# The enemy's strength, as a ratio to the party's on paper: from a quarter to nearly three times.
RATIOS = tuple(1.03**step for step in range(-46, 35))
FIRST_BATCHES, BATCH = (6, 6, 8), 12
LEAST_BATTLES, MOST_BATTLES = 40, 176  # for one mission
SETTLED, ACCEPTABLE = 0.052, 0.065  # the error at which it stops, and the most at the last battle
NEARBY = 1.2  # a force within this factor of the chosen one can show a flaw
MOST_MISSIONS = 12
OUT_OF_REACH = "no force of that faction gives that difficulty"
UNDECIDABLE = "one side cannot hurt or reach the others"


class Generated(NamedTuple):
    mission: Mission
    table: Table
    strength: float
    chance: float  # of a veteran's winning, as estimated

    @property
    def text(self) -> str:
        return toml_writer.document(self.table)


class Progress(NamedTuple):
    battles: int  # in all
    share: float  # of the work on the present mission, as far as can be told
    thrown_away: tuple[str, ...]  # why, for each mission that was
    result: Generated | None = None


class _Step(NamedTuple):
    battles: int
    share: float
    outcome: Generated | str | None = None  # a text is why it is thrown away


def generate(
    party: Party, seed: int, difficulty: Difficulty, workers: WorkerPool
) -> Generator[Progress, None, None]:
    """The last progress has the result, which is the same with any number of workers.

    Close the generator to stop early. BadInputError if no battle can be fitted to the party.
    """
    fought, thrown_away = 0, list[str]()
    for attempt in range(MOST_MISSIONS):
        mission = draw_mission(party, Draws(seed).number(f"mission {attempt}") if attempt else seed)
        with closing(_fit(mission, party, difficulty, workers)) as steps:
            for step in steps:
                yield Progress(fought + step.battles, step.share, tuple(thrown_away))
        fought += step.battles
        if isinstance(result := step.outcome, Generated):
            # In the briefing, the seed goes with every save and handout.
            briefing = f"{result.table['briefing']}\n\n(Seed {seed}, {difficulty}.)"
            result = result._replace(table=result.table | {"briefing": briefing})
            yield Progress(fought, 1, tuple(thrown_away), result)
            return
        thrown_away.append(str(step.outcome))
    commonest = max(thrown_away, key=thrown_away.count)
    raise BadInputError(
        f"none of {MOST_MISSIONS} battles could be made {difficulty} for this party, most often "
        f"because {commonest}; try another difficulty or seed"
    )


def verdict(progress: Progress, difficulty: Difficulty) -> str:
    assert progress.result
    chance, battles = percent(progress.result.chance), plural(progress.battles, "trial battle")
    return f"{difficulty.capitalize()}: a veteran wins about {chance}, judging by {battles}."


def _fit(
    mission: Mission, party: Party, difficulty: Difficulty, workers: WorkerPool
) -> Generator[_Step, None, None]:
    """Each batch is fought at the strength that is then likeliest to be right."""
    writer, target = ScenarioWriter(mission, party), difficulty.win_percent / 100
    scale = min(max(forces.party_strength(party), forces.LEAST_STRENGTH), forces.MOST_STRENGTH)
    arena = Arena(writer.table(scale), len(party.units))
    ratios, enemies = zip(*_distinct_forces(writer, scale), strict=True)
    trials: dict[int, list[Trial]] = defaultdict(list)
    fought, share = 0, 0.0
    for batch in (*FIRST_BATCHES, *[BATCH] * MOST_BATTLES):
        records = {i: WinRecord(sum(t.won for t in ts), len(ts)) for i, ts in trials.items()}
        curve = StrengthCurve(enemies, records)
        errors = curve.errors(target)
        index = min(range(len(ratios)), key=errors.__getitem__)
        error, chance = errors[index], curve.chance(index)
        table = writer.table(scale * ratios[index], scale, difficulty)
        near = [i for i in trials if 1 / NEARBY <= ratios[i] / ratios[index] <= NEARBY]
        nearby = [trial for i in near for trial in trials[i]]
        flaw = Risk.of(nearby).flaw if len(nearby) >= BATCH else ""
        is_far_off = len(trials.get(index, ())) >= BATCH and abs(chance - target) > 2 * ACCEPTABLE
        if is_far_off or (fought >= MOST_BATTLES and error > ACCEPTABLE):
            flaw = flaw or OUT_OF_REACH
        is_settled = error <= SETTLED and fought >= LEAST_BATTLES and index in trials
        if flaw or is_settled or fought >= MOST_BATTLES:
            if not flaw and match_warnings(table):
                flaw = UNDECIDABLE
            result = Generated(mission, table, scale * ratios[index], chance)
            yield _Step(fought, 1, flaw or result)
            return
        # The error falls with the square root of the battles.
        share = max(share, min(0.95, (SETTLED / error) ** 2), fought / MOST_BATTLES)
        with closing(arena.run(workers, table["sides"], range(fought, fought + batch))) as reports:
            for done in reports:
                yield _Step(fought + len(done), share)
        trials[index] += done
        fought += batch


def _distinct_forces(writer: ScenarioWriter, scale: float) -> list[tuple[float, Force]]:
    """Each force that the ratios raise, with the first ratio that does.

    A faction with few kinds of troop gives one force for many ratios, and then a far stronger one.
    """
    found: dict[str, tuple[float, Force]] = {}
    for ratio in RATIOS:
        grades = writer.enemies(scale * ratio, scale)
        worth, shares = fsum(grade.worth for grade in grades), defaultdict[str, float](float)
        for grade in grades:
            shares[name_of(grade.unit)] += grade.worth / worth
        found.setdefault(repr(grades), (ratio, Force(worth / writer.budget(scale), shares)))
    return list(found.values())
