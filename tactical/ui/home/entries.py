"""What the home screen can list, and the details that it shows for each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from rich.text import Text

from tactical.campaign import library as campaigns
from tactical.engine.model.setup import Setup
from tactical.saves import library as saves
from tactical.saves import reader
from tactical.scenario import library as scenarios
from tactical.scenario import loader
from tactical.ui.widgets import cards
from tactical.ui.widgets.perspective import opening_scene
from tactical.ui.widgets.scene import Scene
from tactical.util.errors import BadInputError
from tactical.util.text import plural, printable

if TYPE_CHECKING:
    from tactical.campaign.progress import CampaignRun
    from tactical.saves.game import Game

_TITLES_NAMED = 3


class BattleEntry(NamedTuple):
    """A scenario or a saved battle."""

    title: str
    note: str
    source: scenarios.ScenarioEntry | saves.SaveSummary
    best: saves.SaveSummary | None = None  # the player's best battle of a scenario
    kind: Literal["battle"] = "battle"

    def start(self) -> Game:
        from tactical.saves.game import Game
        from tactical.ui.new_game import new_game

        if isinstance(self.source, saves.SaveSummary):
            return Game.resume(self.source.path)
        return new_game(self.setup())

    @property
    def is_scenario(self) -> bool:
        return isinstance(self.source, scenarios.ScenarioEntry)

    @property
    def is_playable(self) -> bool:
        """A finished battle, an example or a save from another folder can only be watched."""
        source = self.source
        return isinstance(source, scenarios.ScenarioEntry) or (
            self.is_own_save and not source.finished
        )

    @property
    def is_finished(self) -> bool:
        return isinstance(self.source, saves.SaveSummary) and self.source.finished

    @property
    def is_own_save(self) -> bool:
        return not self.is_scenario and saves.is_own(self.source.path)

    def setup(self) -> Setup:
        return loader.load(self.source.path).setup

    def describe(self) -> tuple[list[Text], Scene | None]:
        """The details and the map to show beside the list, or the errors in the file."""
        title = Text(self.title, "heading")
        try:
            if isinstance(self.source, saves.SaveSummary):
                lines, scene = _describe_save(self.source)
            else:
                lines, scene = _describe_scenario(self.source, self.best)
        except BadInputError as error:
            return [title, *_error_lines(error)], None
        return [title, *lines], scene


class CampaignEntry(NamedTuple):
    """A campaign to begin, or a party's progress through one."""

    title: str
    note: str
    path: Path
    begun: bool = False
    kind: Literal["campaign"] = "campaign"

    def run(self) -> CampaignRun:
        from tactical.campaign import campaign_file
        from tactical.campaign.progress import CampaignRun

        return (
            CampaignRun(self.path)
            if self.begun
            else CampaignRun.begin(campaign_file.load(self.path))
        )

    def describe(self) -> tuple[list[Text], Scene | None]:
        title = Text(self.title, "heading")
        try:
            lines, setup = (
                _describe_run(self.run()) if self.begun else _describe_campaign(self.path)
            )
        except BadInputError as error:
            return [title, *_error_lines(error)], None
        return [title, *lines], opening_scene(setup)


class CareerEntry(NamedTuple):
    title: str
    note: str
    folder: Path
    kind: Literal["career"] = "career"

    def describe(self) -> tuple[list[Text], Scene | None]:
        from tactical.campaign.career.run import Career
        from tactical.ui.career import panels

        title = Text(self.title, "heading")
        try:
            return [title, *panels.summary(Career(self.folder).company)], None
        except BadInputError as error:
            return [title, *_error_lines(error)], None


class ActionEntry(NamedTuple):
    """Choosing it runs an action of the home screen."""

    title: str
    note: str
    action: str
    about: str
    kind: Literal["action"] = "action"

    def describe(self) -> tuple[list[Text], Scene | None]:
        return [Text(self.title, "heading"), Text(), *map(Text, self.about.splitlines())], None


