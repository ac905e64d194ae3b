"""The commands that fight battles, or print saved ones, without a screen."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from tactical.cli import arguments, output, sources
from tactical.util.errors import BadInputError
from tactical.util.names import Catalogue

if TYPE_CHECKING:
    from tactical.engine.model.battle import Battle
    from tactical.engine.model.setup import Level, Setup
    from tactical.saves.recording import Recording


def register(commands: arguments.Commands) -> None:
    parser = arguments.command(commands, "run", run, "hold --seed 7 --ai Raiders=recruit")
    parser.takes_scenario()
    parser.takes_seed()
    parser.takes_levels()
    parser.add_argument("--save", type=Path, metavar="FILE", help="record the battle in this file")
    parser.takes_force()
    parser.takes_log_style()
    parser.takes_json()

    parser = arguments.command(commands, "log", log, "example-mesh --prose")
    parser.add_argument("save", metavar="SAVE", help=arguments.SAVE_HELP)
    parser.takes_log_style()
    parser.takes_json()

    parser = arguments.command(commands, "simulate", simulate, "hold -n 500 --ai Raiders=elite")
    parser.add_argument(
        "source", metavar="SCENARIO-OR-SAVE", help="from a save, the battles start where it stands"
    )
    parser.add_argument(
        "-n", "--battles", type=int, default=1000, metavar="N", help="how many (default: 1000)"
    )
    parser.takes_seed()
    parser.add_argument("--jobs", type=int, metavar="N", help="processes (default: one a core)")
    parser.takes_levels()
    parser.takes_json()


def run(given: Namespace) -> int:
    """Fight one battle, the computer playing all sides, and print the account."""
    from tactical.simulation.recorded import recorded_battle
    from tactical.util import files

    setup = computer_plays(sources.scenario(given.scenario), given.ai)
    if given.save:
        files.make_folder(given.save.parent)
        files.check_writable(given.save, given.force)
    game = recorded_battle(setup, arguments.seed(given.seed))
    recording = game.recording
    if given.save:
        lines = [recording.header_line(), *map(recording.step_line, recording.steps)]
        files.write_text(given.save, b"".join(lines).decode(), given.force)
    _show(recording, game.battle, given)
    return 0


def log(given: Namespace) -> int:
    """Print the account of a saved battle."""
    from tactical.saves import library, reader

    loaded = reader.load(library.find(given.save))
    for notice in loaded.notices:
        output.warn(notice)
    _show(loaded.recording, loaded.battle, given)
    if loaded.damage:
        raise BadInputError(f"{loaded.damage}\nThe account stops before that line.")
    return 0


def simulate(given: Namespace) -> int:
    """Fight many battles, and report who wins and who falls."""
    from tactical.simulation import report
    from tactical.simulation.batches import simulate

    start, seed = _position(given.source, given.ai), arguments.seed(given.seed)
    tallies = simulate(start, given.battles, seed, given.jobs)
    tally = output.to_the_end(tallies, lambda t: t.battles, given.battles, "battles", given.ascii)
    if given.json:
        output.show_json(report.as_json(start.setup, tally, seed))
    else:
        output.show_lines(report.report_lines(start.setup, tally, seed, output.block(given.ascii)))
    return 0


def computer_plays(setup: Setup, ai_options: list[str]) -> Setup:
    """Hand every side to the computer, at the levels that `--ai` gives."""
    from attrs import evolve

    from tactical.engine.model.setup import Control

    levels = _levels(setup, ai_options)
    sides = [
        evolve(side, control=Control.COMPUTER, level=levels.get(index, side.level))
        for index, side in enumerate(setup.sides)
    ]
    return evolve(setup, sides=tuple(sides))


def _levels(setup: Setup, ai_options: list[str]) -> dict[int, Level]:
    from tactical.engine.model.setup import Level

    levels = Catalogue("level", [(level.value, level) for level in Level])
    chosen = {}
    for option in ai_options:
        name, equals, level = option.rpartition("=")
        if not equals:
            example = f"{setup.sides[-1].name}={Level.RECRUIT}"
            raise BadInputError(f'--ai: "{option}" is not SIDE=LEVEL; write it like "{example}"')
        index = arguments.side(setup, name, "--ai")
        chosen[index] = arguments.pick("--ai", levels, level)
    return chosen


def _position(source: str, ai_options: list[str]) -> Battle:
    """Where a scenario begins, or where a save stands."""
    from tactical.engine.model.battle import Battle
    from tactical.saves import reader

    path = sources.find_save(source)
    if path is None:
        return Battle.begin(computer_plays(sources.scenario(source), ai_options), 0)
    loaded = reader.load_playable(path)
    for notice in loaded.notices:
        output.warn(notice)
    battle = loaded.battle
    if battle.outcome:
        raise BadInputError(
            f"{path}: this battle is over, so there is nothing left to simulate;"
            " `tactical replay` gives the odds from any moment of it"
        )
    for side, level in _levels(battle.setup, ai_options).items():
        battle.sides[side].level = level
    return battle


def _show(recording: Recording, battle: Battle, given: Namespace) -> None:
    from tactical.narration import report

    if given.json:
        output.show_json(report.as_json(battle))
    else:
        output.show_lines(report.report_lines(recording, given.why, given.prose))
