"""What the rules reference is made of. Each ruleset's `reference.py` lists its own `TOPICS`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple, Protocol, TypeVar

import attrs

from tactical.engine.model.setup import Light
from tactical.rules.common.tables import Source
from tactical.util.names import Catalogue

H, B, R = Source.HOUSE_RULE, Source.BASE_GAME, Source.RULING

RULE = ("rule", "effect")


class TopicRow(NamedTuple):
    source: Source
    cells: tuple[str, ...]
    aliases: tuple[str, ...] = ()  # other words that find it


class Topic(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: tuple[TopicRow, ...]
    note: str = ""
    chapter: str = ""  # its ruleset's title, unless it is shared


class Listed(Protocol):
    @property
    def aliases(self) -> tuple[str, ...]: ...

    @property
    def source(self) -> Source: ...


ListedT = TypeVar("ListedT", bound=Listed)


def row(source: Source, *cells: object) -> TopicRow:
    return TopicRow(source, tuple(map(str, cells)))


def rules(title: str, *listed: tuple[Source, str, str], note: str = "", chapter: str = "") -> Topic:
    """Rules in words: each has its source, its name and what it does."""
    return Topic(title, RULE, tuple(row(*rule) for rule in listed), note, chapter)


def entries(
    catalogue: Catalogue[ListedT], cells: Callable[[str, ListedT], Iterable[object] | None]
) -> tuple[TopicRow, ...]:
    """A row for each entry that `cells` describes."""
    return tuple(
        TopicRow(entry.source, (name, *map(str, described)), entry.aliases)
        for name in catalogue
        for entry in [catalogue[name]]
        if (described := cells(name, entry)) is not None
    )


def switches(chosen: attrs.AttrsInstance) -> Topic:
    """Every switch as it is set. Each must be declared with `switch()`."""

    def rows() -> Iterator[TopicRow]:
        for field in attrs.fields(type(chosen)):
            value = getattr(chosen, field.name)
            source = R if value == field.default else Source.SCENARIO
            effect = f"If {str(not field.default).lower()}, {field.metadata['effect']}."
            yield row(source, field.name, str(value).lower(), effect)

    note = "Set them under [house_rules]."
    return Topic("Switches", ("switch", "set to", "effect"), tuple(rows()), note)


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def in_poor_light(penalties: Mapping[Light, int]) -> str:
    return ", ".join(f"{penalty} if {light}" for light, penalty in penalties.items() if penalty)


def spans(numbers: range, values: Callable[[int], tuple[object, ...]]) -> Iterator[list[object]]:
    """A chart's rows: each run of numbers with the same values, as "4-5" and the values."""
    first = numbers[0]
    for number in numbers:
        if number == numbers[-1] or values(number + 1) != values(number):
            yield [number if number == first else f"{first}-{number}", *values(number)]
            first = number + 1
