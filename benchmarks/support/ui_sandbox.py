"""Where the fuzzer is kept: a folder that it cannot write outside, and work that is soon done."""

import json
import os
import random
import shutil
import tempfile
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from unittest.mock import patch

from textual.widgets import Input

from tactical.simulation.balance.search import BattleBudget
from tactical.simulation.curve.search import CurveBudget
from tactical.simulation.explain.search import ExplainBudget
from tactical.ui import settings
from tactical.ui.dialogs import file_chooser
from tactical.util import files
from tactical.util.folders import bundled_folder

_SMALL = {
    "tactical.simulation.workers.MOST_JOBS": 1,
    "tactical.simulation.curve.tracing.BUDGET": CurveBudget(
        eventful_steps=1, first=1, final=1, most=1, search=2
    ),
    "tactical.simulation.balance.search.BUDGET": BattleBudget(
        trial=2, enough=2, search=6, confirmation=2
    ),
    "tactical.simulation.explain.search.BUDGET": ExplainBudget(
        heats=((2, 1),), finalists=2, fewest=1, most=1
    ),
    "tactical.simulation.batches.QUICK_STAGES": [2],
    "tactical.campaign.career.risk.STAGES": [1],
    "tactical.generation.fitting.FIRST_BATCHES": (1,),
    "tactical.generation.fitting.MOST_BATTLES": 1,
    "tactical.generation.fitting.ACCEPTABLE": 1,
    "tactical.handouts.export.BATTLES": 2,
    "tactical.ui.dialogs.odds.BATTLES": 2,
}
_MAP = {
    "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 12, "y": 8}},
    "line_of_sight": [[{"x": 4, "y": 0}, {"x": 4, "y": 5}]],
}


@contextmanager
def sandbox(seed, *, live_odds=False):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        pen, enter = Path(folder).resolve(), stack.enter_context
        _furnish(pen)
        enter(chdir(pen))
        enter(patch.dict(os.environ, TACTICAL_HOME=str(pen)))
        for fence in _fences(pen):
            enter(fence)
        for name, value in _SMALL.items():
            enter(patch(name, value))
        enter(patch("tactical.ui.editor.live_odds.STAGES", (2 * live_odds,)))
        enter(patch.dict(settings.SPEEDS, slow=0.002, normal=0.001, fast=0.0))
        enter(patch("random.SystemRandom", return_value=random.Random(seed)))
        yield pen


def _furnish(pen):
    (pen / settings.FILE).write_text('{"speed": "instant"}', encoding="utf-8")
    (pen / "map.dd2vtt").write_text(json.dumps(_MAP), encoding="utf-8")
    shutil.copy(bundled_folder("scenarios") / "duel.toml", pen)


def _fences(pen):
    """Stray keys can edit harmless text into a path, so the boxes themselves are guarded."""
    leads, check_writable = file_chooser._leads, files.check_writable

    def inside(path):
        return Path(os.path.realpath(path)).is_relative_to(pen)

    def harmless(_box, text):
        typed = text.replace("\0", "").strip().strip("\"'")
        return text if "~" not in typed and ".." not in typed and inside(typed[:200]) else ""

    def checked(path, force=False):
        assert inside(path), f"{path} is outside the pen"
        check_writable(path, force)

    return (
        patch.object(Input, "validate_value", harmless, create=True),
        patch.object(file_chooser, "_leads", lambda *typed: [*filter(inside, leads(*typed))]),
        patch.object(files, "check_writable", checked),
    )
