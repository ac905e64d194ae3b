"""Reading the TSV and the JSON of donjon's dungeon generator."""

import csv
import re
from collections import Counter
from itertools import dropwhile

from tactical.importers import json_text
from tactical.importers.maps import dungeons
from tactical.importers.maps.dungeons import DOOR, FLOOR, ROCK, SECRET_DOOR, counted
from tactical.importers.maps.result import ImportedMap
from tactical.util.reading import Table

# Each square's glyph, and what the grid cannot show of it.
_CODES = {
    "": (ROCK, ""),
    "F": (FLOOR, ""),
    **dict.fromkeys(("SU", "SUU", "SD", "SDD"), (FLOOR, "stair square")),
    **{f"DS{side}": (SECRET_DOOR, "") for side in "LRTB"},
    **{
        f"D{kind}{side}": (DOOR, name)
        for kind, name in (("", ""), ("P", "portcullis gate"))
        for side in "LRTB"
    },
}
# The same by the name of a bit, with its usual value. The first that is set counts.
_BITS = {
    "secret": (1 << 20, SECRET_DOOR, ""),
    "portcullis": (1 << 21, DOOR, "portcullis gate"),
    "locked": (1 << 18, DOOR, "locked door"),
    "trapped": (1 << 19, DOOR, "trapped door"),
    "door": (1 << 17, DOOR, ""),
    "stair_down": (1 << 22, FLOOR, "stair square"),
    "stair_up": (1 << 23, FLOOR, "stair square"),
    "arch": (1 << 16, FLOOR, ""),
    "room": (2, FLOOR, ""),
    "corridor": (4, FLOOR, ""),
}
_SAMPLE = 20_000  # characters


def is_table(text: str) -> bool:
    """Whether most of its first cells are squares of a dungeon."""
    cells = re.findall(r'[^\t,;\r\n"]+', text.lstrip("\ufeff\t,;\r\n ")[:_SAMPLE].upper())
    codes = [cell.strip() for cell in cells if cell.strip()]
    return 2 * sum(code in _CODES for code in codes) > max(len(codes), 3)


def read_table(text: str, title: str) -> ImportedMap:
    """A spreadsheet may have saved it with commas or semicolons. Raises ValueError."""
    lines = text.lstrip("\ufeff").rstrip("\r\n").splitlines()
    parting = max("\t,;", key=text.count)
    dungeons.check_size(max(line.count(parting) for line in lines) + 1, len(lines))
    try:
        rows = [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=parting)]
    except csv.Error as error:
        raise ValueError(f"not a donjon table: {error}") from None
    numbered = [(line, row) for line, row in enumerate(rows, 1) if row[:1] != ["```"]]
    first = next(iter(rows[0]), "")
    if len(first) > len("SUU") and not any(rows[0][1:]):
        title = title if first.startswith("```") else json_text.words(first)[:60]
        numbered = list(dropwhile(lambda each: not each[1], numbered[1:]))
    # Where an editor has trimmed the tabs off the lines' ends, a blank line is a row of rock.
    if any(line.endswith(parting) for line in lines):
        numbered = [(line, row) for line, row in numbered if row not in ([], [""])]
    squares = []
    for line, row in numbered:
        for column, cell in enumerate(row, 1):
            if cell.upper() not in _CODES:
                raise ValueError(
                    f'line {line}, cell {column}: "{cell[:20]}" is no square of a donjon map; '
                    "expected nothing, F, a door such as DL, or stairs such as SU"
                )
        squares.append([_CODES[cell.upper()] for cell in row])
    return _dungeon(title, "", squares, [])


def read_json(text: str, title: str) -> ImportedMap:
    """Raises ValueError, naming what is wrong."""
    top = json_text.parse(text)
    rows = top.get("cells") if isinstance(top, dict) else None
    if not (isinstance(rows, list) and all(isinstance(row, list) for row in rows)):
        raise ValueError("not a donjon map: expected cells, as rows of numbers")
    dungeons.check_size(max(map(len, rows), default=0), len(rows))
    named = json_text.table(top, "cell_bit")
    bits = [
        (json_text.whole(named.get(name, usual), f"cell_bit: {name}"), (glyph, lost))
        for name, (usual, glyph, lost) in _BITS.items()
    ]

    def square(cell: object, row: int) -> tuple[str, str]:
        mask = json_text.whole(cell, f"cells: row {row}")
        return next((found for bit, found in bits if mask & bit), (ROCK, ""))

    squares = [[square(cell, number) for cell in row] for number, row in enumerate(rows, 1)]
    title = json_text.words(json_text.table(top, "settings").get("name")) or title
    story = json_text.words(json_text.table(top, "details").get("history"))
    return _dungeon(title, story, squares, _left_out(top))


def _left_out(top: Table) -> list[str]:
    rooms = top.get("rooms")
    rooms = [room for room in rooms if isinstance(room, dict)] if isinstance(rooms, list) else []
    details = json_text.table(top, "details")
    counts = {
        "room description": sum(bool(room.get("contents")) for room in rooms),
        "corridor feature": len(json_text.table(top, "corridor_features")),
        "wandering monster": len(json_text.table(top, "wandering_monsters")),
        "general detail": sum(bool(details[key]) for key in details if key != "history"),
    }
    return counted("Left out", counts)


def _dungeon(
    title: str, story: str, squares: list[list[tuple[str, str]]], notes: list[str]
) -> ImportedMap:
    lost = {DOOR: Counter[str](), FLOOR: Counter[str]()}
    for row in squares:
        for glyph, kind in row:
            if kind:
                lost[glyph][kind] += 1
    changes = counted("Made into ordinary doors", lost[DOOR])
    changes += counted("Made into floor", lost[FLOOR])
    glyphs = [[glyph for glyph, _ in row] for row in squares]
    return dungeons.dungeon(title, story, glyphs, changes + notes)
