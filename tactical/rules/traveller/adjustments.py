"""What the Traveller rulesets share in making a combatant stronger or weaker."""

from collections.abc import Callable

from tactical.rules.common.adjustments import changed, key_in
from tactical.util.reading import Table

HIGHEST_SKILL = 4  # that an adjustment gives


def with_skill(table: Table, skill: str, level: int, replaces: Callable[[str], bool]) -> Table:
    """With a skill at this level, in the place of the first listed one that it replaces."""
    listed = [*table.get(key_in(table, "skills"), {}).items()]
    place = next((i for i, (typed, _) in enumerate(listed) if replaces(typed)), len(listed))
    listed[place : place + 1] = [(skill, level)]
    return changed(table, skills=dict(listed))
