"""The editor, by its keys and its mouse."""

import tomllib

import pytest

from tactical.generation import layouts
from tactical.scenario.draft import Draft
from tactical.ui.battle.screen import BattleScreen
from tactical.ui.editor.screen import EditorScreen
from tactical.util.folders import bundled_folder
from tests.ui.driver import AppDriver, async_test, scenario, unit
from tests.ui.editor.driver import EditorDriver

DUEL = scenario(unit("Vega", (1, 1)), unit("Raider", (10, 3)))


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(f"# For Friday\n{DUEL}")
    return path


def units(driver, side):
    return driver.draft.table["sides"][side]["units"]


@async_test
async def test_a_new_scenario_can_be_built_saved_played_and_simulated(user_folder, as_json):
    async with EditorDriver() as driver:
        await driver.press("enter", "n", "down", "right", "enter")
        assert driver.draft.rows == layouts.draw("street", 24, 14, 2)
        await driver.go(0, 0)
        await driver.press("a", "enter")
        await driver.enter("Ada")
        await driver.fill("upp", "8A8777")
        await driver.fill("weapons", "carbine")
        await driver.press("escape")
        await driver.fill("armour", "cloth")
        await driver.fill("skills", "carbine")
        await driver.enter("2")
        await driver.press("escape", "escape")
        await driver.go(8, 0)
        await driver.press("a", "down", "enter")
        await driver.enter("thug")
        await driver.press("enter", "down", "right", "escape", "e")
        await driver.fill("title", "Back alley")
        await driver.press("escape", "w", "enter")
        assert "No problems" in driver.text and "unsaved" not in driver.text

        await driver.press("p", "enter")
        assert [unit.name for unit in driver.battle.units] == ["Ada", "Thug 1", "Thug 2"]
        driver.screen.speed = "instant"
        while not driver.screen.orders:
            await driver.idle()
        before = driver.battle.turns
        await driver.press("e")
        assert driver.battle.turns > before
        await driver.press("q")
        assert driver.app.screen is driver.editor

    saved = tomllib.loads((user_folder / "scenarios" / "back-alley.toml").read_text())
    ada = {"name": "Ada", "at": [0, 0], "upp": "8A8777", "weapons": ["Carbine"], "armour": "Cloth"}
    assert saved["sides"][0]["units"] == [ada | {"skills": {"Carbine": 2}}]
    assert not (user_folder / "saves").exists()
    report = as_json("simulate", "back-alley", "-n", "4", "--jobs", "1")
    assert sum(side["wins"] for side in report["sides"]) + report["draws"] == 4


@async_test
async def test_each_tool_paints_by_keys_and_each_stroke_is_one_undo():
    async with EditorDriver(DUEL) as driver:
        await driver.go(2, 1)
        await driver.press("2", "x", "enter", "right", "right", "down", "down", "enter")
        await driver.press("9", "f", "left", "up", "enter", "4", "l")
        await driver.go(6, 1)
        await driver.press(
            "enter", "right", "right", "down", "down", "enter", "5", "b", "right", "space"
        )
        assert driver.draft.rows[1:4] == ("#.###=:....#", "#.#~#..:...#", "#.###...:%.#")
        await driver.press("u", "u", "u", "u")
        assert driver.draft.text == DUEL
        await driver.press("y")
        assert driver.draft.rows[2] == "#.#.#......#"


@async_test
async def test_the_mouse_paints_moves_and_opens():
    async with EditorDriver(DUEL) as driver:
        await driver.drag((1, 1), (3, 2))
        assert units(driver, 0)[0]["at"] == [3, 2]
        await driver.click("3▒▒")
        await driver.drag((6, 2), (9, 2), (9, 1))
        assert driver.draft.rows[1:3] == ("#....=...=.#", "#.....====.#")
        await driver.press("u", "x", "x")
        await driver.drag((6, 1), (8, 3))
        assert driver.draft.rows[1:4] == ("#....====..#", "#.....===..#", "#.....===..#")
        await driver.press("escape")
        await driver.drag((10, 3))
        assert driver.app.screen is driver.editor
        await driver.drag((10, 3))
        assert "upp" in driver.text and "─ Raider ─" in driver.text


