"""What a random run has reached, and what it never did."""

import textwrap
from collections import Counter, defaultdict


class Reached:
    def __init__(self):
        self.counts = defaultdict(Counter)

    def add(self, heading, name, times=1):
        self.counts[heading][str(name)] += times

    def missed(self, heading, expected):
        return sorted({*map(str, expected)} - self.counts[heading].keys())

    def show(self, expected):
        """`expected` has, for some of the headings, all the names that could be reached."""
        for heading in dict.fromkeys([*expected, *self.counts]):
            counts = self.counts[heading]
            listed = ", ".join(f"{name} {count:,}" for name, count in counts.most_common())
            print(_wrapped(f"{heading} ({len(counts)}): {listed}", ""))
            if missed := self.missed(heading, expected.get(heading, ())):
                print(_wrapped(f"NEVER ({len(missed)}): {', '.join(missed)}", "  "))


def show_failures(seeds):
    """Gives the exit code."""
    print(f"Failed: {', '.join(map(str, seeds)) or 'none'}", flush=True)
    return int(bool(seeds))


def _wrapped(text, indent):
    return textwrap.fill(text, 100, initial_indent=indent, subsequent_indent="    ")
