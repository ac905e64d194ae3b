"""Places what is drawn over the ground: tokens, their badges, lines and labels.

Each takes only columns that are still free, so they are placed from the most important down.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from rich.cells import cell_len

from tactical.grid.cells import Cell, each
from tactical.grid.terrain import Terrain
from tactical.ui.widgets.map_rows import Stamps
from tactical.ui.widgets.map_window import EDGE_MARK, Window
from tactical.ui.widgets.scene import HURT, IN_CONTACT, LAST_SEEN, Edge, MapToken, Scene, Tracer
from tactical.ui.widgets.theme import Look

_Place = tuple[int, int]

# By the neighbours that a line joins: 1 for north, 2 for east, 4 for south and 8 for west.
_JOINTS = "·│─╰││╭├─╯─┴╮┤┬┼"
_LABEL_TRIES = 40
# Lines pass behind these, whose pictures they would cut up.
_OBJECTS = {Terrain.LOW_COVER, Terrain.WINDOW, Terrain.CLOSED_DOOR, Terrain.OPEN_DOOR}


class _Canvas:
    """The stamps so far, by their place in the panel."""

    def __init__(self, scene: Scene, window: Window, look: Look) -> None:
        self.scene, self.window, self.look = scene, window, look
        self.is_small = window.size.height == 1
        self.stamps: dict[_Place, tuple[str, str]] = {}

    def put(self, x: int, y: int, text: str, ink: str) -> None:
        """The second column of a wide character holds no text."""
        stamps, end = self.stamps, x + cell_len(text)
        for cut, left_over in ((x, x - 1), (end, end)):
            if stamps.get((cut, y), " ")[0] == "":
                stamps[left_over, y] = " ", stamps[cut, y][1]
        for character in text:
            for part in (character, "")[: cell_len(character)]:
                stamps[x, y] = part, ink
                x += 1

    def is_free(self, x: int, y: int, width: int = 1) -> bool:
        return all((column, y) not in self.stamps for column in range(x, x + width))

    def is_floor(self, x: int, y: int) -> bool:
        cell = self.window.cell_at(x, y)
        return cell is not None and self.scene.board.glyph(cell) == Terrain.FLOOR

    def has_room(self, x: int, y: int) -> bool:
        """Whether a stamp here would leave other stamps, and some of the terrain, in view."""
        if (x, y) in self.stamps or (cell := self.window.cell_at(x, y)) is None:
            return False
        if not self.is_small or cell in self.scene.tokens or self.is_floor(x, y):
            return True
        return self.is_free(self.window.corner(cell)[0], y, 2)

    def offer(self, places: Iterable[_Place], character: str, ink: str) -> bool:
        """Stamp the first of the places that has room, if any does."""
        for place in places:
            if self.has_room(*place):
                self.stamps[place] = character, ink
                return True
        return False

    def ink_of(self, cell: Cell) -> str:
        """The ink of a token's tag, which also shows whether the cursor is on it."""
        ink = self.scene.tokens[cell].ink
        if cell != self.scene.cursor or ink == "actor":
            return ink
        # Without colour, the cursor's yellow is the same grey as the first side.
        return "grey-cursor" if self.look.grey and ink != "side0" else "cursor"

    def takes_lines(self, cell: Cell) -> bool:
        return self.is_small or self.scene.board.glyph(cell) not in _OBJECTS

    def tag_place(self, cell: Cell) -> _Place:
        (x, y), (across, down) = self.window.corner(cell), self.window.size.tag
        return x + across, y + down

    def centre(self, cell: Cell) -> _Place:
        (x, y), (width, height) = self.window.corner(cell), self.window.size
        return x + (width - 1) // 2, y + (height - 1) // 2


