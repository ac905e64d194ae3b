"""What the map adds while a player gives orders, and the legend under it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rich.text import Text

from tactical.engine.commands import CoveringFire
from tactical.engine.commands.preview import Position
from tactical.engine.mechanics import ability_use, aiming, triggers, vision
from tactical.engine.model.battle import Reaction
from tactical.grid.board import Board
from tactical.grid.cells import Cell, Cells
from tactical.ui.battle import cell_panel
from tactical.ui.battle.legend import LegendEntry, badge_entries, legend_text
from tactical.ui.battle.orders import Orders, OrderStage
from tactical.ui.widgets import zones
from tactical.ui.widgets.scene import Edge, Layer, Scene, Tracer, trail

# Each grade of threat's least chance of being dropped, in percent.
_THREAT_GRADES = (0, 10, 25, 50)


class Drawing(NamedTuple):
    """What an overlay adds to the map and to the legend."""

    legend: tuple[LegendEntry, ...] = ()
    layers: tuple[Layer, ...] = ()
    edges: tuple[Edge, ...] = ()


Overlay = Callable[[Orders], Drawing]


def with_orders(
    scene: Scene, orders: Orders, overlay: Overlay | None, width: int
) -> tuple[Scene, Text]:
    """The scene with the cursor, an overlay and the planned order, and a legend of that width."""
    drawing = (overlay or reach)(orders)
    edges = drawing.edges
    if orders.stage is OrderStage.AIM and not edges:
        edges = _round_the_cursor(bands(orders).edges, orders.cursor)
    scene = scene._replace(
        layers=(*drawing.layers, *scene.layers), edges=edges, cursor=orders.cursor
    )
    named_zones = [
        LegendEntry(layer.mark.strip(), layer.ink, name)
        for layer, name in zones.layers(orders.view.setup)
        if name
    ]
    # On a narrow screen the first badges matter more than the usual key to moving.
    badges = badge_entries(scene)
    urgent = [entry for entry in drawing.legend if overlay or entry.ink == "danger"]
    entries = [*urgent, *badges[:4], *drawing.legend, *badges[4:], *named_zones]
    if triggers.sprung_by_acting(orders.view.triggers()):
        entries.append(LegendEntry("!", "danger", "covering fire"))
    if scene.board.walkable & ~scene.visible:
        entries.append(LegendEntry("", "", "darker ground: out of sight"))
    return _with_plan(scene, orders), legend_text(entries, width)


def reach(orders: Orders) -> Drawing:
    """The default overlay: how far the actor can move, or an ability can reach."""
    moves, view = orders.choices.reach, orders.view
    if orders.stage in (OrderStage.DECLARE, OrderStage.USE):
        using = orders.stage is OrderStage.USE
        name = orders.uses[0][0].name if using else orders.checklist[orders.choice].name
        area = ability_use.area(view, name) & view.board.walkable
        return _marked((area, "danger", "!", f"reach of {name}"))
    held = 1 << orders.actor.cell | moves.blocked
    if orders.stage is OrderStage.THROW:
        return _marked(*cell_panel.areas(orders))
    if orders.stage is OrderStage.DRAG:
        return _outlined(view.board, held, (moves.strike, "strike", "•", "drag"))
    if orders.stage is OrderStage.OVERWATCH:
        area = vision.field_of_fire(view.board, view.setup.light, orders.actor, orders.subject)
        return _marked((area, "lit", "•", "watched"))
    if orders.stage is not OrderStage.MOVE:
        return Drawing()
    drawing = _outlined(
        view.board,
        held,
        (moves.strike, "strike", "•", "move and act"),
        (moves.walk & ~moves.strike, "walk", "◦", "move"),
        (orders.choices.run_cells & ~moves.walk, "run", ",", "run"),
    )
    # Only the cells in reach are marked, since a watcher may see most of the map.
    held_shots = tuple(t for t in view.triggers() if t.reaction is Reaction.OVERWATCH)
    watched = triggers.watched_cells(held_shots, orders.actor) & moves.walk
    danger = _marked((watched, "danger", "!", "under overwatch"))
    return Drawing(danger.legend + drawing.legend, drawing.layers + danger.layers)


def bands(orders: Orders) -> Drawing:
    """An edge where each range band of the weapon begins, and one where its range ends."""
    view, weapon = orders.view, orders.actor.weapon
    if orders.stage is OrderStage.AIM:
        weapon = orders.actor.weapons[orders.options[orders.choice].weapon].weapon
    board, cell = _standpoint(orders)
    ranged = weapon.bands[1:]
    if not ranged:
        return Drawing((LegendEntry("─", "band", "base contact only"),))
    contact, *rings = aiming.band_cells(board, weapon, cell)
    names = [band.name for band in ranged[1:]] + ["out of range"]
    inside, distance = contact | 1 << cell, view.rules.display.distance
    edges: list[Edge] = []
    for band, ring, beyond in zip(ranged, rings, names, strict=True):
        inside |= ring
        edges.append(Edge(inside, cell, "band", beyond, f"{beyond}, over {distance(band.metres)}"))
    legend = [LegendEntry("─", "band", f"{name} to {distance(metres)}") for name, metres in ranged]
    return Drawing(tuple(legend), edges=tuple(edges))


def next_band(orders: Orders) -> str:
    """The range band after the cursor's, and where it begins, if there is one."""
    edges = bands(orders).edges
    return next((edge.label for edge in edges if edge.inside >> orders.cursor & 1), "")


