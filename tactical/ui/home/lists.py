"""The home screen's lists. The first has the three jobs: to play, to weigh a fight and to watch.

It fits a terminal of 80 x 24, so it has only the latest of each kind of thing. The rest are in the
further lists that it leads to.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from tactical.campaign import library as campaigns
from tactical.campaign.career import library as careers
from tactical.rules import TITLES
from tactical.saves import library as saves
from tactical.scenario import library as scenarios
from tactical.ui.home.entries import (
    ActionEntry,
    BattleEntry,
    CampaignEntry,
    CareerEntry,
    ListEntry,
    Sections,
    entry_at,
)
from tactical.ui.keymap import ACTIONS
from tactical.util.errors import BadInputError
from tactical.util.text import printable


def _with_key(title: str, action: str, about: str) -> ActionEntry:
    return ActionEntry(title, f" · {ACTIONS[action].key}", action, about)


_NEW_BATTLE = ActionEntry(
    "New battle",
    "",
    "new_battle",
    "A place, an enemy, a job and a complication that nobody has played, in any ruleset. It is "
    "fought many times before you see it, so that it is as hard as you ask.",
)
_NEW_CAREER = ActionEntry(
    "New career",
    "",
    "new_career",
    "A crew of your own, a debt to pay, and three new jobs to choose from each time. People gain "
    "skills and scars, rivals come back, and the dead stay dead. In any ruleset.",
)
_VERSUS = _with_key(
    "Quick odds: type two forces",
    "versus",
    'Type "4 Soldiers" against "6 Thugs with Shotgun", or name a file of your own characters, '
    "and see who wins and who dies. Then play the fight, or take it to the editor.",
)
_NEW_SCENARIO = _with_key(
    "Draw an encounter",
    "new_scenario",
    "Draw or import a map, and paste in your party and its enemies. The odds beside the map "
    "follow every change. Then balance the fight, print it or play it.\n\n"
    f"To referee a scenario at the table, choose it here and press {ACTIONS['options'].key}.",
)
_AIDS = _with_key(
    "Table aids",
    "aids",
    "Find a task's odds and roll it, work out an artifact, and roll or convert a character.",
)
_OPEN_FILE = _with_key(
    "Open a file",
    "open_file",
    "Watch a battle that someone has sent you, or open a scenario or a campaign from any folder.",
)


def first(opened: Sequence[Path] = ()) -> Sections:
    """`opened` has the files from other folders, which come before all else."""
    summaries, listed = saves.saved_battles(), scenarios.listing()
    best = saves.best_results(summaries)
    begun, campaign_saves = _campaigns_under_way()
    unfinished = [
        BattleEntry(printable(save.title), f" · round {save.round}", save)
        for save in summaries
        if not (save.finished or save.broken or save.path in campaign_saves)
    ]
    finished = [
        BattleEntry(printable(save.title), " · last battle", save)
        for save in summaries
        if save.finished
    ]
    first_fight = _scenario_entry(next(entry for entry in listed if entry.bundled), best)
    if not summaries:
        first_fight = first_fight._replace(note=" · start here")
    own = sorted((entry for entry in listed if not entry.bundled), key=_modified)
    latest = [_scenario_entry(entry, best) for entry in own[-1:]]
    return [
        ("Opened", [*_readable(opened)]),
        ("Continue", [*_careers(is_over=False)[:1], *begun[:1], *unfinished[:1]]),
        ("Play", [first_fight, _NEW_BATTLE, _NEW_CAREER, _SCENARIOS, _CAMPAIGNS]),
        ("Will it kill the party?", [_VERSUS, _NEW_SCENARIO, *latest, _AIDS]),
        ("Watch a replay", [*finished[:1], _REPLAYS, _OPEN_FILE]),
    ]


def _scenarios() -> Sections:
    best = saves.best_results(saves.saved_battles())
    sections: dict[str, list[BattleEntry]] = {"Your scenarios": []}
    for entry in scenarios.listing():
        heading = _ruleset_title(entry) if entry.bundled else "Your scenarios"
        sections.setdefault(heading, []).append(_scenario_entry(entry, best))
    return [*sections.items()]


def _campaigns() -> Sections:
    new = [CampaignEntry(e.title, f" · {_ruleset_title(e)}", e.path) for e in campaigns.listing()]
    return [
        ("Under way", [*_careers(is_over=False), *_campaigns_under_way()[0]]),
        ("New campaign", new),
        ("Finished careers", _careers(is_over=True)),
    ]


def _replays() -> Sections:
    own = [BattleEntry(printable(s.title), _save_note(s), s) for s in saves.saved_battles()]
    examples = [BattleEntry(save.title, f"\n  {save.path.stem}", save) for save in saves.examples()]
    return [("Saved battles", own), ("Example replays", examples)]


_SCENARIOS = ListEntry("All scenarios", _scenarios)
_CAMPAIGNS = ListEntry("Campaigns and careers", _campaigns)
_REPLAYS = ListEntry("Saves and examples", _replays)


def _modified(entry: scenarios.ScenarioEntry) -> float:
    try:
        return entry.path.stat().st_mtime
    except OSError:
        return 0


def _scenario_entry(
    entry: scenarios.ScenarioEntry, best: dict[str, saves.SaveSummary]
) -> BattleEntry:
    result = best.get(entry.title)
    notes = [] if entry.bundled else [_ruleset_title(entry)]
    if result and result.is_victory:
        notes.append("won")
    if entry.difficulty:
        notes.append(entry.difficulty)
    return BattleEntry(entry.title, f" · {', '.join(notes)}" if notes else "", entry, result)


def _readable(paths: Sequence[Path]) -> Iterator[BattleEntry | CampaignEntry]:
    for path in paths:
        with suppress(BadInputError):
            yield entry_at(path)


def _ruleset_title(entry: scenarios.ScenarioEntry) -> str:
    try:
        return TITLES[entry.ruleset]
    except ValueError:
        return entry.ruleset


def _careers(*, is_over: bool) -> list[CareerEntry]:
    return [
        CareerEntry(career.name, f" · {career.stage}", career.folder)
        for career in careers.listing()
        if career.is_over == is_over
    ]


def _campaigns_under_way() -> tuple[list[CampaignEntry], list[Path]]:
    """The campaigns under way, and the saves of their present battles."""
    items, paths = [], []
    for path in campaigns.progress_files():
        unread = CampaignEntry(printable(path.stem), " · Unreadable", path, begun=True)
        try:
            run = unread.run()
        except BadInputError:
            items.append(unread)
            continue
        if not run.ended:
            stage = f"battle {len(run.battles)}"
            if run.battles[-1].camp:
                stage = f"camp after {stage}"
            items.append(CampaignEntry(run.title, f" · {stage}", path, begun=True))
            paths.append(run.save)
    return items, paths


def _save_note(save: saves.SaveSummary) -> str:
    """A save's name if the user gave it one, its date and round, and its result."""
    name = "" if re.search(r"-\d{8}-\d{4}(-\d+)?$", save.path.stem) else save.path.stem
    when, result = f"{save.modified:%d %b %H:%M}", _save_result(save)
    lines = (when, result) if save.broken else (name, f"{when}, round {save.round}", result)
    return "".join(f"\n  {printable(line)}" for line in lines if line)


def _save_result(save: saves.SaveSummary) -> str:
    if save.broken:
        return "Unreadable"
    if not save.finished:
        return "Unfinished"
    return "A draw" if save.winner is None else f"Victory for {save.winner}"
