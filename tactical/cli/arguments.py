"""What the commands' arguments have in common."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from tactical.util.errors import BadInputError
from tactical.util.names import Catalogue

if TYPE_CHECKING:
    from tactical.engine.model.setup import Setup

T = TypeVar("T")

Commands: TypeAlias = "argparse._SubParsersAction[Parser]"

ASCII_HELP = "draw with ASCII characters only"
SAVE_HELP = "a file, or the name of an example or of one in your saves folder"
SCENARIO_HELP = "a file, or a name from `tactical list`"


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break a script when an option is added.
        super().__init__(
            formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False, **options
        )

    def takes_scenario(self) -> None:
        self.add_argument("scenario", metavar="SCENARIO", help=SCENARIO_HELP)

    def takes_seed(self, gives: str = "dice") -> None:
        self.add_argument(
            "--seed",
            type=_typed_seed,
            metavar="N",
            help=f"the same seed gives the same {gives} (default: new)",
        )

    def takes_levels(self) -> None:
        self.add_argument(
            "--ai",
            action="append",
            default=[],
            metavar="SIDE=LEVEL",
            help="how well a side plays: recruit, veteran or elite; give it once for each side",
        )

    def takes_log_style(self) -> None:
        either = self.add_mutually_exclusive_group()
        either.add_argument("--why", action="store_true", help="add the computer's reasons")
        either.add_argument(
            "--prose",
            action="store_true",
            help="a story, to paste in a play report",
        )

    def takes_json(self) -> None:
        self.add_argument("--json", action="store_true", help="print JSON, for scripts")

    def takes_force(self) -> None:
        self.add_argument("--force", action="store_true", help="overwrite the file if it exists")


class ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"tactical {version('tactical')}")
        parser.exit()


def command(
    commands: Commands,
    name: str,
    handler: Callable[[argparse.Namespace], int],
    example: str,
) -> Parser:
    """Add a command, described by its handler's docstring."""
    summary = handler.__doc__
    added = commands.add_parser(name, help=summary, description=summary)
    added.epilog = f"example:\n  {added.prog} {example}".rstrip()
    added.add_argument("--ascii", action="store_true", default=argparse.SUPPRESS, help=ASCII_HELP)
    added.set_defaults(handler=handler)
    return added


def _typed_seed(typed: str) -> int:
    """Python's generator ignores the sign, so -7 would give the dice of 7."""
    with suppress(ValueError):
        if (number := int(typed)) >= 0:
            return number
    raise argparse.ArgumentTypeError(f"a seed is a whole number, 0 or more, not {typed!r}")


def seed(given: int | None) -> int:
    from tactical.util.dice import fresh_seed

    return fresh_seed() if given is None else given


def side(setup: Setup, typed: str, option: str = "--side") -> int:
    names = [(each.name, index) for index, each in enumerate(setup.sides)]
    return pick(option, Catalogue("side", names), typed)


def pick(option: str, choices: Catalogue[T], typed: str) -> T:
    try:
        # An ASCII locale hands over each byte of an accented name as a surrogate.
        return choices[typed.encode(errors="surrogateescape").decode(errors="replace")]
    except ValueError as error:
        raise BadInputError(f"{option}: {error}") from None