def sight(orders: Orders) -> Drawing:
    board, cell = _standpoint(orders)
    seen = vision.sight(board, orders.view.setup.light, orders.actor.at(cell))
    return _marked((seen, "lit", "•", "in line of sight"))


def cover(orders: Orders) -> Drawing:
    board = orders.view.board
    seen = exposed = 0
    for enemy in orders.choices.enemies:
        in_sight = vision.sight(board, orders.view.setup.light, enemy)
        seen |= in_sight
        exposed |= in_sight & ~aiming.cover_from(board, enemy.cell)
    hidden = board.walkable & ~seen if orders.choices.enemies else 0
    return _marked(
        (seen & ~exposed & board.walkable, "strike", "◘", "cover from all"),
        (hidden, "walk", "h", "hidden from all"),
    )


@lru_cache(1)
def threat(orders: Orders) -> Drawing:
    """Each cell's chance that some enemy in sight drops the actor there with one attack.

    Wounds from several can add up to more, so each grade is named only by its lower bound.
    """
    grades = [0] * len(_THREAT_GRADES)
    for chance, cells in _drop_chances(orders):
        grades[sum(100 * chance >= least for least in _THREAT_GRADES) - 1] |= cells
    names = ["open to attack", *(f"drop at least {least}%" for least in _THREAT_GRADES[1:])]
    return _marked(
        *[
            (cells, f"threat{grade}", str(grade), name)
            for grade, (cells, name) in enumerate(zip(grades, names, strict=True), 1)
        ]
    )


def _round_the_cursor(edges: tuple[Edge, ...], cursor: Cell) -> tuple[Edge, ...]:
    """Only where the cursor's band begins and ends, since more lines would crowd the map."""
    passed = sum(not edge.inside >> cursor & 1 for edge in edges)
    return edges[max(0, passed - 1) : passed + 1][::-1]


def _drop_chances(orders: Orders) -> Iterator[tuple[float, Cells]]:
    position, attacked = Position.of(orders.view), 0
    by_chance = {0.0: orders.view.grid.everywhere}
    for enemy in orders.choices.enemies:
        for down, area in position.drop_chances(enemy.id):
            attacked |= area
            split: dict[float, Cells] = defaultdict(int)
            for chance, cells in by_chance.items():
                # Rounding keeps the sets few, however many enemies there are.
                split[round(1 - (1 - chance) * (1 - float(down)), 3)] |= cells & area
                split[chance] |= cells & ~area
            by_chance = {chance: cells for chance, cells in split.items() if cells}
    return ((chance, cells & attacked) for chance, cells in by_chance.items())


def _with_plan(scene: Scene, orders: Orders) -> Scene:
    """Add the path, the line of fire or the area that confirming would use."""
    here = orders.actor.cell
    if orders.stage in (OrderStage.MOVE, OrderStage.DRAG):
        return scene._replace(layers=(*scene.layers, trail(orders.path())))
    command = orders.command()
    if isinstance(command, str) or orders.stage is OrderStage.DECLARE or orders.cursor == here:
        return scene
    if orders.stage is OrderStage.THROW:
        scene = scene._replace(captions=cell_panel.captions(orders, scene))
    if isinstance(command, CoveringFire):
        area = Layer(command.area(orders.view), "danger", " !")
        scene = scene._replace(layers=(*scene.layers, area))
    return scene._replace(tracers=(Tracer(here, orders.cursor),))


def _marked(*areas: tuple[Cells, str, str, str]) -> Drawing:
    """Areas, each with its ink, its mark and its name, that are marked in every cell."""
    return Drawing(
        tuple(LegendEntry(mark, ink, name) for cells, ink, mark, name in areas if cells),
        tuple(Layer(cells, ink, mark) for cells, ink, mark, _ in areas),
    )


def _outlined(board: Board, inside: Cells, *areas: tuple[Cells, str, str, str]) -> Drawing:
    """Areas from the innermost out, that are tinted, and marked only along their outer rims."""
    layers, stride = [], board.grid.stride
    for cells, ink, mark, _ in areas:
        inside |= cells
        beyond = board.walkable & ~inside
        rim = cells & (beyond << 1 | beyond >> 1 | beyond << stride | beyond >> stride)
        layers += [Layer(cells & ~rim, ink), Layer(rim, ink, mark)]
    return _marked(*areas)._replace(layers=tuple(layers))


def _standpoint(orders: Orders) -> tuple[Board, Cell]:
    """The board and the cell to look from: after the planned move, or else as they are."""
    planning = orders.stage is OrderStage.MOVE and orders.view.grid.walkable >> orders.cursor & 1
    if planning:
        return orders.after_move().board, orders.cursor
    return orders.view.board, orders.actor.cell
