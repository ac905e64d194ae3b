"""What the first release stored opens whole. If a file here fails, mend the code, never the file.

Beside each save is that release's `log --json` of it, and beside each scenario its `sheet --json`.
"""

import json
import shutil
from pathlib import Path

import pytest

from tactical.campaign.camp import Camp
from tactical.saves import reader
from tactical.saves.game import Game
from tactical.saves.timeline import Timeline
from tactical.scenario import loader
from tactical.ui.replay.moment import ReplayMoment
from tests.saves.sample_battles import play_on

HERE = Path(__file__).parent
SAVES = sorted((HERE / "saves").glob("*.jsonl"))
SCENARIOS = sorted((HERE / "scenarios").glob("*.toml"))


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=[path.stem for path in paths])


def printed_then(path):
    return json.loads(path.with_suffix(".json").read_text("utf-8"))


def stored_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def limited_to(now, then):
    """Today's JSON without the keys that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: limited_to(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [limited_to(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_the_files_are_all_here():
    assert (len(SAVES), len(SCENARIOS)) == (21, 15)
    assert any('"turn-reset"' in path.read_text("utf-8") for path in SAVES)


@each(SAVES)
def test_a_save_has_the_result_that_it_had(path, as_json):
    then = printed_then(path)
    assert limited_to(as_json("log", str(path)), then) == then


@each(SAVES)
def test_a_save_is_written_back_with_all_that_it_held(path):
    header, *lines = stored_lines(path)
    steps = []
    for line in lines:
        if line == {"undo": True}:
            steps.pop()
        else:
            steps.append(line)
    recording = reader.load_playable(path).recording
    assert [json.loads(recording.step_line(step)) for step in recording.steps] == steps
    if header["ruleset"] == "mutant-future":
        # These keys belong to regression, which that ruleset never had.
        assert not any(w.pop("regress") or w.pop("grab") for w in header["weapons"])
        assert not any(z.pop("regress") or z.pop("restore") for z in header["scenario"]["zones"])
    assert limited_to(json.loads(recording.header_line()), header) == header


@each(SAVES)
def test_a_save_cut_short_can_be_played_on(path, tmp_path):
    lines = path.read_bytes().splitlines(keepends=True)
    (tmp_path / path.name).write_bytes(b"".join(lines[: 1 + len(lines) // 2]))
    game = Game.resume(tmp_path / path.name)
    before = len(game.recording.steps)
    play_on(game, steps=10)
    assert len(game.recording.steps) > before or game.battle.outcome
    assert repr(reader.load_playable(game.path).battle) == repr(game.battle)


@each(SAVES)
def test_a_save_is_watched_to_the_end_that_it_had(path):
    timeline = Timeline(reader.load(path).recording)
    shown = ReplayMoment(timeline, timeline.last, None, log_steps=timeline.last)
    assert [(unit.name, unit.status.value) for unit in shown.battle.units] == [
        (unit["name"], unit["status"]) for unit in printed_then(path)["units"]
    ]


@each([path for path in SAVES if printed_then(path)["finished"]])
def test_a_finished_save_opens_a_camp_with_its_survivors(path):
    units = printed_then(path)["units"]
    party = [unit for unit in units if unit["side"] == units[0]["side"]]
    survivors = {unit["name"] for unit in party if unit["status"] not in ("dead", "captured")}
    assert {member.name for member in Camp.open(path).members} == survivors


@each(SCENARIOS)
def test_a_scenario_can_be_played(path):
    game = play_on(Game.start(loader.load(path).setup, 1), steps=10)
    assert len(game.recording.steps) == 1 + 10


@each(SCENARIOS)
def test_a_scenario_gives_the_sheets_that_it_gave(path, tactical, tmp_path):
    code, out, _ = tactical("sheet", shutil.copy(path, tmp_path), "--json")
    then = printed_then(path)
    assert (code, limited_to(json.loads(out), then)) == (0, then)
