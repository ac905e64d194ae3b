"""Draws a recording as an SVG file. The template escapes every value that is not marked safe."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from jinja2 import Template
from markupsafe import Markup

from tactical.engine.mechanics.redaction import behind_secret_doors
from tactical.engine.model.battle import Battle
from tactical.grid import terrain_colours
from tactical.handouts.environment import environment
from tactical.handouts.picture import shapes
from tactical.handouts.picture.animation import Animation
from tactical.handouts.picture.layout import PictureLayout, shorten
from tactical.handouts.picture.scenery import Scenery
from tactical.handouts.picture.sights import Sight
from tactical.handouts.picture.tracks import Stylesheet, number
from tactical.handouts.picture.witness import BattleWitness
from tactical.saves.recording import Recording
from tactical.util import files
from tactical.util.caches import process_cache
from tactical.util.errors import BadInputError
from tactical.util.text import printable

MOST_STEPS = 20_000
MOST_MEGABYTES = 10
# A battle that would play for longer than this many seconds is sped up, by at most this factor.
LEISURELY, FASTEST = 60, 1.6

_NOT_XML = re.compile("[\ufffe\uffff]")


def check(recording: Recording, path: Path, force: bool) -> None:
    """Refuse what cannot be written, before anything is drawn."""
    if path.suffix.lower() != ".svg":
        raise BadInputError(printable(f"{path}: end the name with .svg"))
    if len(recording.steps) > MOST_STEPS:
        raise BadInputError(
            f"this battle has {len(recording.steps):,} steps,"
            f" over the limit of {MOST_STEPS:,} for a picture"
        )
    files.check_writable(path, force)


def render(
    recording: Recording, side: int | None = None, progress: Callable[[int], None] = lambda _: None
) -> str:
    """The whole battle, or what one side saw. `progress` is given the count of steps done."""
    setup = recording.setup
    animation = Animation(setup.board.grid, sights_of(recording, side, progress))
    hidden = 0
    if side is not None and setup.fog and setup.secret_doors:
        hidden = behind_secret_doors(recording.battle(), side)
    scenery = Scenery(setup, side, animation, hidden)
    stylesheet = Stylesheet(animation.length, animation.still)
    svg = _template().render(
        title=setup.title,
        ruleset=setup.rules.title,
        sides=[each.name for each in setup.sides],
        viewer=side,
        animation=animation,
        seconds=max(min(animation.length, LEISURELY), animation.length / FASTEST),
        scenery=scenery,
        layout=PictureLayout(setup, animation, scenery.crop),
        stylesheet=stylesheet,
        follows=stylesheet.attributes,
        mix=terrain_colours.mix,
        backdrop=terrain_colours.backdrop(),
        cell=shapes.CELL,
    )
    if (megabytes := len(svg.encode()) / 1e6) > MOST_MEGABYTES:
        raise BadInputError(
            f"this battle's picture would take {megabytes:.1f} MB,"
            f" over the limit of {MOST_MEGABYTES} MB"
        )
    return svg


def sights_of(
    recording: Recording, side: int | None, progress: Callable[[int], None] = lambda _: None
) -> Iterator[Sight]:
    witness = BattleWitness(Battle.begin(recording.setup, recording.seed), side)
    yield from witness.opening()
    for done, step in enumerate(recording.steps, 1):
        for event in step.events:
            yield from witness.follow(event)
        progress(done)
    yield from witness.ending()


@process_cache(1)
def _template() -> Template:
    templates = environment(autoescape=True, finalize=_as_xml)
    templates.filters.update(shorten=shorten, polyline=shapes.polyline)
    return templates.get_template("picture/picture.svg")


def _as_xml(value: object) -> object:
    if isinstance(value, float):
        return number(value)
    if isinstance(value, str) and not isinstance(value, Markup):
        return _NOT_XML.sub("\ufffd", printable(value))
    return value
