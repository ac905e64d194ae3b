"""How long `tactical list` takes, and how long the app takes to paint its first screen.

Each figure is wall-clock time in a new process, on a terminal of 80 x 24.
"""

import argparse
import os
import pty
import statistics
import subprocess
import sys
import tempfile
import termios
import threading
import time
from contextlib import suppress

RUNS = 9
PATIENCE = 20  # seconds, after which it has not started

APP = ["-m", "tactical"]
PLAY = [*APP, "play", "hold", "--seed", "1"]
HOME = ("First fight", "Watch a replay")
BRIEFING = ("Raiders came", "Round 1", "enter")
FIELD = ("████", "Vega")  # the map and the roster, which the briefing covers

# Each is timed to its exit, or until all the words of its last screen have appeared. Enter is
# pressed on each screen before that.
CASES = (
    ("tactical list", [*APP, "list"], (), 0.25),
    ("tactical", APP, (HOME,), 0.7),
    ("  with its preview", APP, ((*HOME, "Marshals"),), 0.7),
    ("tactical play hold", PLAY, (BRIEFING,), 0.7),
    ("  and Enter, to its map", PLAY, (BRIEFING, FIELD), 0.7),
)


def seconds(arguments: list[str], screens: tuple[tuple[str, ...], ...]) -> float:
    awaited, shown = [*screens], b""
    keyboard, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with tempfile.TemporaryDirectory() as home, os.fdopen(keyboard, "r+b", buffering=0) as screen:
        began = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, *arguments],
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
            env=os.environ | {"TACTICAL_HOME": home},
        ) as process:
            os.close(terminal)
            timer = threading.Timer(PATIENCE, process.kill)
            timer.daemon = True
            timer.start()
            with suppress(OSError):  # which is how Linux says that the program has ended
                while chunk := screen.read(65536):
                    shown += chunk
                    if awaited and all(word.encode() in shown for word in awaited[0]):
                        taken, shown = time.perf_counter() - began, b""
                        del awaited[0]
                        if not awaited:
                            process.kill()
                            return taken
                        screen.write(b"\r")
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
