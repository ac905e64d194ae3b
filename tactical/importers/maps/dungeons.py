"""What the dungeon generators' maps share: one cell a square, cut out of rock."""

from collections.abc import Mapping, Sequence

from tactical.grid.terrain import LARGEST_SIDE, Terrain
from tactical.importers.maps.result import ImportedMap
from tactical.util.text import plural

MEGABYTES = 5
CELL_METRES = 1.5
FLOOR, DOOR, ROCK = Terrain.FLOOR.value, Terrain.CLOSED_DOOR.value, Terrain.WALL.value
SECRET_DOOR = "S"  # only among the squares that `dungeon` is given


def check_size(width: int, height: int) -> None:
    if max(width, height) > LARGEST_SIDE:
        raise ValueError(
            f"too large: {width:,} x {height:,} squares, over the limit of "
            f"{LARGEST_SIDE} x {LARGEST_SIDE}"
        )


def counted(what: str, counts: Mapping[str, int]) -> list[str]:
    """A note that counts things by their kind, if there are any."""
    listed = ", ".join(plural(count, kind) for kind, count in counts.items() if count)
    return [f"{what}: {listed}."] if listed else []


def dungeon(
    title: str, story: str, squares: Sequence[Sequence[str]], notes: Sequence[str]
) -> ImportedMap:
    width = max(map(len, squares), default=0)
    rows = tuple("".join(row).replace(SECRET_DOOR, DOOR).ljust(width, ROCK) for row in squares)
    secret = tuple(
        (x, y) for y, row in enumerate(squares) for x, each in enumerate(row) if each == SECRET_DOOR
    )
    if not any(FLOOR in row for row in rows):
        raise ValueError("the dungeon has no floor")
    doors = plural(sum(row.count(DOOR) for row in rows), "door")
    if secret:
        doors += f" ({len(secret)} secret)"
    return ImportedMap(title, rows, CELL_METRES, doors, tuple(notes), story, secret)
