"""The CPU time from a key to its repaint on a 200 x 200 map, and the app's time to first paint."""

import argparse
import asyncio
import random
import statistics
import subprocess
import sys
import time

from textual import events

from tactical.saves.game import Game
from tactical.scenario import loader
from tactical.ui.app import TacticalApp

SIDE = 200
WALK = ["right"] * 45 + ["down"] * 30 + ["left"] * 45 + ["up"] * 30
KEYS = {
    "cursor in reach": ["right"] * 4 + ["down"] * 4 + ["left"] * 8 + ["up"] * 8 + ["right"] * 4,
    "cursor, scrolling": ["down"] * 4 + WALK,
    "aiming": ["f"] + ["down", "down", "tab"] * 10,
}
FIRST_PAINT = """
import os
from tactical.ui.app import TacticalApp

TacticalApp.on_ready = lambda app: os._exit(0)
TacticalApp().run(headless=True)
"""


def scenario() -> str:
    draw = random.Random(1).random
    terrain = "#" * 3 + "=" * 4 + ":" * 2 + "." * 91
    rows = [[terrain[int(draw() * 100)] for _ in range(SIDE)] for _ in range(SIDE)]
    sides = ""
    for name, column in (("Crew", 90), ("Raiders", 105)):
        rows[100][column] = "."
        sides += (
            f'[[sides]]\nname = "{name}"\ncontrol = "human"\n[[sides.units]]\nname = "{name}"\n'
            f'count = 6\nat = [{column}, 100]\nupp = "797777"\nweapons = ["Carbine", "Dagger"]\n'
        )
    grid = "\n".join(map("".join, rows))
    return f"title = \"Large\"\n[map]\ngrid = '''\n{grid}\n'''\n{sides}"


async def repaint(size: tuple[int, int]) -> None:
    app = TacticalApp(Game.start(loader.parse(scenario()).setup, 1))
    async with app.run_test(size=size) as pilot:
        await pilot.press("enter")
        await pilot.pause(0.5)  # the Raiders act first, and their hand-over ignores a hasty key
        await pilot.press("enter")
        await app.workers.wait_for_complete()
        await pilot.pause()
        # A headless app skips turning its updates into escape codes, which a terminal needs.
        app._display = lambda screen, update: update and update.render_segments(app.console)
        for name, keys in KEYS.items():
            costs = []
            for key in keys:
                start = time.process_time()
                app.post_message(events.Key(key, None))
                await asyncio.sleep(0.05)
                costs.append(1000 * (time.process_time() - start))
            costs.sort()
            print(
                f"{size[0]}x{size[1]}, {name}: median {statistics.median(costs):.1f} ms, "
                f"95th percentile {costs[len(costs) * 95 // 100]:.1f} ms"
            )


def first_paint() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", FIRST_PAINT], check=True)
    return time.perf_counter() - start


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for terminal in ((80, 24), (160, 48)):
        asyncio.run(repaint(terminal))
    print(f"first paint: median {statistics.median(first_paint() for _ in range(5)):.2f} s")


if __name__ == "__main__":
    main()
