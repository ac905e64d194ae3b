"""Throw seeded random keys, text, clicks and resizes at every screen, and count the crashes."""

import argparse
import faulthandler
import importlib
import pkgutil
import sys
import time
from collections.abc import Iterator

import tactical.ui
from benchmarks.support.reached import Reached, show_failures
from benchmarks.support.ui_fuzzer import UiFuzzer
from benchmarks.support.ui_routes import ROUTES
from tactical.ui.guarded_screen import GuardedScreen
from tactical.ui.keymap import ACTIONS

INPUTS = 20_000
PATIENCE = 600  # seconds for one sitting, after which the run ends with its stack


def screens() -> Iterator[str]:
    """Those that no other is derived from."""
    for module in pkgutil.walk_packages(tactical.ui.__path__, "tactical.ui."):
        importlib.import_module(module.name)
    kinds = [GuardedScreen]
    for kind in kinds:
        kinds += kind.__subclasses__()
        if not kind.__subclasses__():
            yield kind.__name__.strip("_")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sittings", type=int, default=len(ROUTES), help="default: one a route")
    parser.add_argument(
        "--inputs", type=int, default=-(-INPUTS // len(ROUTES)), help="in each sitting"
    )
    parser.add_argument("--first", type=int, default=0, help="the seed of the first sitting")
    given = parser.parse_args()
    reached, crashed = Reached(), []
    for seed in range(given.first, given.first + given.sittings):
        faulthandler.dump_traceback_later(PATIENCE, file=sys.__stderr__, exit=True)
        fuzzer = UiFuzzer(seed)
        if failure := fuzzer.sit(given.inputs):
            crashed.append(seed)
        print(failure or f"Seed {seed} ({fuzzer.route.keys}): {dict(fuzzer.counts)}", flush=True)
        for screen, count in fuzzer.counts.items():
            reached.add("Screens", screen.partition(" ")[0], count)
        reached.counts["Actions"] += fuzzer.actions
    reached.show({"Screens": screens(), "Actions": ACTIONS})
    inputs, spent = reached.counts["Screens"].total(), time.process_time()
    print(f"{inputs:,} inputs, {len(crashed)} crashes, {spent:.0f} s of CPU besides the workers'")
    return show_failures(crashed)


if __name__ == "__main__":
    sys.exit(main())
