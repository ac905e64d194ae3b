"""The command that brings in a GM's own maps, characters and creatures."""

import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tactical.cli import arguments, output
from tactical.util.errors import BadInputError
from tactical.util.text import printable, read_stream, read_text

if TYPE_CHECKING:
    from tactical.importers.recognition import Kind
    from tactical.importers.result import Imported


def register(commands: arguments.Commands) -> None:
    summary = "Bring in your own characters, creatures or map."
    example = "example:\n  tactical import map tomb.dd2vtt -o tomb.toml"
    top = commands.add_parser("import", help=summary, description=summary, epilog=example)
    kinds = top.add_subparsers(title="what to import", metavar="KIND", required=True)

    parser = arguments.command(kinds, "characters", import_characters, "crew.txt -o crew.toml")
    parser.add_argument("file", metavar="FILE", help="a text file, or - for standard input")
    parser.add_argument(
        "--ruleset", default="mesh", metavar="NAME", help="mesh (default), lite or cepheus"
    )
    _add_destinations(parser)

    example = "herons.txt --ruleset mutant-future -o herons.toml"
    parser = arguments.command(kinds, "creatures", import_creatures, example)
    parser.add_argument("file", metavar="FILE", help="a text file, or - for standard input")
    parser.add_argument(
        "--ruleset",
        metavar="NAME",
        help="mutant-future for monsters; mesh (default), lite or cepheus for animals",
    )
    _add_destinations(parser)

    parser = arguments.command(kinds, "map", import_map, "tomb.dd2vtt -o tomb.toml")
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a Universal VTT, Watabou or donjon file"
    )
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="SCENARIO", help="the file to write"
    )
    parser.add_argument(
        "--ruleset",
        default="mesh",
        metavar="NAME",
        help="mesh (default), lite, cepheus or mutant-future",
    )
    parser.takes_force()


def _add_destinations(parser: arguments.Parser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--at",
        nargs=2,
        type=int,
        default=(1, 1),
        metavar=("COLUMN", "ROW"),
        help="they stand in rows of ten from this cell (default: 1 1)",
    )
    where.add_argument("-o", "--output", type=Path, metavar="ROSTER", help="write a roster file")
    parser.takes_json()
    parser.takes_force()


def import_characters(given: Namespace) -> int:
    """Turn Traveller characters or Twodsix actors into [[sides.units]] tables or a roster."""
    from tactical.importers import characters
    from tactical.importers.recognition import Kind
    from tactical.rules import LOADERS

    arguments.pick("--ruleset", LOADERS, given.ruleset)
    source, text = _text(given.file, characters.KIND)
    if not characters.can_fight_in(given.ruleset):
        _redirect(source, text, Kind.CHARACTERS, Kind.ACTORS, Kind.CREATURE_ACTORS)
    imported = characters.read(text, given.ruleset)
    if not imported.characters:
        _redirect(source, text, Kind.CHARACTERS, Kind.ACTORS, Kind.CREATURE_ACTORS)
    return _deliver(given, source, imported, characters.NOBODY)


def import_creatures(given: Namespace) -> int:
    """Turn monsters' stat blocks or Traveller animals into [[sides.units]] tables or a roster."""
    from tactical.importers import creatures, recognition
    from tactical.importers.recognition import Kind
    from tactical.rules import LOADERS

    if given.ruleset:
        arguments.pick("--ruleset", LOADERS, given.ruleset)
    source, text = _text(given.file, "list of creatures")
    kind = _redirect(source, text, Kind.MONSTERS, Kind.ANIMALS, Kind.CREATURE_ACTORS)
    book = recognition.printed_rules(given.ruleset or (kind or Kind.ANIMALS).usual_ruleset)
    try:
        imported = recognition.read_creatures(text, kind, book)
    except BadInputError as error:
        raise BadInputError(printable(f"{source}: {error}")) from None
    return _deliver(given, source, imported, creatures.NOBODY)


def _text(file: str, kind: str) -> tuple[str, str]:
    """The file's name for messages, and its text."""
    from tactical.importers.maps import vtt
    from tactical.importers.recognition import MEGABYTES, Kind

    if file == "-":
        return "standard input", read_stream(sys.stdin.buffer, "standard input", MEGABYTES, kind)
    if Path(file).suffix.lower() in vtt.SUFFIXES:  # too large to look into
        raise BadInputError(printable(f"{file}: {Kind.MAP.advice}"))
    return file, read_text(Path(file), MEGABYTES, kind)


def _redirect(source: str, text: str, *wanted: "Kind") -> "Kind | None":
    """What the text is. If that is for another command, the error names it."""
    from tactical.importers import recognition

    kind = None
    with suppress(BadInputError):  # the command's own reader says what is wrong
        kind = recognition.kind_of(text)
    if kind and kind not in wanted:
        raise BadInputError(printable(f"{source}: {kind.advice}"))
    return kind


def _deliver(given: Namespace, source: str, imported: "Imported", nobody: str) -> int:
    from tactical.util import files

    if imported.characters and given.output:
        files.write_text(given.output, imported.roster(), given.force)
    if given.json:
        output.show_json(imported.json())
    else:
        for line in imported.remarks():
            output.warn(f"{source}: {line}")
    if not imported.characters:
        cause = f"no {imported.noun} could be read" if imported.noun == "creature" else nobody
        raise BadInputError(printable(f"{source}: {cause if imported.refused else nobody}"))
    if given.output:
        output.warn(f'{imported.summary} Give a side roster = "{given.output.name}" and an `at`.')
    elif not given.json:
        print(imported.tables(given.at), end="")
        output.warn(f"{imported.summary} They stand in rows of ten from {list(given.at)}.")
    return 0


def import_map(given: Namespace) -> int:
    """Turn a Universal VTT, Watabou or donjon map into a scenario, for the editor to fill."""
    from tactical.importers.maps import grid_import
    from tactical.rules import LOADERS
    from tactical.util import files

    arguments.pick("--ruleset", LOADERS, given.ruleset)
    files.check_writable(given.output, given.force)
    text = grid_import.text_of(given.file)
    if not grid_import.is_map(text):
        _redirect(str(given.file), text)
    imported = grid_import.read(text, given.file)
    imported.scenario(given.ruleset).save(given.output, given.force)
    for note in imported.notes:
        output.warn(f"note: {note}")
    written = f"{output.written(given.output)} Add combatants with `tactical edit`."
    output.show([(imported.summary, "bold"), (written, "")])
    return 0
