"""Kill battles, refereed battles and careers at random moments, and check that nothing is lost.

Half the kills come after a random time, and half just before a random operation on a file.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path

from benchmarks.support.random_gm import any_step
from benchmarks.support.reached import Reached
from tactical import ai
from tactical.campaign.career import founding, market
from tactical.campaign.career.run import Career
from tactical.cli.battles import computer_plays
from tactical.rules import LOADERS
from tactical.saves.game import Game
from tactical.scenario import library, loader

ROOT = Path(__file__).parent.parent
SAVE = "battle.jsonl"
LONGEST_LIFE = 0.05  # seconds from the moment that is aimed at to the death
MOST_OPERATIONS = 24  # on files, before its death
KILLED = 9  # its exit code then
GM_STEPS, JOBS = 150, 2

#: How far it has come, which must never go back, and what it does next.
Report = tuple[int, str]


def battle(folder: Path) -> Iterator[Report]:
    game = Game.resume(folder / SAVE)
    while game.computer_to_act:
        yield len(game.recording.steps), "command"
        game.play(*ai.choose(game.referee.view))
    yield len(game.recording.steps), "end"


def refereed(folder: Path) -> Iterator[Report]:
    """Each step follows from the length of the file, so a kill changes none."""
    game = Game.resume(folder / SAVE)
    while (lines := (folder / SAVE).read_bytes().count(b"\n")) < GM_STEPS:
        yield lines, "step with a GM"
        rng = random.Random(lines)
        while (folder / SAVE).read_bytes().count(b"\n") == lines:
            any_step(game, rng)
    yield lines, "end"


def career(folder: Path) -> Iterator[Report]:
    with closing(Career.open(folder)) as run:
        while run.state.jobs < JOBS and not run.state.is_over:
            done = run.state.jobs * 10**6
            if run.state.under_way:
                game = run.battle()
                while game.battle.turn:
                    yield done + 2 + len(game.recording.steps), "career's command"
                    game.play(*ai.choose(game.referee.view))
                yield done + 2 + len(game.recording.steps), "coming home"
                run.settle()
            elif loot := list(market.for_sale(run.company)):
                yield done, "selling"
                run.sell(loot)
            else:
                yield done + 1, "setting out"
                run.take(min(run.state.offers, key=lambda offer: offer.strength))
        yield run.state.jobs * 10**6, "end"


VICTIMS = {victim.__name__: victim for victim in (battle, refereed, career)}
#: What the kills of each are aimed at, in turn.
MOMENTS = {
    "battle": ["command"],
    "refereed": ["step with a GM"],
    "career": [*["setting out"] * 2, "career's command", *["coming home"] * 2],
}


def prepare(kind: str, folder: Path, name: str, seed: int) -> Path:
    """The victim's own folder. `name` is a scenario's, or for a career a ruleset's."""
    if kind == "career":
        with closing(Career.begin(f"Crew {seed}", founding.roll_crew(name, seed), seed)) as begun:
            return begun.folder
    own = folder / f"{kind}-{seed}"
    game = Game.start(computer_plays(loader.load(name).setup, []), seed, own / SAVE)
    game.play(*ai.choose(game.referee.view))
    return own


def be_victim(kind: str, folder: Path, moment: str, operations: int) -> None:
    counted, has_come = count(1), False

    def watch(event: str, arguments: tuple) -> None:
        is_operation = has_come and event in ("open", "os.rename", "os.remove")
        if is_operation and str(folder) in str(arguments[0]) and next(counted) == operations:
            os._exit(KILLED)

    sys.addaudithook(watch)
    for progress, doing in VICTIMS[kind](folder):
        print(progress, doing, flush=True)
        has_come |= doing == moment


def kill(kind: str, folder: Path, moment: str, chance: random.Random) -> Report:
    """The victim's last report."""
    operations, reports = chance.choice([0, chance.randint(1, MOST_OPERATIONS)]), []
    command = [sys.executable, "-m", __spec__.name, "--victim", kind, folder, moment]
    with subprocess.Popen(
        [*command, str(operations)], stdout=subprocess.PIPE, cwd=ROOT, text=True
    ) as victim:
        assert victim.stdout
        for line in victim.stdout:
            reports.append(line.strip())
            if not operations and reports[-1].endswith(moment):
                time.sleep(chance.uniform(0, LONGEST_LIFE))
                if victim.poll():
                    raise SystemExit(f"{folder.name} crashed")
                victim.kill()
                reports += victim.stdout.read().splitlines()
                break
        else:
            if victim.wait() not in (0, KILLED):
                raise SystemExit(f"{folder.name} crashed")
    progress, doing = reports[-1].split(" ", 1)
    return int(progress), doing


def kept(folder: Path) -> dict[Path, bytes]:
    paths = [path for path in folder.rglob("*") if path.suffix in (".jsonl", ".toml")]
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def trial(folder: Path, name: str, seed: int, most: int, kind: str = "battle") -> list[str]:
    """Kill one victim up to `most` times, and then let it finish. Gives what each kill stopped."""
    own, chance, stopped = prepare(kind, folder, name, seed), random.Random(seed), list[str]()
    unbroken = shutil.copytree(own, folder / f"unbroken-{seed}")
    while len(stopped) < most:
        moment = MOMENTS[kind][len(stopped) % len(MOMENTS[kind])]
        reported, doing = kill(kind, own, moment, chance)
        # A copy, so that it is the next victim who finds whatever the kill left.
        copy = shutil.copytree(own, folder / f"after-{seed}-{len(stopped)}")
        with closing(VICTIMS[kind](copy)) as reports:
            saved, _ = next(reports)
        if saved < reported:
            raise SystemExit(f"{own.name}: it had come to {reported}, and saved only {saved}")
        if doing == "end":
            break
        stopped.append(doing)
    for each in own, unbroken:
        list(VICTIMS[kind](each))
    if kept(own) != kept(unbroken):
        raise SystemExit(f"{own.name} differs from the one that was never killed")
    return stopped


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--each", type=int, default=10, help="the most kills of one victim")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first victim")
    parser.add_argument("--victim", nargs=4, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.victim:
        kind, own, moment, operations = given.victim
        be_victim(kind, Path(own), moment, int(operations))
        return
    reached, kills, seed = Reached(), 0, given.first
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TACTICAL_HOME"] = folder
        scenarios = [entry.name for entry in library.listing()]
        while kills < given.kills:
            kind = [*VICTIMS, "career"][seed % 4]
            rulesets = list(LOADERS)
            name = random.Random(seed).choice(scenarios)
            if kind == "career":
                name = rulesets[(seed // 4 * 2 + seed % 2) % len(rulesets)]
            most = min(given.each, given.kills - kills)
            for doing in trial(Path(folder), name, seed, most, kind):
                reached.add("Killed in", doing)
                reached.add("Victims", f"{kind} ({name})")
                kills += 1
            seed += 1
    reached.show({"Killed in": [moment for each in MOMENTS.values() for moment in each]})
    print(f"{kills} kills: nothing lost, and every file as if never killed")


if __name__ == "__main__":
    main()
