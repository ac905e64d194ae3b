"""The Jinja environment in which every page and picture is made."""

from collections.abc import Callable

from jinja2 import Environment, PackageLoader, StrictUndefined


def environment(*, autoescape: bool, finalize: Callable[[object], object] | None) -> Environment:
    """`finalize` is given each value before it is written."""
    return Environment(
        loader=PackageLoader("tactical.handouts"),
        autoescape=autoescape,
        finalize=finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
