"""Whole careers played by the computer; how soon jobs are ready; opening a long one; and kills."""

import argparse
import gc
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from benchmarks.support.career_policies import BUYS, TAKES, Policy, play_job
from tactical import ai
from tactical.campaign.career import founding, library, risk
from tactical.campaign.career.jobs import setup_for
from tactical.campaign.career.run import Career
from tactical.campaign.career.state import Ending, JobResult
from tactical.engine.model.combatant import FALLEN, Status
from tactical.engine.model.setup import PLAYERS
from tactical.rules import LOADERS
from tactical.simulation.workers import WorkerPool

ROOT = Path(__file__).parent.parent
LONGEST_LIFE = 0.6  # seconds from a victim's first report to its death
KILLED_JOBS = 4  # in each career that is killed
OPENINGS = 15
PARTS = ("play", "offers", "opening", "kills")


class Job(NamedTuple):
    kind: str
    won: bool
    pay_a_week: float  # as a share of the ruleset's usual pay


class Played(NamedTuple):
    ruleset: str
    crew: int
    policy: Policy
    ending: Ending
    jobs: list[Job]
    dead: int
    marks: int

    @property
    def merit(self):
        return self.ending is Ending.WON, sum(job.won for job in self.jobs)


def begin(name: str, ruleset: str, seed: int) -> Career:
    return Career.begin(name, founding.roll_crew(ruleset, seed), seed)


def losses(battle):
    ours = [unit.status for unit in battle.friends[PLAYERS]]
    down = sum(status in FALLEN for status in ours)
    return battle.outcome.winner == PLAYERS, down, ours.count(Status.DEAD)


def play(number: int, first_seed: int, rulesets: list[str], choices: list) -> Played:
    """Each crew is played once with each way of buying, and takes its jobs in a rotating way."""
    crew, turn = divmod(number, len(BUYS))
    policy = Policy(list(BUYS)[turn], list(TAKES)[(crew + turn) % len(TAKES)])
    ruleset, jobs = rulesets[crew % len(rulesets)], []
    with closing(begin(f"Crew {number}", ruleset, first_seed + crew)) as career:
        while not career.state.is_over:
            stayed, seen = [], {}

            def watch(seen=seen):
                seen.update(offer=career.state.under_way, battle=career.battle().battle)

            def stay(battle, stayed=stayed):
                stayed.append(losses(ai.fight(battle.copy())))

            if not play_job(career, policy, on_leaving=stay, after_step=watch):
                break
            if seen:
                offer, won = seen["offer"], career.state.chapter.result is JobResult.WON
                pay = won * offer.pay / offer.weeks / career.company.figures.pay
                jobs.append(Job(offer.job, won, pay))
                choices += [(losses(seen["battle"]), each) for each in stayed]
        state = career.state
        marks = sum("is left with" in n.text for c in career.chapters() for n in c.news)
        return Played(ruleset, crew, policy, state.ending, jobs, len(state.dead), marks)


def report(played: list[Played], choices: list) -> None:
    def table(title, key):
        groups, best = defaultdict(list), Counter()
        for each in played:
            groups[key(each)].append(each)
        for crew in {each.crew for each in played}:
            own = [each for each in played if each.crew == crew]
            best.update({key(each) for each in own if each.merit == max(o.merit for o in own)})
        print(f"\n{title:14} careers  won  jobs  jobs won  dead  best for a crew")
        for name, group in groups.items():
            jobs = [job for each in group for job in each.jobs]
            won, dead = sum(e.ending is Ending.WON for e in group), sum(e.dead for e in group)
            means = f"{len(jobs) / len(group):5.1f} {sum(j.won for j in jobs) / len(jobs):9.0%}"
            print(
                f"{name:14} {len(group):7} {won:4} {means} {dead / len(group):5.1f} {best[name]:6}"
            )

    endings = Counter(each.ending.value for each in played)
    print(f"\n{len(played)} careers: " + ", ".join(f"{n} {name}" for name, n in endings.items()))
    print(f"{sum(each.marks for each in played) / len(played):.1f} lasting marks a career")
    table("Ruleset", lambda each: each.ruleset)
    table("Buys", lambda each: each.policy.buys)
    table("Takes", lambda each: each.policy.takes)
    print("\nKind of job    fought  won  pay a week  best paid in careers")
    kinds, best = defaultdict(list), Counter()
    for each in played:
        own = defaultdict(list)
        for job in each.jobs:
            kinds[job.kind].append(job)
            own[job.kind].append(job.pay_a_week)
        best[max(own, key=lambda kind, own=own: statistics.mean(own[kind]))] += 1
    for kind, jobs in sorted(kinds.items()):
        won, pay = (statistics.mean(column) for column in list(zip(*jobs, strict=True))[1:])
        print(f"{kind:14} {len(jobs):6} {won:4.0%} {pay:11.2f} {best[kind]:6}")
    print(f"\n{len(choices)} fights that looked hopeless:")
    for name, results in zip(
        ("withdrawing", "fighting on"), zip(*choices, strict=True), strict=False
    ):
        won, down, dead = (statistics.mean(column) for column in zip(*results, strict=True))
        print(f"  {name}: {won:.0%} won, {down:.2f} down, {dead:.2f} killed on the field")