class ListEntry(NamedTuple):
    """Choosing it shows a further list, which is not read until it is wanted."""

    title: str
    sections: Callable[[], Sections]
    note: str = " ▸"
    kind: Literal["list"] = "list"

    def describe(self) -> tuple[list[Text], Scene | None]:
        lines = [Text(self.title, "heading")]
        for heading, entries in self.sections():
            if entries:
                titles = ", ".join(entry.title for entry in entries[:_TITLES_NAMED])
                others = len(entries) - _TITLES_NAMED
                titles += f" and {others} more" if others > 0 else ""
                lines += Text(), Text(heading, "faint"), Text(titles)
        return lines, None


Entry: TypeAlias = BattleEntry | CampaignEntry | CareerEntry | ActionEntry | ListEntry
Sections: TypeAlias = Sequence[tuple[str, Sequence[Entry]]]  # each has a heading, and may be empty


def entry_at(path: Path) -> BattleEntry | CampaignEntry:
    """The entry for a save, a scenario or a campaign. Raises BadInputError for another file."""
    note = f"\n  {printable(path.name)}"
    if path.suffix.lower() != ".toml":
        return BattleEntry(
            printable(reader.load(path).recording.setup.title), note, saves.summary(path)
        )
    entry = scenarios.entry(path, scenarios.peek(path), bundled=False)
    if campaigns.is_campaign(str(path)):
        return CampaignEntry(entry.title, note, path)
    return BattleEntry(entry.title, note, entry)


def _error_lines(error: BadInputError) -> list[Text]:
    return [Text(printable(line), "bad") for line in str(error).splitlines()]


def _warnings(warnings: Sequence[str], fog: bool) -> list[Text]:
    """Under fog, warnings are only counted, since they name enemies and their objectives."""
    if warnings and fog:
        return [Text(f"{plural(len(warnings), 'warning')}: see tactical check.", "warning")]
    return [Text(warning, "warning") for warning in warnings]


def _describe_campaign(path: Path) -> tuple[list[Text], Setup]:
    from tactical.campaign import campaign_file

    loaded = campaign_file.load(path)
    setup = loaded.first.setup
    facts = f"{setup.rules.title}, a campaign of {plural(len(loaded.battles), 'scenario')}"
    warnings = _warnings(loaded.warnings, any(c.setup.fog for c in loaded.battles.values()))
    opening = Text.assemble(("It begins with: ", "faint"), setup.title)
    return [Text(facts, "faint"), Text(loaded.story), Text(), opening, *warnings], setup


def _describe_run(run: CampaignRun) -> tuple[list[Text], Setup]:
    chapter = run.campaign.battles[run.battles[-1].name]
    return [Text(), *map(Text, run.record())], chapter.setup


def _challenge(
    difficulty: scenarios.Difficulty | None, best: saves.SaveSummary | None
) -> list[Text]:
    lines = []
    if difficulty:
        odds = f": a veteran wins about {difficulty.win_percent}%."
        lines.append(Text.assemble((difficulty.capitalize(), "bold"), odds))
    if best:
        result = "a draw" if best.winner is None else "defeat"
        if best.is_victory:
            result = "victory"
        ink = "good" if best.is_victory else ""
        lines.append(Text(f"Your best: {result} in round {best.round}.", ink))
    return lines


def _describe_scenario(
    entry: scenarios.ScenarioEntry, best: saves.SaveSummary | None
) -> tuple[list[Text], Scene]:
    scenario = loader.load(entry.path)
    setup, grid = scenario.setup, scenario.setup.board.grid
    facts = f"{setup.rules.title}, {grid.width} x {grid.height} cells, {setup.light}"
    warnings = _warnings(scenario.warnings, setup.fog)
    lines = [Text(facts, "faint"), *_challenge(entry.difficulty, best), *cards.briefing(setup)]
    return [*lines, *warnings], opening_scene(setup)


def _describe_save(save: saves.SaveSummary) -> tuple[list[Text], Scene]:
    from tactical.narration.result import result_text
    from tactical.ui.battle.playback import Playback

    loaded = reader.load(save.path)
    recording = loaded.recording
    playback = Playback.of(recording)
    result = printable(result_text(recording))
    lines = [
        Text(f"{recording.setup.rules.title}, {printable(save.path.name)}", "faint"),
        Text(result, "bold"),
    ]
    if loaded.damage:
        lines.append(Text(printable(loaded.damage.removeprefix(f"{save.path}: ")), "bad"))
    latest = [line for line in playback.log()[-3:] if line.plain != result]
    return [*lines, Text(), *latest], playback.scene()
