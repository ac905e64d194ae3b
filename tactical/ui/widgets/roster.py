"""The list of combatants, grouped by side, in as much detail as there are rows for."""

from rich.text import Text

from tactical.engine.model.combatant import Combatant, Status
from tactical.ui.widgets.cards import Part, bar, column, named, row, rule
from tactical.ui.widgets.perspective import Perspective, token

_SHORT_BAR = 4
_TAG_CELL = 6  # columns for a tag and the shortest bar


def roster(perspective: Perspective, width: int) -> list[Text]:
    """Every known combatant."""
    ghosts, lines = {ghost.id for ghost in perspective.ghosts}, []
    known = sorted([*perspective.units, *perspective.ghosts], key=lambda unit: unit.id)
    for index, side in enumerate(perspective.setup.sides):
        if not side.name:  # it is redacted
            continue
        members = [unit for unit in known if unit.side == index]
        lines.append(rule(side.name, width))
        lines += [_full_row(perspective, unit, unit.id in ghosts, width) for unit in members]
        if not members:
            lines.append(Text("None seen yet.", "faint"))
    return lines


def roster_height(perspective: Perspective) -> int:
    known = [*perspective.units, *perspective.ghosts]
    sides = sum(bool(side.name) for side in perspective.setup.sides)
    unseen_sides = sides - len({unit.side for unit in known})
    return sides + unseen_sides + len(known)


def fitted_roster(perspective: Perspective, width: int, rows: int) -> list[Text]:
    """The whole roster if it fits, and otherwise those in sight and standing, several to a row."""
    if roster_height(perspective) <= rows:
        return roster(perspective, width)
    if rows < 2:
        return []
    standing = [unit for unit in perspective.units if unit.active]
    named_cells = len(standing) <= 2 * (rows - 1)
    across = 2 if named_cells else max(1, (width + 1) // (_TAG_CELL + 1))
    shown = _share_between_sides(standing, across * (rows - 1))
    cells = [_short_cell(perspective, unit, width // 2 if named_cells else 0) for unit in shown]
    title = "Standing" if shown == standing else f"{len(shown)} of {len(standing)}; b lists all"
    starts = range(0, len(cells), across)
    return [rule(title, width), *(row(Text(" ").join(cells[i : i + across])) for i in starts)]


def _share_between_sides(units: list[Combatant], most: int) -> list[Combatant]:
    """At most so many, taken from each side in turn, in their original order."""
    counts: dict[int, int] = {}
    ranks = {}
    for unit in units:
        ranks[unit.id] = counts[unit.side] = counts.get(unit.side, 0) + 1
    return sorted(sorted(units, key=lambda unit: ranks[unit.id])[:most], key=lambda unit: unit.id)


def _full_row(perspective: Perspective, unit: Combatant, out_of_sight: bool, width: int) -> Text:
    setup = perspective.setup
    state: Part = (unit.state, "faint" if unit.status is Status.DEAD else "warning")
    if unit.awaited:
        state = "yet to arrive", "faint"
    elif unit.active and out_of_sight:
        state = "out of sight", "faint"
    elif unit.carrier is not None:
        state = f"carried by {setup.units[unit.carrier].name}", "warning"
    elif unit.active:
        state = row(_health(unit, 8), " ", (unit.weapon.name, "faint"))
    return row(column(named(setup, unit), width // 2 - 3), " ", state)


def _short_cell(perspective: Perspective, unit: Combatant, width: int) -> Text:
    """Its tag and its health, with its name between them if there is a width for that."""
    if not width:
        return row(token(perspective.setup, unit), " ", _health(unit, 3))
    name = column(named(perspective.setup, unit), width - _SHORT_BAR - 2)
    return row(name, " ", _health(unit, _SHORT_BAR))


def _health(unit: Combatant, length: int) -> Text:
    return bar(sum(unit.stats.health), sum(unit.stats.full), length)
