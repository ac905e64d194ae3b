"""The commands that take the whole terminal."""

from __future__ import annotations

import gc
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from tactical.cli import arguments, picture, sources
from tactical.util.errors import BadInputError

if TYPE_CHECKING:
    from tactical.saves.game import Game

# Importing makes many objects and no garbage. The app collects more often once it is up.
STARTING_UP = 1_000_000


def register(commands: arguments.Commands) -> None:
    parser = arguments.command(commands, "play", play, "first-fight --seed 7")
    parser.takes_scenario()
    parser.takes_seed()
    parser.add_argument(
        "--referee",
        action="store_true",
        help="play every side by hand, see all, and type in the players' dice",
    )

    parser = arguments.command(commands, "resume", resume, "")
    parser.add_argument("save", metavar="SAVE", nargs="?", help=arguments.SAVE_HELP)

    parser = arguments.command(commands, "replay", replay, "example-mesh -o battle.svg")
    parser.add_argument("save", metavar="SAVE", nargs="?", help=arguments.SAVE_HELP)
    parser.add_argument(
        "--follow",
        action="store_true",
        help="show the players a battle as it is played; by default the last unfinished one",
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE.svg", help="write a moving picture instead"
    )
    parser.add_argument("--side", metavar="NAME", help="with -o or --follow: only this side's view")
    parser.takes_force()

    parser = arguments.command(commands, "edit", edit, "hold")
    parser.add_argument("scenario", metavar="SCENARIO", nargs="?", help=arguments.SCENARIO_HELP)


def home(given: Namespace) -> int:
    need_terminal()
    gc.set_threshold(STARTING_UP)
    return _open(None, given)


def play(given: Namespace) -> int:
    """Start a battle."""
    gc.set_threshold(STARTING_UP)
    from tactical.engine.gm.commands import StartRefereeing
    from tactical.saves import library
    from tactical.saves.game import Game

    setup = sources.scenario(given.scenario, for_player=True)
    need_terminal()
    game = Game.start(setup, arguments.seed(given.seed), library.new_path(setup))
    if given.referee:
        game.apply_gm(StartRefereeing())
    return _open(game, given)


def resume(given: Namespace) -> int:
    """Go on with a battle, by default the last unfinished one."""
    gc.set_threshold(STARTING_UP)
    from tactical.saves.game import Game

    game = Game.resume(_save_or_last(given.save))
    need_terminal()
    return _open(game, given)


def replay(given: Namespace) -> int:
    """Watch a saved battle, take it over, or write it as a moving picture."""
    if given.follow:
        return _follow(given)
    if given.save is None:
        raise BadInputError("say which SAVE to watch, such as example-mesh")
    if given.output:
        return picture.write(given)
    if given.side is not None:
        raise BadInputError(
            "--side: it goes with -o or --follow; in the viewer, press v to choose a side"
        )
    gc.set_threshold(STARTING_UP)
    from tactical.saves import library, reader

    loaded = reader.load(library.find(given.save))
    need_terminal()
    from tactical.ui.app import run

    return run(replay=loaded, ascii_only=given.ascii)


def _follow(given: Namespace) -> int:
    if given.output:
        raise BadInputError("--follow: it shows a screen and writes no file; leave out -o")
    from tactical.engine.model.setup import PLAYERS
    from tactical.saves import reader

    if given.save is None:
        need_terminal()  # starting a battle, as the next error advises, would need one too
    path = _save_or_last(given.save)
    loaded = reader.load(path)
    side = PLAYERS if given.side is None else arguments.side(loaded.recording.setup, given.side)
    need_terminal()
    from tactical.ui.app import run

    return run(opening=lambda app: app.open_follower(path, loaded, side), ascii_only=given.ascii)


def _save_or_last(name: str | None) -> Path:
    from tactical.saves import library

    path = library.last_unfinished() if name is None else library.find(name)
    if path is None:
        raise BadInputError(
            "there is no unfinished battle; start one with `tactical play first-fight`"
        )
    return path


def edit(given: Namespace) -> int:
    """Open the editor on a scenario, or on a new one."""
    gc.set_threshold(STARTING_UP)
    from tactical.scenario import library
    from tactical.scenario.draft import Draft

    draft = None if given.scenario is None else Draft.open(library.find(given.scenario))
    need_terminal()
    from tactical.ui.app import run

    return run(opening=lambda app: app.open_editor(draft), ascii_only=given.ascii)


def need_terminal() -> None:
    """Refuse, before anything is begun, where the screens could not work."""
    from tactical.util import folders

    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise BadInputError(
            "this command takes the whole screen, so it needs a terminal;"
            " `tactical run` and `tactical log` work without one"
        )
    if sys.platform != "win32" and not sys.stderr.isatty():
        message = (
            "the screens are drawn on standard error, so it needs a terminal; leave out the `2>`"
        )
        print(message)  # where it can be seen
        raise BadInputError(message)
    folders.working_folder()
    folders.user_folder()


def _open(game: Game | None, given: Namespace) -> int:
    from tactical.ui.app import run

    return run(game, ascii_only=given.ascii)
