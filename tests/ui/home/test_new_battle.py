"""Generating a battle from the home screen, and for the editor."""

import multiprocessing

from tactical.generation import fitting
from tests.generation.test_fitting import rough_fit  # noqa: F401
from tests.ui.driver import AppDriver, async_test
from tests.ui.home.test_versus import shown

ROSTER = """format = 1
ruleset = "lite"
[[units]]
name = "Ada"
upp = "999999"
skills = { "Gun Combat (Slug Rifle)" = 2 }
weapons = ["Rifle"]
"""


@async_test
async def test_the_chosen_rules_difficulty_party_and_seed_make_the_battle(user_folder, rough_fit):  # noqa: F811
    (user_folder / "scenarios").mkdir()
    (user_folder / "scenarios/loner.toml").write_text(ROSTER, "utf-8")
    async with AppDriver() as player:
        await player.press("down", "enter", "down", "right", "down", "right", "down", "right")
        await player.press("down", "enter", "x", "enter")
        assert "A seed is a whole number" in player.text
        await player.press("backspace", "4", "2", "enter")
        await player.click("Make the battle")
        await shown(player, "Hard: a veteran wins")
        await player.press("enter")
        setup = player.battle.setup
        assert (setup.rules.name, setup.units[0].name) == ("lite", "Ada")
        assert setup.briefing.endswith("(Seed 42, hard.)")


@async_test
async def test_the_editor_can_begin_from_one(rough_fit):  # noqa: F811
    async with AppDriver() as player:
        await player.press("n", "end", "enter", "enter")
        await shown(player, "enter edit")
        await player.press("enter")
        draft = player.app.screen.draft
        assert draft.dirty and draft.table["difficulty"] == "fair" and draft.check().setup


@async_test
async def test_an_error_in_the_user_s_tables_is_shown(user_folder):
    (user_folder / "generator").mkdir()
    (user_folder / "generator/mine.toml").write_text("[jobs.raid]\nwait = 1", "utf-8")
    async with AppDriver() as player:
        await player.press("down", "enter", "enter")
        await shown(player, '"wait"')


def test_no_worker_outlives_a_cancelled_fitting(monkeypatch):
    @async_test
    async def give_up():
        async with AppDriver() as player:
            await player.press("down", "enter")
            await player.pilot.press("enter")
            await shown(player, "trial battle")
            await player.pilot.press("enter", "escape")
            assert "New career" in player.text and "trial" not in player.text

    monkeypatch.setattr(fitting, "FIRST_BATCHES", (1, 10**6))
    give_up()
    assert multiprocessing.active_children() == []
