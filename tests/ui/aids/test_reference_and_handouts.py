"""The rules reference and handouts, in the app."""

import pytest

from tactical.handouts import export
from tactical.scenario.draft import Draft
from tactical.ui.editor.screen import open_editor
from tests.ui.driver import AppDriver, async_test, game_of, scenario, unit

OWN = 'ruleset = "lite"\n[weapons."[/x] Zap"]\nrange = "pistol"\ndamage = "9D"\nskill = "Recon"'
ZAPPERS = scenario(unit("Ann", (1, 1), '"[/x] Zap"'), unit("Bob", (10, 3)), top=OWN)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(export, "BATTLES", 2)


@async_test
async def test_the_rules_are_searched_from_home():
    async with AppDriver() as player:
        await player.click("/ rules")
        await player.click("Range bands")
        assert "medium     to 50 m" in player.text
        await player.press(*"plate")
        assert "No rule here" in player.text
        await player.click("Mutant Future")
        assert "H Plate Mail 3 25 ft" in [" ".join(row.split()) for row in player.rows]
        await player.press("escape")
        assert "New battle" in player.text


@async_test
async def test_a_battle_opens_on_its_own_rules():
    async with AppDriver(game_of(ZAPPERS)) as player:
        await player.press("escape", "slash", *"zap")
        assert "[Traveller Lite]" in player.rows[0]
        assert "S  [/x] Zap  Ann: 9d6" in player.text


@async_test
async def test_the_editor_has_the_drafts_rules_and_prints_it(tmp_path):
    async with AppDriver() as player:
        open_editor(player.app, Draft(ZAPPERS))
        await player.idle()
        await player.pilot.press("slash", *"zap")
        assert "S  [/x] Zap  9d6" in player.text
        await player.pilot.press("escape", "P", *"z.md", "enter")
        await player.settle()
        assert "9d6" in (tmp_path / "z.md").read_text("utf-8")


@async_test
async def test_printing_asks_before_it_replaces_a_file(tmp_path):
    file = tmp_path / "a.md"
    file.write_text("mine", encoding="utf-8")
    async with AppDriver() as player:
        await player.press("p", *"a.m", "enter")
        assert "to say which kind" in " ".join(player.text.replace("│", "").split())
        await player.press("d", "enter")
        assert "a.md already exists" in player.text
        await player.press("enter", "enter")
        assert file.read_text("utf-8") == "mine"
        await player.press("down", "enter")
        assert "2 battles from the start" in file.read_text("utf-8")
