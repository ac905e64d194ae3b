"""Reading the JSON of Watabou's One Page Dungeon."""

from collections import Counter
from typing import NamedTuple

from tactical.importers import json_text
from tactical.importers.maps import dungeons
from tactical.importers.maps.dungeons import DOOR, FLOOR, ROCK, SECRET_DOOR, counted
from tactical.importers.maps.result import ImportedMap
from tactical.util.reading import Table

MOST_SQUARES = 500_000  # in all the rooms, which may overlap
# By a door's `type`.
_OPENINGS = {0: "", 2: "", 3: "way in", 8: "staircase", 9: "staircase"}
_DOORS = {1: "", 4: "portcullis gate", 5: "", 7: "steel door"}
_SECRET = 6


class _Room(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    is_round: bool


def read(text: str, title: str) -> ImportedMap:
    """Raises ValueError, naming what is wrong."""
    top = json_text.parse(text)
    if not (isinstance(top, dict) and top.get("rects")):
        raise ValueError("not a One Page Dungeon: it has no rects")
    rooms = [_room(rect, n) for n, rect in enumerate(json_text.tables(top, "rects"), 1)]
    doors = {}
    for number, door in enumerate(json_text.tables(top, "doors"), 1):
        x, y = (json_text.whole(door.get(key), f"door {number}: {key}") for key in "xy")
        doors[x, y] = json_text.whole(door.get("type", 1), f"door {number}: type")
    rooms += [_Room(x, y, 1, 1, False) for x, y in doors]
    left, top_row = min(room.x for room in rooms) - 1, min(room.y for room in rooms) - 1
    width = max(room.x + room.width for room in rooms) + 1 - left
    height = max(room.y + room.height for room in rooms) + 1 - top_row
    dungeons.check_size(width, height)
    if sum(room.width * room.height for room in rooms) > MOST_SQUARES:
        raise ValueError(f"the rooms are over the limit of {MOST_SQUARES:,} squares in all")

    squares = [[ROCK] * width for _ in range(height)]
    passages = {(x, y) for room in rooms if not room.is_round for x, y in _squares(room, set())}
    for room in rooms:
        for x, y in _squares(room, passages):
            squares[y - top_row][x - left] = FLOOR
    plain, floor, entrances = Counter[str](), Counter[str](), []
    for (x, y), kind in doors.items():
        if kind == _SECRET:
            squares[y - top_row][x - left] = SECRET_DOOR
        elif kind not in _OPENINGS:
            squares[y - top_row][x - left] = DOOR
            plain[_DOORS.get(kind, "unknown door")] += 1
        elif _OPENINGS[kind] == "way in":
            entrances.append(f"The way in is at {[x - left, y - top_row]}.")
        else:
            floor[_OPENINGS[kind]] += 1
    del plain[""], floor[""]
    floor["water square"] = len(json_text.tables(top, "water"))
    floor["column"] = len(json_text.tables(top, "columns"))
    notes = [
        *entrances[:1],
        *counted("Made into ordinary doors", plain),
        *counted("Made into floor", floor),
        *counted("Left out", {"room note": len(json_text.tables(top, "notes"))}),
    ]
    title = json_text.words(top.get("title")) or title
    return dungeons.dungeon(title, json_text.words(top.get("story")), squares, notes)


def _room(rect: Table, number: int) -> _Room:
    x, y, width, height = (json_text.whole(rect.get(k), f"rect {number}: {k}") for k in "xywh")
    if min(width, height) < 1:
        raise ValueError(f"rect {number}: w and h must be at least 1")
    return _Room(x, y, width, height, rect.get("rotunda") is True)


def _squares(room: _Room, passages: set[tuple[int, int]]) -> list[tuple[int, int]]:
    """A round room loses its corners, except in line with a passage that meets it."""
    columns, rows = range(room.x, room.x + room.width), range(room.y, room.y + room.height)

    def is_floor(x: int, y: int) -> bool:
        across = (2 * (x - room.x) + 1) / room.width - 1
        down = (2 * (y - room.y) + 1) / room.height - 1
        beside = columns.stop if across > 0 else room.x - 1
        beyond = rows.stop if down > 0 else room.y - 1
        return across**2 + down**2 <= 1 or (beside, y) in passages or (x, beyond) in passages

    return [(x, y) for y in rows for x in columns if not room.is_round or is_floor(x, y)]