def stamps_by_line(scene: Scene, window: Window, look: Look) -> dict[int, Stamps]:
    canvas = _Canvas(scene, window, look)
    tags = _tags(canvas)
    _contacts(canvas, tags)
    _badges(canvas, tags)
    _out_of_view(canvas)
    if not (canvas.is_small or look.ascii_only):
        _counters(canvas, tags)
    _cursor(canvas)
    for tracer in scene.tracers:
        _tracer(canvas, tracer)
    for edge in scene.edges:
        _edge(canvas, edge)
    for cell, text, ink, rise in scene.captions:
        if window.shows(cell):
            x, y = canvas.tag_place(cell)
            canvas.put(max(0, x + 1 - len(text) // 2), max(0, y - rise), text, ink)
    lines: dict[int, list[tuple[int, str, str]]] = {}
    for (x, y), (character, ink) in canvas.stamps.items():
        lines.setdefault(y, []).append((x, character, ink))
    return {y: tuple(line) for y, line in lines.items()}


# Tokens


def _tags(canvas: _Canvas) -> dict[Cell, _Place]:
    """Stamp the tag of each token in view, and return where each begins."""
    scene, window = canvas.scene, canvas.window
    tags = {cell: canvas.tag_place(cell) for cell in sorted(scene.tokens) if window.shows(cell)}
    shortened = _spread(canvas, tags) if canvas.is_small else set()
    for cell, (x, y) in tags.items():
        text, ink = scene.tokens[cell].text, canvas.ink_of(cell)
        if cell in shortened:
            canvas.put(x + 1, y, text[1], ink)
        else:
            canvas.put(x, y, text, ink)
    return tags


def _spread(canvas: _Canvas, tags: dict[Cell, _Place]) -> set[Cell]:
    """Open a gap between tags that would touch, and return those that lose a letter for it.

    The ends of a row move out by a column, and within it G3 G1 G4 becomes G3 1 4.
    """
    tokens, shortened = canvas.scene.tokens, set()
    moved = {}
    for left, right in pairwise(tags):
        if right != left + 1:
            continue
        (x, y), before, after = tags[left], tokens[left], tokens[right]
        if left - 1 not in tags and left - 2 not in moved:
            moved[left] = x - 1, y
        elif right + 1 not in tags:
            moved[right] = x + 3, y
        elif before.text[0] == after.text[0] and after.text[1:].isdecimal():
            shortened.add(right)
    tags |= moved
    return shortened


def _contacts(canvas: _Canvas, tags: dict[Cell, _Place]) -> None:
    """Mark each pair in base contact half way between them or, failing that, beside each."""
    mark, ink, _ = IN_CONTACT
    pairs = [(one, other) for one, other in canvas.scene.contacts if one in tags and other in tags]
    if not canvas.is_small:
        for one, other in pairs:
            (x1, y1), (x2, y2) = tags[one], tags[other]
            # The tags' own row is kept for their badges.
            canvas.offer([((x1 + x2 + 1) // 2, max((y1 + y2) // 2, y1 + 1))], mark, ink)
        return
    taken = {(x + i, y) for x, y in tags.values() for i in (0, 1)}
    for one, other in pairs:
        if other == one + 1:
            canvas.offer([(tags[one][0] + 2, tags[one][1])], mark, ink)
    for cell, other in [*pairs, *[pair[::-1] for pair in pairs]]:
        x, y = tags[cell]
        sides = [(x - 1, y), (x + 2, y)] if tags[other][0] < x else [(x + 2, y), (x - 1, y)]
        if all(canvas.stamps.get(place, "  ")[1] != ink for place in sides):
            # A mark between two tags would say that those touch.
            clear = [(at, y) for at, _ in sides if not {(at - 1, y), (at + 1, y)} <= taken]
            canvas.offer(clear, mark, ink)


def _badges(canvas: _Canvas, tags: dict[Cell, _Place]) -> None:
    """Every token gets its first badge before any gets a second."""
    tokens = canvas.scene.tokens
    for rank in range(max((len(tokens[cell].badges) for cell in tags), default=0)):
        for cell, (x, y) in tags.items():
            for badge in tokens[cell].badges[rank : rank + 1]:
                # A light wound takes its token's colours, so that a bad one stands out.
                ink = canvas.ink_of(cell) if badge == HURT else badge.ink
                canvas.offer(_badge_places(canvas, cell, x, y), badge.text, ink)


def _badge_places(canvas: _Canvas, cell: Cell, x: int, y: int) -> Iterator[_Place]:
    """The first is just after the tag, so that is where a wound shows."""
    window, tokens = canvas.window, canvas.scene.tokens
    if not canvas.is_small:
        for across, down in ((2, 0), (3, 0), (0, 1), (1, 1), (-1, 0), (2, 1), (-1, 1)):
            if window.cell_at(x + across, y + down) == cell:
                yield x + across, y + down
        return
    # A badge between two tags belongs to the one on its left.
    if cell + 1 not in tokens or cell + 2 not in tokens or window.cell_at(x + 2, y) == cell + 1:
        yield x + 2, y
    if cell + 1 not in tokens and canvas.is_free(x + 3, y, 2):
        yield x + 3, y
    if cell - 1 not in tokens and canvas.is_free(x - 2, y):
        yield x - 1, y


def _counters(canvas: _Canvas, tags: dict[Cell, _Place]) -> None:
    """Fill out each standing token to a counter, where nothing else is drawn."""
    width = canvas.window.size.width
    shape = {3: ("", "  ", " ▀▀"), 4: ("", "▐  ▌", "▝▀▀▘")}.get(width, ("▄▄▄▄", "█  █", "▀▀▀▀"))
    for cell, (x, y) in tags.items():
        if canvas.scene.tokens[cell].standing:
            ink = f"{canvas.scene.tokens[cell].ink}-edge"
            for down, line in enumerate(shape, -1):
                for across, character in enumerate(line, -1):
                    if character != " ":
                        canvas.offer([(x + across, y + down)], character, ink)


def _cursor(canvas: _Canvas) -> None:
    """Brackets within the cursor's own cell, which the ground's tint also shows."""
    cell, window = canvas.scene.cursor, canvas.window
    if not window.shows(cell) or cell in canvas.scene.tokens:
        return
    (x, y), (width, height) = window.corner(cell), window.size
    if not canvas.is_small:
        right, bottom = x + width - 1, y + height - 1
        corners = ((x, y), (right, y), (x, bottom), (right, bottom))
        for place, corner in zip(corners, "┌┐└┘", strict=True):
            canvas.offer([place], corner, "tracer")
    elif canvas.is_floor(x, y) and canvas.is_free(x, y, 2):
        canvas.put(x, y, "[]", "cursor")


def _out_of_view(canvas: _Canvas) -> None:
    """Mark at the edge each end of a shot, and everyone in the fight, that lies beyond it."""
    scene, window = canvas.scene, canvas.window
    middle = window.grid.cell(window.left + window.across // 2, window.top + window.down // 2)
    ends = [cell for tracer in scene.tracers for cell in tracer[:2] if cell in scene.tokens]
    standing = [
        cell for cell, token in scene.tokens.items() if token.standing or LAST_SEEN in token.badges
    ]
    standing.sort(key=lambda cell: window.grid.apart(cell, middle))
    for cell in dict.fromkeys([*ends, *standing]):
        if not window.shows(cell):
            _edge_mark(canvas, cell, scene.tokens[cell])


def _edge_mark(canvas: _Canvas, cell: Cell, token: MapToken) -> None:
    window, (x, y) = canvas.window, canvas.tag_place(cell)
    if window.x <= x < window.right:
        arrow, y = ("▲", window.y - 1) if y < window.y else ("▼", window.bottom - 1)
        places = [(column, y) for column in range(window.x, window.right - EDGE_MARK)]
    else:
        arrow, column = ("◂", window.x - EDGE_MARK) if x < window.x else ("▸", window.right)
        places = [(column, line) for line in range(window.y, window.bottom)]
    places.sort(key=lambda place: abs(place[0] + 1 - x) + abs(place[1] - y))
    for left, line in places:
        if canvas.is_free(left, line, EDGE_MARK):
            arrow_at, tag_at = (left + 2, left) if arrow == "▸" else (left, left + 1)
            canvas.put(arrow_at, line, arrow, "tracer")
            canvas.put(tag_at, line, token.text, canvas.ink_of(cell))
            return


# Lines


def _tracer(canvas: _Canvas, tracer: Tracer) -> None:
    (x1, y1), (x2, y2) = canvas.centre(tracer.start), canvas.centre(tracer.end)
    steps, (first, last) = max(abs(x2 - x1) // 2, abs(y2 - y1), 1), tracer.part
    for step in range(round(first * steps), round(last * steps) + 1):
        x, y = round(x1 + (x2 - x1) * step / steps), round(y1 + (y2 - y1) * step / steps)
        cell = canvas.window.cell_at(x, y)
        if not cell or cell in tracer[:2]:
            continue
        if canvas.takes_lines(cell) and canvas.scene.visible >> cell & 1:
            canvas.offer([(x, y)], "•", "tracer")


def _edge(canvas: _Canvas, edge: Edge) -> None:
    window, grid = canvas.window, canvas.window.grid
    on_map = grid.box(grid.cell(0, 0), grid.width, grid.height)
    ring = grid.around(edge.inside) & on_map & ~edge.inside
    cells = list(each(ring & window.cells))
    _label(canvas, edge, cells)
    on_ring, (width, height) = set(each(ring)), window.size
    taken = set(canvas.stamps)
    for cell in filter(canvas.takes_lines, cells):
        (left, top), (x, y) = window.corner(cell), canvas.centre(cell)
        arms = (
            (-grid.stride, "│", [(x, line) for line in range(top, y)]),
            (1, "─", [(column, y) for column in range(x + 1, left + width)]),
            (grid.stride, "│", [(x, line) for line in range(y + 1, top + height)]),
            (-1, "─", [(column, y) for column in range(left, x)]),
        )
        joined = [cell + step in on_ring for step, _, _ in arms]
        marks = {(x, y): _JOINTS[sum(is_on << i for i, is_on in enumerate(joined))]}
        for is_on, (_, character, places) in zip(joined, arms, strict=True):
            marks |= dict.fromkeys(places if is_on else (), character)
        for (x, y), character in marks.items():
            if not {(x - 1, y), (x + 1, y)} <= taken:  # or it would seem to link two tags
                canvas.offer([(x, y)], character, edge.ink)


def _label(canvas: _Canvas, edge: Edge, cells: list[Cell]) -> None:
    """Name an edge near the cursor: on its outer side and over bare floor, if there is room."""
    window, grid = canvas.window, canvas.window.grid
    label = edge.short_label if canvas.is_small else edge.label
    (from_x, from_y), width = canvas.centre(edge.centre), cell_len(label) + 2
    options: list[tuple[int, int, int, int, str]] = []
    for cell in sorted(cells, key=lambda cell: grid.apart(cell, canvas.scene.cursor))[
        :_LABEL_TRIES
    ]:
        x, y = canvas.centre(cell)
        if abs(x - from_x) * window.size.height < abs(y - from_y) * window.size.width:
            x, text = x - width // 2, f"{'▲' if y < from_y else '▼'} {label}"
        else:
            arrow = "▸" if x > from_x else "◂"
            goes_right = x + width < window.right if x > from_x else x - width < window.x
            x, text = (x + 1, f"{arrow} {label}") if goes_right else (x - width, f"{label} {arrow}")
        x = max(window.x, min(x, window.right - width))
        if canvas.is_free(x, y, width):
            hidden = sum(not canvas.is_floor(column, y) for column in range(x, x + width))
            options.append((hidden, len(options), x, y, text))
            if not hidden:
                break
    if options:
        _, _, x, y, text = min(options)
        canvas.put(x, y, text, f"{edge.ink}-label")