def careers(given) -> None:
    played, choices = [], []
    for number in range(given.n):
        played.append(each := play(number, given.seed, given.rulesets, choices))
        results = "".join("W" if job.won else "-" for job in each.jobs)
        policy = f"buys {each.policy.buys}, takes {each.policy.takes}"
        print(
            f"{each.ruleset:14}{policy:32}{each.ending:10}{each.dead:3} dead  {results}", flush=True
        )
    report(played, choices)


def offers(seed: int, rulesets: list[str]) -> None:
    """After each of five jobs, the wall-clock time until the next three and their risks show."""
    for ruleset in rulesets:
        times = []
        with closing(begin(ruleset, ruleset, seed)) as career, closing(WorkerPool()) as workers:
            while len(times) < 5 and play_job(career, Policy()) and career.state.offers:
                began, reached = time.perf_counter(), {}
                setups = [setup_for(career.company, offer) for offer in career.state.offers]
                ready = time.perf_counter() - began
                going = sum(member.goes for member in career.camp.members)
                for _, found in filter(None, risk.estimates(workers, setups, going)):
                    reached[found.battles] = time.perf_counter() - began
                times.append((ready, reached[risk.STAGES[0]], reached[risk.STAGES[-1]]))
        ready, first, last = map(statistics.median, zip(*times, strict=True))
        print(f"{ruleset}: jobs in {ready:.2f} s, first risks in {first:.1f} s, last {last:.1f} s")


def opening(seed: int) -> None:
    """The time to read a career and list it at home, after 1 job and after 100."""
    with closing(begin("Long", "mesh", seed)) as career:
        while career.state.jobs < 100:
            if career.state.is_over:
                career.play_on()
            play_job(career, Policy("nothing", "lightest"))
            if career.state.jobs == 1 and not library.folder_for("Short").exists():
                shutil.copytree(career.folder, library.folder_for("Short"))
    times = defaultdict(list)
    for _ in range(OPENINGS):
        for name in "Short", "Long":
            start = time.process_time()
            Career.open(library.folder_for(name)).close()
            times[name].append(time.process_time() - start)
    for name, jobs in ("Short", 1), ("Long", 100):
        size = (library.folder_for(name) / library.FILE).stat().st_size
        took = 1000 * statistics.median(times[name])
        print(f"After job {jobs}: opens in {took:.0f} ms, from {size:,} bytes")


def progress(career: Career) -> tuple[int, int, int]:
    """The jobs done, the news since, and the steps of any battle under way."""
    state = career.state
    steps = len(career.battle().recording.steps) if state.under_way else 0
    return state.jobs, len(state.chapter.news), steps


def victim(folder: Path) -> None:
    """It reports its progress after every step, in a battle or out of one."""
    career = Career.open(folder)
    step = career.camp.step

    def reporting(change):
        entries = step(change)
        print(career.state.jobs, len(career.state.chapter.news), 0, flush=True)
        return entries

    career.camp.step = reporting
    print(*progress(career), flush=True)
    while career.state.jobs < KILLED_JOBS and not career.state.is_over:
        play_job(career, Policy(), after_step=lambda: print(*progress(career), flush=True))
    career.close()


def kills(wanted: int, seed: int) -> None:
    chance, done, in_battle, number = random.Random(seed), 0, 0, 0
    while done < wanted:
        ruleset = list(LOADERS)[number % len([*LOADERS])]
        career = begin(f"Killed {number}", ruleset, seed + number)
        career.close()
        folder, number = career.folder, number + 1
        while done < wanted:
            command = [sys.executable, "-m", __spec__.name, "--victim", str(folder)]
            with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as process:
                first = process.stdout.readline()
                time.sleep(chance.uniform(0, LONGEST_LIFE))
                finished = process.poll()
                process.kill()
                lines = (first + process.stdout.read()).split(b"\n")
            if finished or len(lines) < 2:
                raise SystemExit(f"{folder.name}: the victim failed")
            reported = tuple(map(int, lines[-2].split()))
            with closing(Career.open(folder)) as career:
                if (found := progress(career)) < reported:
                    raise SystemExit(f"{folder.name}: reached {reported}, and kept {found}")
                check_whole(career)
            if finished == 0:
                break
            done, in_battle = done + 1, in_battle + bool(found[2])
    print(f"{done} kills in {number} careers, {in_battle} of them in a battle: nothing lost")


def check_whole(career: Career) -> None:
    for chapter in career.chapters()[1:]:
        if not chapter.result or not career.replay(chapter.number).battle.outcome:
            raise SystemExit(f"{career.folder.name}: job {chapter.number} is not whole")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("-n", type=int, default=30, help="careers to play")
    parser.add_argument("--seed", type=int, default=2000, help="of the first crew")
    parser.add_argument("--rulesets", nargs="+", default=list(LOADERS), choices=list(LOADERS))
    parser.add_argument("--kills", type=int, default=60)
    parser.add_argument("--victim", type=Path, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.victim:
        victim(given.victim)
        return
    gc.set_threshold(20_000)  # as in a simulation
    with tempfile.TemporaryDirectory() as home:
        os.environ["TACTICAL_HOME"] = home
        if given.only in (None, "play"):
            careers(given)
        if given.only in (None, "offers"):
            offers(given.seed, given.rulesets)
        if given.only in (None, "opening"):
            opening(given.seed)
        if given.only in (None, "kills"):
            kills(given.kills, given.seed)


if __name__ == "__main__":
    main()
