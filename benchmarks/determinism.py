"""Check that a seed gives the same files, byte for byte, on each Python and under any hash seed."""

import argparse
import hashlib
import io
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path

from benchmarks.crash_recovery import career, kept, prepare
from benchmarks.support.random_battles import RandomBattle
from benchmarks.support.random_setups import any_setup, mission
from benchmarks.support.reached import Reached
from tactical import ai
from tactical.cli import main as tactical
from tactical.cli.battles import computer_plays
from tactical.rules import LOADERS
from tactical.saves.game import Game
from tactical.scenario import library, loader, toml_writer

WITH_A_GM = 1  # the last digit of such a random battle's seed


def made(generated: int, folder: Path) -> Iterator[tuple[str, str, bytes]]:
    """The kind, name and content of each file."""
    setups = [loader.load(entry.name).setup for entry in library.listing() if entry.bundled]
    for seed, setup in enumerate([*setups, *map(any_setup, range(generated))]):
        game = Game.start(computer_plays(setup, []), seed, folder / f"{seed}.jsonl")
        while game.computer_to_act:
            game.play(*ai.choose(game.referee.view))
        yield "the computer's battles", setup.title, game.path.read_bytes()
    for number in range(generated // 3):
        path = folder / f"gm-{number}.jsonl"
        RandomBattle(any_setup(number), 10 * number + WITH_A_GM, path, Reached()).fight()
        yield "battles with a GM", str(number), path.read_bytes()
    for seed in range(generated // 3):
        yield "missions", str(seed), toml_writer.document(mission(seed)).encode()
    for seed, ruleset in enumerate(LOADERS):
        list(career(own := prepare("career", folder, ruleset, seed)))
        for name, content in sorted(kept(own).items()):
            yield "files of careers", f"{ruleset} {name.as_posix()}", content
    with redirect_stdout(io.StringIO()):
        assert tactical(["generate", "--seed", "1", "-o", str(folder / "fitted.toml")]) == 0
    yield "fitted battles", "1", (folder / "fitted.toml").read_bytes()


def digests(generated: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TACTICAL_HOME"] = folder
        for kind, name, content in made(generated, Path(folder)):
            print(f"{kind}: {name} {hashlib.sha256(content).hexdigest()}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="*", help="to compare with this one (default: itself)")
    parser.add_argument("--generated", type=int, default=36)
    parser.add_argument("--digests", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.digests:
        digests(given.generated)
        return 0
    runs = []
    for hash_seed, python in enumerate([sys.executable, *(given.pythons or [sys.executable])], 1):
        command = [python, "-m", __spec__.name, "--digests", "--generated", str(given.generated)]
        settings = os.environ | {"PYTHONHASHSEED": str(hash_seed), "PYTHONUTF8": "1"}
        runs.append(subprocess.check_output(command, env=settings, encoding="utf-8").splitlines())
    differing = [lines[0] for lines in zip(*runs, strict=True) if len(set(lines)) > 1]
    kinds = Counter(line.partition(":")[0] for line in runs[0])
    print(", ".join(f"{kind} {count}" for kind, count in kinds.items()))
    print(f"{len(runs[0])} files, {len(differing)} differ", *differing, sep="\n")
    return int(bool(differing))


if __name__ == "__main__":
    sys.exit(main())