@async_test
async def test_a_click_on_the_overview_moves_the_cursor():
    async with EditorDriver(DUEL) as driver:
        await driver.press("z")
        overview = driver.editor.overview
        await driver.pilot.click(overview, offset=((overview.size.width - 2 * 12) // 2 + 2 * 9, 2))
        await driver.press()
        assert driver.editor.map_editor.place == (9, 2) and driver.editor.canvas.display


@async_test
async def test_errors_show_at_once_and_combatants_stay_on_the_map():
    async with EditorDriver(DUEL) as driver:
        await driver.go(1, 1)
        await driver.press("2", "enter", "escape", "down")
        assert "[1, 1] is wall" in driver.text
        assert {token.text for token in driver.editor.canvas.scene.tokens.values()} == {"Ve", "Ra"}
        await driver.press("p")
        assert "Mend these" in driver.text and not isinstance(driver.app.screen, BattleScreen)


@async_test
async def test_moving_copying_and_deleting():
    async with EditorDriver(DUEL) as driver:
        await driver.press("tab", "tab", "m", "left", "enter", "c", "up", "enter")
        placed = [(unit["name"], unit["at"]) for unit in units(driver, 1)]
        assert placed == [("Raider", [9, 3]), ("Raider B", [9, 2])]
        await driver.press("down", "d")
        assert [unit["name"] for unit in units(driver, 1)] == ["Raider B"]


@async_test
async def test_adding_a_zone_a_task_and_an_objective():
    async with EditorDriver(DUEL) as driver:
        await driver.go(8, 1)
        await driver.press("Z", "enter", "right", "down", "enter")
        await driver.fill("name", "[b]the lift")
        await driver.pick("exit")
        await driver.press("escape", "left", "left", "T")
        await driver.fill("skill", "electr")
        await driver.press("escape", "s", "enter")
        await driver.fill("objectives", "exit")
        await driver.fill("zone", "lift")
        setup = driver.draft.check().setup
    zone, task, objective = setup.zones[0], setup.features[0], setup.sides[0].objectives[0]
    assert (zone.name, zone.width, zone.height, zone.exit) == ("[b]the lift", 2, 2, True)
    assert (setup.board.grid.place(task.cell), task.skill) == ((7, 2), "Electronics")
    assert (objective.kind, objective.zone) == ("exit", 0)


@async_test
async def test_editing_switches_weapons_and_fittings():
    async with EditorDriver(DUEL) as driver:
        await driver.press("e")
        await driver.pick("fog")
        await driver.pick("house rules")
        await driver.pick("death saves")
        await driver.press("escape")
        await driver.fill("weapons", "carbine")
        await driver.fill("clip", "many")
        assert '"many" is not a whole number' in driver.text
        await driver.enter("7")
        await driver.press("escape", "escape", "escape", "tab", "enter")
        await driver.pick("weapons")
        await driver.pick("Carbine")
        await driver.fill("fittings", "laser")
        setup = driver.draft.check().setup
        assert units(driver, 0)[0]["weapons"] == [{"name": "Carbine", "fittings": ["laser sight"]}]
        await driver.press("d")
        assert units(driver, 0)[0]["weapons"] == ["Carbine"]
    assert (setup.fog, setup.rules.switches.death_saves) == (False, False)
    assert setup.units[0].sheet.weapons[0].clip == 7


@async_test
async def test_a_bundled_scenario_is_saved_in_the_users_folder(user_folder):
    bundled = (bundled_folder("scenarios") / "first-fight.toml").read_bytes()
    async with AppDriver() as player:
        await player.press("e")
        await player.pilot.press("w", "enter", "q")
        await player.settle()
        assert "First fight · Mesh, easy" in [
            option.prompt.plain.strip() for option in player.app.screen.choices.options
        ]
    assert (user_folder / "scenarios" / "my-first-fight.toml").read_bytes() == bundled


@pytest.mark.parametrize(("key", "code"), [("q", None), ("ctrl+c", 130), ("ctrl+q", 0)])
@async_test
async def test_leaving_with_unsaved_work_asks_first(file, key, code):
    async with EditorDriver(Draft.open(file)) as driver:
        await driver.press("3", "enter", key)
        assert "unsaved work" in driver.text
        await driver.press("escape")
        assert driver.app.screen is driver.editor and driver.app.return_code is None
        await driver.press(key)
        await driver.pilot.press("enter")
    assert driver.app.return_code == code
    assert file.read_text() == f"# For Friday\n{DUEL}".replace("#..........#", "#.....=....#", 1)


@async_test
async def test_a_file_changed_on_disk_is_overwritten_only_when_told(file):
    async with EditorDriver(Draft.open(file)) as driver:
        file.write_text("title = 'Theirs'")
        await driver.press("3", "enter", "w")
        assert "changed on disk" in driver.text
        await driver.press("escape")
        assert file.read_text() == "title = 'Theirs'" and "unsaved" in driver.text
        await driver.press("w", "down", "enter")
        assert file.read_text() == driver.draft.text


def test_a_file_that_is_not_toml_is_a_clear_error(tactical, file):
    file.write_text("title = Ambush")
    code, _, err = tactical("edit", str(file))
    assert code == 2 and "duel.toml: not valid TOML" in err and "line 1" in err


def test_no_key_is_bound_twice():
    keys = [key for binding in EditorScreen.BINDINGS for key in binding.key.split(",")]
    assert len(keys) == len(set(keys))
