"""The command that generates a battle."""

from argparse import Namespace
from pathlib import Path

from tactical.cli import arguments, output
from tactical.util.names import Catalogue


def register(commands: arguments.Commands) -> None:
    example = "--ruleset lite --difficulty hard --seed 7 -o tonight.toml"
    parser = arguments.command(commands, "generate", generate, example)
    parser.add_argument("--ruleset", metavar="NAME", help="default: the roster's own, or mesh")
    parser.takes_seed("battle")
    parser.add_argument(
        "--difficulty",
        default="fair",
        metavar="LEVEL",
        help="easy, fair (default), hard or deadly: a veteran wins about 85, 65, 45 or 25%%",
    )
    parser.add_argument(
        "--roster", type=Path, metavar="FILE", help="the party (default: a ready-made crew)"
    )
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="SCENARIO", help="the file to write"
    )
    parser.takes_force()


def generate(given: Namespace) -> int:
    """Make a new battle from a seed, fitted to a party and a difficulty."""
    from tactical.generation import fitting
    from tactical.generation.party import party_for
    from tactical.rules import LOADERS
    from tactical.scenario import loader
    from tactical.scenario.library import Difficulty
    from tactical.simulation.workers import in_new_pool
    from tactical.util import files

    levels = Catalogue("difficulty", [(level.value, level) for level in Difficulty])
    difficulty = arguments.pick("--difficulty", levels, given.difficulty)
    if given.ruleset is not None:
        arguments.pick("--ruleset", LOADERS, given.ruleset)
    files.check_writable(given.output, given.force)
    seed = arguments.seed(given.seed)
    party = party_for(given.ruleset, given.roster, seed)
    work = in_new_pool(lambda workers: fitting.generate(party, seed, difficulty, workers))
    progress = output.to_the_end(work, lambda p: round(100 * p.share), 100, "fitted", given.ascii)
    assert progress.result
    files.write_text(given.output, progress.result.text, given.force)
    output.show_warnings(loader.build(progress.result.table).warnings)
    mission = progress.result.mission
    output.show(
        [
            (mission.title, "bold"),
            (mission.summary, ""),
            (fitting.verdict(progress, difficulty), ""),
            (f"Seed {seed}. {output.written(given.output)}", ""),
        ]
    )
    return 0
