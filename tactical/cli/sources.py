"""Opening the scenario, the campaign or the save that a command names."""

from __future__ import annotations

from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tactical.cli import arguments, output
from tactical.util.errors import BadInputError

if TYPE_CHECKING:
    from tactical.campaign.campaign_file import Campaign
    from tactical.engine.model.setup import Setup
    from tactical.scenario.draft import Draft


def scenario(name_or_path: str, for_player: bool = False) -> Setup:
    """Load a scenario, and show its warnings."""
    from tactical.scenario import loader

    try:
        loaded = loader.load(name_or_path)
    except BadInputError:
        from tactical.campaign.library import is_campaign

        if is_campaign(name_or_path):
            message = f"{name_or_path}: is a campaign, not a scenario; `tactical campaign` plays it"
            raise BadInputError(message) from None
        raise
    output.show_warnings(loaded.warnings, secret=for_player and loaded.setup.fog)
    return loaded.setup


def draft_and_side(given: Namespace) -> tuple[Draft, int]:
    """Open the scenario, show its warnings, and find `--side`."""
    from tactical.scenario import library
    from tactical.scenario.draft import Draft
    from tactical.util.problems import ProblemsError

    draft = Draft.open(library.find(given.scenario))
    setup, problems = draft.check()
    if setup is None:
        raise ProblemsError(problems)
    output.show_warnings([*map(str, problems)])
    return draft, arguments.side(setup, given.side)


def campaign(name_or_path: str, for_player: bool = False) -> Campaign:
    """Load a campaign, and show its warnings."""
    from tactical.campaign import campaign_file

    loaded = campaign_file.load(name_or_path)
    fog = any(chapter.setup.fog for chapter in loaded.battles.values())
    output.show_warnings(loaded.warnings, secret=for_player and fog)
    return loaded


def find_save(source: str) -> Path | None:
    """The save that `source` names, or None if it names a scenario.

    A file that begins with a brace is a save, since TOML cannot. A name that both have means the
    scenario.
    """
    from tactical.saves import library as saves
    from tactical.scenario import library as scenarios

    if source.endswith(saves.SUFFIX):
        return saves.find(source)
    try:
        path = scenarios.find(source)
    except BadInputError:
        with suppress(BadInputError):
            return saves.find(source)
        raise
    if not path.is_file():
        return None  # a pipe can be read only once
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return path if file.read(256).lstrip().startswith("{") else None
