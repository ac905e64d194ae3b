"""How long `tactical list` takes, and how long the app takes to paint its first screen.

Each figure is wall-clock time in a new process.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time

RUNS = 9
PATIENCE = 20  # seconds, after which it has not started

# The app draws into a pipe here, so that the benchmark needs no terminal.
AS_IF_ON_A_TERMINAL = (
    "import sys; from tactical.cli import main;"
    " sys.stdin.isatty = sys.stdout.isatty = sys.stderr.isatty = lambda: True; main()"
)

APP = ["-c", AS_IF_ON_A_TERMINAL]
PLAY = [*APP, "play", "hold", "--seed", "1"]
HOME = ("First fight", "Watch a replay")
BRIEFING = ("Raiders came", "Round 1", "enter")
FIELD = ("████", "Vega")  # the map and the roster, which the briefing covers

# Each is timed to its exit, or until all the words of its last screen have appeared. Enter is
# pressed on each screen before that.
CASES = (
    ("tactical list", ["-m", "tactical", "list"], (), 0.25),
    ("tactical", APP, (HOME,), 0.7),
    ("  with its preview", APP, ((*HOME, "Marshals"),), 0.7),
    ("tactical play hold", PLAY, (BRIEFING,), 0.7),
    ("  and Enter, to its map", PLAY, (BRIEFING, FIELD), 0.7),
)


def seconds(arguments: list[str], screens: tuple[tuple[str, ...], ...]) -> float:
    awaited = [*screens]
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
            env=os.environ | {"TACTICAL_HOME": home, "COLUMNS": "80", "LINES": "24"},
        ) as process:
            assert process.stdin and process.stdout
            shown, timer = b"", threading.Timer(PATIENCE, process.kill)
            timer.daemon = True
            timer.start()
            while chunk := process.stdout.read(65536):
                shown += chunk
                if awaited and all(word.encode() in shown for word in awaited[0]):
                    taken, shown = time.perf_counter() - began, b""
                    del awaited[0]
                    if not awaited:
                        process.kill()
                        return taken
                    process.stdin.write(b"\r")
        if awaited or process.returncode:
            sys.exit(f"It did not start:\n{shown.decode(errors='replace')}")
        return time.perf_counter() - began


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    if os.environ.get("PYTHONDONTWRITEBYTECODE"):
        print("PYTHONDONTWRITEBYTECODE is set, so these times may include compiling the package.")
    missed = False
    for name, arguments, screens, target in CASES:
        seconds(arguments, screens)  # warms the disk cache and compiles the bytecode
        times = [seconds(arguments, screens) for _ in range(RUNS)]
        median = statistics.median(times)
        missed |= median >= target
        print(f"{name:<24} median {median:.3f} s, best {min(times):.3f} s (target {target} s)")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
