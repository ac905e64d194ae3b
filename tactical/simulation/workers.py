"""Processes that fight battles, and stay warm from one run to the next."""

import gc
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeAlias, TypeVar

from attrs import evolve

from tactical.engine.model.battle import Battle
from tactical.simulation import memory, sharing
from tactical.util import folders
from tactical.util.caches import process_cache
from tactical.util.errors import BadInputError

MOST_JOBS = 60  # Windows can wait on little more than this many pipes

# Seconds between running tallies. The clock decides when they come, never what the last one holds.
REPORT_INTERVAL = 0.1
# Seconds to wait for a battle that is no longer wanted, before replacing its worker.
CANCEL_TIMEOUT = 2

K = TypeVar("K")
T = TypeVar("T")

# It is pickled for the workers. Given a task's key and some of its seeds, it yields batches.
Job: TypeAlias = Callable[[K, range], Iterator[T]]


class WorkerPool:
    """Workers start when first needed and last until `close`. Only one run goes at a time."""

    def __init__(self, jobs: int | None = None) -> None:
        self._jobs = min(jobs or cores(), MOST_JOBS)
        self._workers: list[_Worker] = []
        self._lock = threading.Lock()

    def run(
        self, job: Job[K, T], tasks: Sequence[tuple[K, range]]
    ) -> Generator[list[tuple[K, T]], None, None]:
        """Do the tasks in order, yielding new batches by key. Close it to cancel the rest."""
        packed = sharing.pack(job)
        jobs = min(self._jobs, max(len(seeds) for _, seeds in tasks))
        with self._lock:
            while len(self._workers) < jobs:
                self._workers.append(_Worker())
            used = self._workers[:jobs]
            try:
                for number, worker in enumerate(used):
                    share = [(key, seeds[number::jobs]) for key, seeds in tasks]
                    worker.submit(packed, share)
                while busy := [worker for worker in used if worker.busy]:
                    wait([worker.pipe for worker in busy], REPORT_INTERVAL)
                    yield [report for worker in busy for report in worker.reports()]
            except (EOFError, ConnectionError):
                self._stop_workers()
                raise BadInputError("a worker process stopped early; try with fewer jobs") from None
            finally:
                for worker in self._workers:
                    worker.cancel()

    def close(self) -> None:
        with self._lock:
            self._stop_workers()

    def _stop_workers(self) -> None:
        while self._workers:
            self._workers.pop().stop()


def in_new_pool(
    work: Callable[[WorkerPool], Generator[T, None, None]], jobs: int | None = None
) -> Generator[T, None, None]:
    """Do the work with workers of its own, which stop when it ends or is closed."""
    with closing(WorkerPool(jobs)) as workers:
        yield from work(workers)


class _Worker:
    """A process that answers each request with batches, and then with None."""

    busy: bool

    def __init__(self) -> None:
        self._start()

    def submit(self, packed: bytes, tasks: Sequence[tuple[Any, range]]) -> None:
        while self.busy:  # with a request that was cancelled
            if self.pipe.poll(CANCEL_TIMEOUT):
                self.report()
            else:
                self.stop()
                self._start()
        self.pipe.send((packed, tasks))
        self.busy = True

    def report(self) -> tuple[Any, Any] | None:
        report: tuple[Any, Any] | None = self.pipe.recv()
        self.busy = report is not None
        return report

    def reports(self) -> Iterator[tuple[Any, Any]]:
        """All that have arrived, so that a slow reader does not fall ever further behind."""
        while self.busy and self.pipe.poll():
            if report := self.report():
                yield report

    def cancel(self) -> None:
        if self.busy:
            with suppress(ConnectionError):
                self.pipe.send(None)

    def stop(self) -> None:
        self._process.terminate()
        self._process.join()
        self.pipe.close()

    def _start(self) -> None:
        folders.working_folder()  # a process cannot be spawned without one
        os.environ["PYTHONSAFEPATH"] = "1"  # or it imports a user's select.py from that folder
        # Spawned on every platform, since forking beside a screen's threads can deadlock.
        context = multiprocessing.get_context("spawn")
        self.pipe, worker_end = context.Pipe()
        self.busy = False
        self._process = context.Process(target=_work, args=(worker_end,), daemon=True)
        with worker_end, _ignoring_interrupts():
            self._process.start()


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def with_dice(start: Battle, seed: int) -> Battle:
    """The position with fresh dice: the battle that a simulation fights for this seed."""
    return evolve(start.copy(), seed=seed, rolled=0)


def timed_batches(
    start: Battle, seeds: range, fight: Callable[[int], T]
) -> Generator[dict[int, T], None, None]:
    """What `fight` gives for each seed, gathered into a batch for each report."""
    done, due = 0, 0.0
    with _rare_garbage_collection():
        while done < len(seeds):
            batch = {}
            for seed in seeds[done:]:
                memory.before_battle(start)
                batch[seed] = fight(seed)
                if time.monotonic() >= due:
                    break
            yield batch
            done, due = done + len(batch), time.monotonic() + REPORT_INTERVAL


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """A battle's objects die with it, so most collections would only walk the caches."""
    usual = gc.get_threshold()
    gc.set_threshold(20_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """Ignore Ctrl-C. A process started meanwhile inherits that, and so imports undisturbed."""
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            restore.callback(signal.signal, signal.SIGINT, handler)
        yield


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, ConnectionError):  # the parent has gone
        while True:
            if request := pipe.recv():
                _run_tasks(pipe, *request)
                pipe.send(None)


def _run_tasks(pipe: Connection, packed: bytes, tasks: Sequence[tuple[Any, range]]) -> None:
    job = _unpacked(packed)
    for key, seeds in tasks:
        for batch in job(key, seeds):
            pipe.send((key, batch))
            if pipe.poll():
                return


@process_cache(8)
def _unpacked(packed: bytes) -> Any:
    """Repeated requests share one job, and whatever it has worked out."""
    return sharing.unpack(packed)
