"""Characters, creatures and maps pasted into the editor."""

import sys

import pytest
from textual import events

from benchmarks.support.import_samples import SAMPLES, sample
from tactical.scenario.draft import Draft
from tactical.ui.dialogs.importing import ImportReview
from tests.ui.driver import async_test, scenario, unit
from tests.ui.editor.driver import EditorDriver

DUEL = scenario(unit("Vega", (1, 1)), unit("Raider", (10, 3)))
CREW = "† Ivo 777777\rVega 789ABC Age 30\rSMG-2\rBo 888888\rRevolver, Cloth"


async def wait_for_review(driver):
    while not isinstance(driver.app.screen, ImportReview):
        await driver.pilot.pause(0.01)
    await driver.idle()


@async_test
async def test_a_paste_is_shown_then_added_to_a_side_as_one_step():
    async with EditorDriver(DUEL) as driver:
        driver.app.post_message(events.Paste(CREW + "\r-" * 300))
        await wait_for_review(driver)
        assert "line 1: Ivo is dead" in driver.text
        await driver.press("enter", "down", "enter")
        units = driver.editor.model.setup.units
        assert [(unit.name, unit.side) for unit in units[2:]] == [("Vega 2", 1), ("Bo", 1)]
        await driver.press("u")
        assert driver.draft.text == DUEL


@async_test
async def test_the_box_takes_a_file_and_keeps_its_text_after_a_cancel(tmp_path):
    (tmp_path / "crew.txt").write_text(CREW, "utf-8")
    async with EditorDriver(DUEL) as driver:
        await driver.press("j")
        driver.app.focused.text = str(tmp_path / "crew.txt")
        await driver.press("tab")
        await wait_for_review(driver)
        await driver.press("escape")
        assert driver.draft.text == DUEL
        await driver.press("j", "tab")
        await wait_for_review(driver)
        await driver.press("enter", "down", "down", "enter")
        assert [unit["name"] for unit in driver.draft.table["sides"][2]["units"]] == [
            "Vega 2",
            "Bo",
        ]


@pytest.mark.skipif(sys.platform == "win32", reason="its terminals do not escape paths")
@pytest.mark.parametrize("dragged", ["{}/my\\ crew\\ \\(1\\).txt ", "'{}/my crew (1).txt'"])
@async_test
async def test_a_file_dragged_into_the_terminal(tmp_path, dragged):
    (tmp_path / "my crew (1).txt").write_text("Ann 777777\nCarbine (laser sight)", "utf-8")
    async with EditorDriver(DUEL) as driver:
        await driver.press("j")
        driver.app.focused.text = dragged.format(tmp_path)
        await driver.press("tab")
        await wait_for_review(driver)
        await driver.press("enter", "down", "down", "enter")
        (ann,) = driver.draft.table["sides"][2]["units"]
        assert ann["weapons"] == [{"name": "Carbine", "fittings": ["laser sight"]}]


async def type_and_enter(driver, text):
    driver.app.focused.value = text
    await driver.idle()
    await driver.press("enter")


@async_test
async def test_animals_come_with_their_weapons_and_room_for_the_pack():
    async with EditorDriver(DUEL) as driver:
        driver.app.post_message(events.Paste(sample("animal-classic.txt")))
        await wait_for_review(driver)
        await driver.press("enter", "down", "enter")
        units = driver.editor.model.setup.units[2:]
        assert [unit.sheet.weapons[0].dice for unit in units] == [1, 4, 4, 4]
        await driver.press("u")
        assert driver.draft.text == DUEL


@async_test
async def test_a_line_and_a_field_are_mended_before_a_monster_is_taken():
    async with EditorDriver(Draft.new("mutant-future").text) as driver:
        driver.app.post_message(events.Paste(sample("monster-block.txt").replace("3+2", "lots")))
        await wait_for_review(driver)
        assert "0 creatures read, 1 skipped" in driver.text
        await driver.press("m", "enter")
        await type_and_enter(driver, "Hit Dice: 4")
        await driver.press("m")
        await type_and_enter(driver, "morale")
        await type_and_enter(driver, "20")
        assert "2 to 12" in driver.text
        await type_and_enter(driver, "11")
        await driver.press("enter", "enter")
        (heron,) = driver.draft.table["sides"][0]["units"]
        assert (heron["hit_dice"], heron["morale"], heron["ac"]) == (4, 11, 6)


@async_test
async def test_a_dropped_map_is_shown_and_then_replaces_the_old_one():
    async with EditorDriver(DUEL) as driver:
        driver.app.post_message(events.Paste(str(SAMPLES / "watabou.json")))
        await wait_for_review(driver)
        assert "Pump House: 9 x 6" in driver.text
        assert driver.draft.text == DUEL
        await driver.press("enter")
        assert driver.draft.rows[3] == "#....+..#"
        assert driver.editor.model.setup.briefing == "Nobody has been here for years."
        await driver.press("u")
        assert driver.draft.text == DUEL
