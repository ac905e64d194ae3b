"""Results to standard output, and everything else to standard error."""

from __future__ import annotations

import io
import json
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from tactical.util.text import plural, printable

if TYPE_CHECKING:
    from tactical.narration.log import LogLine

T = TypeVar("T")

BAD_INPUT = 2

#: A line and its Rich style.
Styled = tuple[str, str]

_STYLES = {"round": "bold", "quiet": "dim", "wound": "yellow", "down": "red", "result": "bold"}


def prepare() -> None:
    """Replace closed standard streams with empty ones, and write UTF-8 to files and pipes."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "utf-8"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="backslashreplace")


def show(lines: Iterable[Styled]) -> None:
    """Print lines unwrapped, with styles only on a terminal where NO_COLOR is not set."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        for text, _ in lines:
            print(text)
        return
    from rich.console import Console
    from rich.text import Text

    styled = Text("\n").join(Text(text, style) for text, style in lines)
    Console().print(styled, soft_wrap=True)


def show_lines(lines: Iterable[LogLine]) -> None:
    show((text, _STYLES.get(tone, "")) for text, tone in lines)


def written(path: Path) -> str:
    return printable(f"Written to {path}.")


def show_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def warn(message: str) -> None:
    for line in message.split("\n"):
        print(printable(line), file=sys.stderr)


def show_warnings(warnings: Sequence[str], secret: bool = False) -> None:
    """Secret warnings are only counted, since they name enemies and their objectives."""
    if warnings and secret:
        warn(f"{plural(len(warnings), 'warning')}: see tactical check.")
        return
    for warning in warnings:
        warn(f"warning: {warning}")


def block(ascii_only: bool) -> str:
    """What to draw bars with."""
    return "#" if ascii_only or not sys.stdout.encoding.lower().startswith("utf") else "█"


def to_the_end(
    work: Generator[T, None, None],
    count: Callable[[T], int],
    total: int,
    noun: str,
    ascii_only: bool,
) -> T:
    """Do long work under a progress bar, and return the last thing that it yields."""
    with closing(work), progress(noun, total, ascii_only) as reached:
        for update in work:
            reached(count(update))
    return update


@contextmanager
def progress(noun: str, total: int, ascii_only: bool) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal. Yields a function that sets the count."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich import progress as bars
    from rich.console import Console

    bar = [] if ascii_only else [bars.BarColumn()]
    parts: list[str | bars.ProgressColumn] = [
        *bar,
        bars.MofNCompleteColumn(),
        noun,
        bars.TimeRemainingColumn(),
    ]
    # The bar hides the cursor, so SIGTERM must unwind the stack to show it again.
    usual = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with bars.Progress(*parts, console=Console(stderr=True), transient=True) as shown:
            task = shown.add_task(noun, total=total)
            yield lambda done: shown.update(task, completed=done)
    finally:
        signal.signal(signal.SIGTERM, usual)
