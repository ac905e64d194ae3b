"""Many battles from one position, with the same engine and opponent as play."""

from collections.abc import Generator
from contextlib import closing
from functools import partial

from tactical.ai import fight
from tactical.engine.model.battle import Battle
from tactical.engine.model.setup import PLAYERS
from tactical.simulation.blame import Blame
from tactical.simulation.tally import Tally, wilson_interval
from tactical.simulation.workers import WorkerPool, in_new_pool, timed_batches, with_dice
from tactical.util.errors import BadInputError

MOST_BATTLES = 1_000_000
SETTLED = 0.05  # a quick answer's win rates are this near, 19 times in 20
QUICK_STAGES = range(80, 401, 20)  # battles; 400 settle even a rate of a half


def simulate(
    start: Battle, battles: int, seed: int, jobs: int | None = None
) -> Generator[Tally, None, None]:
    """Fight on from `start` with each seed from `seed` up, yielding the tally so far.

    The last tally is the whole, and none changes once yielded. Close the generator to stop early.
    While workers are busy a tally may repeat, or hold no battle yet, so that a caller can stop.
    By default every core has a worker process. `jobs=1` fights in the calling thread instead,
    which is safe only if no other thread is using the same map.
    """
    if not 1 <= battles <= MOST_BATTLES:
        raise BadInputError(f"{battles} is outside the limit of 1 to {MOST_BATTLES:,} battles")
    if jobs is not None and jobs < 1:
        raise BadInputError(f"{jobs} jobs would fight nothing; give 1 or more")
    start, seeds = start.copy(), range(seed, seed + battles)
    if jobs == 1:
        return _running_totals(_tallies(start, None, seeds))
    return _running_totals(in_new_pool(lambda workers: _in_pool(workers, start, seeds), jobs))


def simulate_with(
    workers: WorkerPool, start: Battle, seeds: range, earlier: Tally | None = None
) -> Generator[Tally, None, None]:
    """Like `simulate`, but with an existing pool, and adding to an `earlier` tally."""
    return _running_totals(_in_pool(workers, start, seeds), earlier)


def until_settled(workers: WorkerPool, start: Battle, seed: int) -> Generator[Tally, None, None]:
    """Like `simulate_with`, but only until the first side's wins and deaths are `SETTLED`."""
    tally = Tally()
    for stage in QUICK_STAGES:
        tallies = simulate_with(workers, start, range(seed + tally.battles, seed + stage), tally)
        with closing(tallies):
            for tally in tallies:
                yield tally
        counts = tally.wins(PLAYERS), tally.deaths(PLAYERS)
        ends = [(n / stage, end) for n in counts for end in wilson_interval(n, stage)]
        if all(abs(end - rate) <= SETTLED for rate, end in ends):
            return


def _tallies(start: Battle, _key: None, seeds: range) -> Generator[Tally, None, None]:
    """The job of a simulation: a tally for each batch."""

    def fought(seed: int) -> tuple[Battle, Blame]:
        blame = Blame()
        return fight(with_dice(start, seed), watch=blame.watch), blame

    with closing(timed_batches(start, seeds, fought)) as batches:
        for batch in batches:
            tally = Tally()
            for battle, blame in batch.values():
                tally.count(start, battle, blame)
            yield tally


def _in_pool(workers: WorkerPool, start: Battle, seeds: range) -> Generator[Tally, None, None]:
    with closing(workers.run(partial(_tallies, start), [(None, seeds)])) as reports:
        for report in reports:
            yield sum([tally for _, tally in report], Tally())


def _running_totals(
    fought: Generator[Tally, None, None], earlier: Tally | None = None
) -> Generator[Tally, None, None]:
    total = earlier or Tally()
    with closing(fought):
        for batch in fought:
            total += batch
            yield total
