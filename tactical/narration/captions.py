"""The words and marks for a scenario's sides, objectives, zones and combatants.

The screens, the log and the handout share them.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_uppercase

from rich.cells import cell_len

from tactical.engine.mechanics import objectives
from tactical.engine.model.setup import PLAYERS, Control, Level, ObjectiveKind, Setup
from tactical.util.caches import process_cache

# Each kind of zone that has an effect: its mark on the map, and its name in the map's key.
YOUNGER = "-", "takes years"
OLDER = "+", "gives years back"
GOAL = "_", "catches go here"


def briefing_paragraphs(setup: Setup) -> list[str]:
    return _paragraphs(setup.briefing)


def epilogue_paragraphs(setup: Setup, winner: int | None) -> list[str]:
    """The scenario's words for how the battle ended. It has none for a draw."""
    if winner is None:
        return []
    return _paragraphs(setup.victory if winner == PLAYERS else setup.defeat)


def _paragraphs(prose: str) -> list[str]:
    """Without their line breaks."""
    return [" ".join(part.split()) for part in prose.split("\n\n") if part.strip()]


def objectives_text(setup: Setup, side: int, notes: Sequence[str] = ()) -> str:
    """What a side must do to win, with a note on how each objective stands."""
    listed = setup.sides[side].objectives
    parts = [objectives.describe(setup, objective) for objective in listed]
    for index, note in enumerate(notes):
        if note:
            parts[index] += f" ({note})"
    if all(objective.kind is ObjectiveKind.PROTECT for objective in listed):
        parts.insert(0, "be the last side standing")
    return " and ".join(parts)


def player_name(control: Control, level: Level) -> str:
    return "a person" if control is Control.HUMAN else f"the computer, as {level}"


def side_names(setup: Setup, sides: tuple[int, ...]) -> str:
    if len(sides) == len(setup.sides):
        return "every side"
    return " and ".join(setup.sides[side].name for side in sides) or "no side"


def zone_mark(setup: Setup, index: int) -> tuple[str, str]:
    """A zone's mark on the map, and its name in the key if the mark needs explaining."""
    zone = setup.zones[index]
    if zone.summary:
        return YOUNGER if zone.summary.harmful else OLDER
    if zone.exit:
        return "»", ""
    return GOAL if any(side.goal == index for side in setup.sides) else ("^", "")


def zone_note(setup: Setup, index: int) -> str:
    """A zone's name, and what it does to those in it."""
    zone, effects = setup.zones[index], []
    if zone.summary:
        effects.append(f"ending a round here {zone.summary.text}")
    takers = " or ".join(side.name for side in setup.sides if side.goal == index)
    if takers:
        effects.append(f"whoever is carried here by {takers} is captured")
    return f"{zone.name}: {'; '.join(effects)}" if effects else zone.name


@process_cache(8)
def tags(names: tuple[str, ...]) -> list[str]:
    """A different tag for each name, exactly two columns wide. A redacted name takes none."""
    given: list[str] = []
    for name in names:
        free = (tag for tag in _candidates(name) if cell_len(tag) == 2 and tag not in given)
        given.append(next(free) if name else "  ")
    return given


def _without_title(name: str) -> str:
    """From the last of the capitalised words that a name begins with.

    A title or a kind comes first and is often shared, so "Captain Ria" is Ria and "Hill Grazer 2"
    is Grazer 2, while "Olo the Big" and "Vega, Medic" stay as they are.
    """
    words, start = name.split(), 0
    for index, word in enumerate(words):
        if not word[0].isupper():
            break
        if not (word.isupper() or word.endswith(".")):  # not a numeral or an abbreviation
            start = index
        if word.endswith(","):
            break
    return " ".join(words[start:])


def _candidates(name: str) -> Iterator[str]:
    letters = [letter for letter in _without_title(name) if letter.isalnum()]
    number = name.rpartition(" ")[2]
    if letters:
        initial = letters[0].upper()
        if number.isdecimal():
            yield from (initial + number, number.zfill(2))
        yield from (initial + letter for letter in letters[1:])
        yield from letters
        yield f"{initial} "
    yield from map("".join, product(ascii_uppercase, repeat=2))
