"""Spoil files of every kind at random, and check that none gives a traceback or a hang."""

import argparse
import faulthandler
import os
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from benchmarks.support import file_fuzzer, import_fuzzer
from benchmarks.support.reached import show_failures

KINDS = file_fuzzer.KINDS | import_fuzzer.KINDS
USUAL = 200  # files of a kind
FEWER = {"save": 160, "camp_roster": 80, "chain": 40, "career": 96}  # these take longest

SLOW = 10  # seconds of CPU for all the commands on one file
PATIENCE = 120  # seconds, after which the run ends with its stack


def trial(kind: str, seed: int) -> str:
    faulthandler.dump_traceback_later(PATIENCE, exit=True, file=sys.__stderr__)
    started = time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TACTICAL_HOME"] = folder
        try:
            accepted = KINDS[kind](seed, Path(folder))
        except Exception:  # noqa: BLE001 - whatever it is, it is counted and shown
            print(f"{kind} {seed}:\n{traceback.format_exc(-5)}", flush=True)
            return "failed"
    if (spent := time.process_time() - started) > SLOW:
        print(f"{kind} {seed}: took {spent:.0f} s", flush=True)
        return "failed"
    return "accepted" if accepted else "refused"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", help=f"any of {', '.join(KINDS)} (default: all)")
    parser.add_argument("--files", type=int, help=f"of each kind (default: up to {USUAL})")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first")
    given, failed, total = parser.parse_args(), [], 0
    for kind in given.kinds or KINDS:
        started, files = time.process_time(), given.files or FEWER.get(kind, USUAL)
        ends = {seed: trial(kind, seed) for seed in range(given.first, given.first + files)}
        counts = Counter(ends.values())
        told = ", ".join(f"{counts[end]} {end}" for end in ("accepted", "refused", "failed"))
        print(f"{kind}: {told}, in {time.process_time() - started:.0f} s of CPU", flush=True)
        failed += [f"{kind} {seed}" for seed, end in ends.items() if end == "failed"]
        total += files
    print(f"{total:,} cases")
    return show_failures(failed)


if __name__ == "__main__":
    sys.exit(main())
