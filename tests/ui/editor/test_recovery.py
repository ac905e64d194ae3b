"""Unsaved work can be recovered after the editor closes or crashes."""

import asyncio
import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tactical.scenario.autosave import unsaved_drafts
from tactical.scenario.draft import Draft
from tactical.ui.editor.screen import EditorScreen
from tactical.ui.widgets import background
from tests.ui.driver import async_test, scenario, unit
from tests.ui.editor.driver import EditorDriver

DUEL = "# For Friday\n" + scenario(unit("Vega", (1, 1)), unit("Raider", (10, 3)))
PAINTED = DUEL.replace("#..........#", "#.....=....#", 1)
PAINT = "3", "enter"
OFFER = "closed with unsaved work"

PAINT_AND_DIE = """
import os, sys
from pathlib import Path
from tactical.scenario.draft import Draft
from tactical.ui.app import TacticalApp
from tactical.ui.editor import live_odds
from tactical.ui.editor.screen import open_editor

async def paint(pilot):
    await pilot.pause()
    await pilot.press("3", "enter")
    os.kill(os.getpid(), int(sys.argv[2]))

live_odds.STAGES = (0,)
draft = Draft.open(Path(sys.argv[1]))
TacticalApp(opening=lambda app: open_editor(app, draft)).run(headless=True, auto_pilot=paint)
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_bytes(DUEL.encode())
    return path


@pytest.fixture
def recovery_files(user_folder):
    return lambda: sorted(user_folder.glob("drafts/*"))


async def leave_painted(file):
    """The app ends with no question asked, as when it crashes."""
    async with EditorDriver(Draft.open(file)) as driver:
        await driver.press(*PAINT)


async def leave_titled(title):
    async with EditorDriver() as driver:
        if OFFER in driver.text:
            await driver.press("escape")
        await driver.press("enter", "e")
        await driver.fill("title", title)


@pytest.mark.skipif(os.name == "nt", reason="Windows has neither signal")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGKILL"])
@async_test
async def test_work_is_recovered_after_a_signal(file, recovery_files, name):
    command = [sys.executable, "-c", PAINT_AND_DIE, str(file), str(int(getattr(signal, name)))]
    subprocess.run(command, cwd=Path(__file__).parents[2], timeout=50, capture_output=True)
    assert file.read_text() == DUEL
    async with EditorDriver(Draft.open(file)) as driver:
        assert OFFER in driver.text
        await driver.press("enter")
        assert driver.draft.text == PAINTED and "unsaved" in driver.text
        await driver.press("u")
        assert driver.draft.text == DUEL
        await driver.press("y", "w")
        assert file.read_text() == PAINTED and not recovery_files()


@async_test
async def test_each_unnamed_scenario_is_offered_until_it_is_saved_or_deleted(
    user_folder, recovery_files
):
    for title in "Ambush", "Bridge [b]", "Cellar":
        await leave_titled(title)
    async with EditorDriver() as driver:
        await driver.click('work on "Cellar"')
        assert "Cellar" not in driver.text and 'Recover "Bridge [b]"' in driver.text
        await driver.click('Recover "Ambush"')
        await driver.press("w", "enter")
    assert Draft.open(user_folder / "scenarios" / "ambush.toml").table["title"] == "Ambush"
    async with EditorDriver() as driver:
        assert driver.text.count("Recover") == 1 and "Bridge" in driver.text


@pytest.mark.parametrize("keys", [["escape"], ["down", "enter"]])
@async_test
async def test_declining_loses_nothing_even_if_other_changes_are_saved(file, keys):
    await leave_painted(file)
    async with EditorDriver(Draft.open(file)) as driver:
        await driver.press(*keys)
        assert driver.draft.text == DUEL
        await driver.press("9", "enter", "w")
    async with EditorDriver(Draft.open(file)) as driver:
        await driver.press("enter")
        assert driver.draft.text == PAINTED


@async_test
async def test_a_file_changed_since_is_mentioned_and_not_overwritten_unasked(file):
    await leave_painted(file)
    file.write_text(theirs := DUEL.replace("Friday", "Sunday"))
    async with EditorDriver(Draft.open(file)) as driver:
        assert "duel.toml has since been" in driver.text
        await driver.press("enter", "w")
        assert "changed on disk" in driver.text and driver.draft.text == PAINTED
    assert file.read_text() == theirs


@async_test
async def test_work_on_a_file_that_is_gone_is_offered_with_new_scenarios(file):
    await leave_painted(file)
    async with EditorDriver() as driver:
        assert OFFER not in driver.text
    file.unlink()
    async with EditorDriver() as driver:
        await driver.press("enter", "w")
    assert file.read_text() == PAINTED


@async_test
async def test_work_is_offered_for_its_own_file_however_that_is_named(file, monkeypatch):
    monkeypatch.chdir(file.parent)
    await leave_painted(Path(file.name))
    (other := file.parent / "other").mkdir()
    (other / file.name).write_text(DUEL)
    monkeypatch.chdir(other)
    async with EditorDriver(Draft.open(Path(file.name))) as driver:
        assert OFFER not in driver.text
    async with EditorDriver(Draft.open(Path("..", file.name))) as driver:
        assert OFFER in driver.text


@async_test
async def test_an_unnamed_scenario_finds_its_files_from_another_folder(tmp_path, monkeypatch):
    (tmp_path / "rules.toml").write_text('[weapons.Zapper]\ndamage = "5D"')
    monkeypatch.chdir(tmp_path)
    async with EditorDriver(f'include = ["rules.toml"]\n{DUEL}') as driver:
        await driver.press(*PAINT)
    monkeypatch.chdir(tmp_path.parent)
    async with EditorDriver() as driver:
        await driver.press("enter")
        assert driver.draft.check().errors == () and "Zapper" in driver.editor.model.choices(
            "weapons"
        )


@async_test
async def test_two_editors_keep_their_work_apart(file):
    async with EditorDriver(Draft.open(file)) as first:
        await first.press(*PAINT)
        async with EditorDriver(Draft.open(file)) as second:
            assert OFFER not in second.text
            await second.press("9", "enter", "q", "down", "enter")
    async with EditorDriver(Draft.open(file)) as driver:
        assert driver.text.count("Recover") == 1
        await driver.press("enter")
        assert driver.draft.text == PAINTED


@pytest.mark.parametrize("choice", ["Recover", "Delete"])
@async_test
async def test_work_just_recovered_by_another_editor_is_not_touched(file, recovery_files, choice):
    await leave_painted(file)
    async with EditorDriver(Draft.open(file)) as slow, EditorDriver(Draft.open(file)) as quick:
        await quick.press("enter")
        before = recovery_files()
        with slow.app._context():
            await slow.click(choice)
        assert (quick.draft.text, slow.draft.text) == (PAINTED, DUEL) and recovery_files() == before


@pytest.mark.parametrize("keys", [["w"], ["u"], ["q", "down", "enter"], ["q", "enter"]])
@async_test
async def test_the_recovery_copy_is_deleted_on_save_undo_or_discard(file, recovery_files, keys):
    async with EditorDriver(Draft.open(file)) as driver:
        await driver.press(*PAINT)
        assert recovery_files()
        await driver.press(*keys)
    assert not recovery_files()


@async_test
async def test_work_that_is_in_the_file_already_is_not_offered(file, recovery_files):
    await leave_painted(file)
    file.write_bytes(PAINTED.encode())
    async with EditorDriver(Draft.open(file)) as driver:
        assert isinstance(driver.app.screen, EditorScreen) and not recovery_files()


@async_test
async def test_a_briefing_is_kept_while_it_is_typed(file):
    async with EditorDriver(Draft.open(file)) as driver:
        await driver.press("e")
        await driver.pick("briefing")
        await driver.press(*"Run")
    async with EditorDriver(Draft.open(file)) as driver:
        await driver.press("enter")
        assert driver.draft.table["briefing"] == "Run"


@async_test
async def test_a_full_disk_is_marked_and_leaves_the_last_copy_whole(
    file, recovery_files, monkeypatch
):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    async with EditorDriver(Draft.open(file)) as driver:
        await driver.press(*PAINT)
        before = {path: path.read_bytes() for path in recovery_files() if path.suffix == ".json"}
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await driver.press("right", "enter", "right", "enter")
            (notice,) = driver.app._notifications
            assert os.strerror(errno.ENOSPC) in notice.message and "autosave failed" in driver.text
            assert before and all(path.read_bytes() == raw for path, raw in before.items())
        await driver.press("right", "enter")
        assert "autosave failed" not in driver.text
    async with EditorDriver(Draft.open(file)) as driver:
        await driver.press("enter")
        assert "#.....====.#" in driver.draft.text


@async_test
async def test_the_copy_catches_up_with_no_key_once_there_is_room(file, user_folder, monkeypatch):
    monkeypatch.setattr(background, "RETRY_SECONDS", 0.05)
    (user_folder / "drafts").touch()
    async with EditorDriver(Draft.open(file)) as driver:
        await driver.press(*PAINT)
        assert "autosave failed" in driver.text
        (user_folder / "drafts").unlink()
        async with asyncio.timeout(60):
            while "autosave failed" in driver.text:
                await asyncio.sleep(0.05)
    assert [unsaved.draft.text for unsaved in unsaved_drafts(file)[0]] == [PAINTED]


@async_test
async def test_a_generated_battle_is_kept_before_its_first_change():
    draft = Draft(DUEL)
    draft.saved_text = ""
    async with EditorDriver(draft):
        pass
    assert [unsaved.draft.text for unsaved in unsaved_drafts(None)[0]] == [DUEL]


@async_test
async def test_a_folder_that_cannot_be_made_does_not_stop_the_editor(file, user_folder):
    (user_folder / "drafts").touch()
    async with EditorDriver(Draft.open(file)) as driver:
        await driver.press(*PAINT)
        assert "autosave failed" in driver.text
        await driver.press("w")
    assert file.read_text() == PAINTED


@pytest.mark.parametrize("content", ["", "[]", '{"format": 2}', '{"format": 1, "path": 3}'])
@async_test
async def test_a_damaged_copy_is_reported_and_not_deleted(file, user_folder, content):
    (damaged := user_folder / "drafts" / "a.json").parent.mkdir()
    damaged.write_text(content)
    async with EditorDriver(Draft.open(file)) as driver:
        (notice,) = driver.app._notifications
        assert str(damaged) in notice.message and driver.draft.text == DUEL
    assert damaged.read_text() == content
