"""Changing a draft's map without losing what is on it.

Each function makes one undo step, and returns a sentence for everything that it had to move.
"""

from collections.abc import Sequence

from tactical.grid.cells import each
from tactical.grid.terrain import LARGEST_SIDE, Grid, Terrain
from tactical.scenario.draft import Draft
from tactical.scenario.toml_writer import Keys
from tactical.util.errors import BadInputError

_STANDABLE = ".:=%/$(;"


def check_size(width: int, height: int) -> None:
    if not 1 <= min(width, height) <= max(width, height) <= LARGEST_SIDE:
        limit = f"1 x 1 to {LARGEST_SIDE} x {LARGEST_SIDE}"
        raise BadInputError(f"{width} x {height} is outside the limit of {limit} cells")


def resize(draft: Draft, width: int, height: int) -> list[str]:
    """Cut or add floor on the right and below. A wall along either edge moves with it."""
    check_size(width, height)
    rows = _with_width(draft.rows or (Terrain.FLOOR,), width)
    return redraw(draft, _transposed(_with_width(_transposed(rows), height)))


def redraw(draft: Draft, rows: Sequence[str], standable: str = _STANDABLE) -> list[str]:
    """Replace the map. Combatants on terrain that is not `standable` move to the nearest floor."""
    with draft.step():
        draft.set_rows(rows)
        if not draft.rows:
            return []
        grid = Grid(draft.rows)
        doors, trims = _drop_doors(draft, grid), _trim_zones(draft, grid)
        # A zone that was wholly off the map may overhang once it is moved back on.
        return [*doors, *_move_places(draft, grid, standable), *trims, *_trim_zones(draft, grid)]


def repaint(draft: Draft, rows: Sequence[str]) -> list[str]:
    """Replace the map with a painted one. Things move only if a blank edge is cut off."""
    before = draft.rows
    with draft.step():
        draft.set_rows(rows)
        after = draft.rows
        if not (before and after) or (len(after), len(after[0])) == (len(before), len(before[0])):
            return []
        cut = f"An edge that is all outside is cut off: the map is {len(after[0])} x {len(after)}"
        return [cut, *redraw(draft, after, standable="".join(Terrain))]


def _with_width(rows: Sequence[str], width: int) -> list[str]:
    walled = width > 2 and all(row.endswith(Terrain.WALL) for row in rows)
    result = []
    for row in rows:
        solid = row == Terrain.WALL * len(row)
        inner, edge = (row[:-1], row[-1]) if walled else (row, "")
        room = width - len(edge)
        result.append(inner[:room].ljust(room, Terrain.WALL if solid else Terrain.FLOOR) + edge)
    return result


def _transposed(rows: Sequence[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows, strict=True)]


def _drop_doors(draft: Draft, grid: Grid) -> list[str]:
    """Remove from `secret_doors` and tasks' `unlocks` what is no longer a closed door."""
    notes, doors = [], grid.having(Terrain.CLOSED_DOOR)
    for keys, place in reversed(draft.places().items()):
        if grid.holds(*place) and doors >> grid.cell(*place) & 1:
            continue
        if keys[-2] == "unlocks":
            notes.append(f"{_name(draft, keys[:-1])} no longer unlocks {list(place)}")
            draft.remove(keys)
        elif keys[-2] == "secret_doors":
            notes.append(f"There is no longer a secret door at {list(place)}")
            draft.remove(keys)
    return notes


def _move_places(draft: Draft, grid: Grid, standable: str) -> list[str]:
    """Move to the nearest free floor whatever is off the map, and combatants who cannot stand."""
    places, notes = draft.places(), []
    floor, people = grid.having(standable), [keys for keys in places if keys[0] == "sides"]
    free = grid.having(_STANDABLE)
    for keys in people:
        if grid.holds(*places[keys]):
            free &= ~(1 << grid.cell(*places[keys]))
    for keys, place in places.items():
        near = grid.shifted(grid.cell(0, 0), *place)
        if grid.holds(*place) and (keys not in people or floor >> near & 1):
            continue
        if not free:
            notes.append(f"There is no room for {_name(draft, keys)}")
            continue
        span = 2
        while not grid.disc(near, span) & free:
            span *= 4
        cell = min(each(grid.disc(near, span) & free), key=lambda cell: grid.apart(near, cell))
        free &= ~(1 << cell)
        draft.set(keys, grid.place(cell))
        notes.append(f"{_name(draft, keys)} moved from {list(place)} to {list(grid.place(cell))}")
    return notes


def _trim_zones(draft: Draft, grid: Grid) -> list[str]:
    places, notes = draft.places(), []
    for zone in draft.each(("map", "zones")):
        match places.get((*zone, "at")), draft.get((*zone, "size")):
            case (int(column), int(row)), [int(width), int(height)]:
                left, top = max(0, column), max(0, row)
                size = min(column + width, grid.width) - left, min(row + height, grid.height) - top
                if min(size) > 0 and size != (width, height):
                    draft.set((*zone, "at"), (left, top))
                    draft.set((*zone, "size"), size)
                    notes.append(f"{_name(draft, (*zone, 'at'))} is now {size[0]} x {size[1]}")
    return notes


def _name(draft: Draft, keys: Keys) -> str:
    """The name of whatever has its place at these keys."""
    return str(keys[-1] if keys[-2] == "places" else draft.get((*keys[:-1], "name"), "One"))
