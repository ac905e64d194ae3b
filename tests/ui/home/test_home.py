"""The home screen's options and odds, and the settings that last."""

import multiprocessing

import pytest

from tactical.campaign import campaign_file
from tactical.campaign.career import founding
from tactical.campaign.career.run import Career
from tactical.campaign.progress import CampaignRun
from tactical.saves import library as saves
from tactical.saves.game import Game
from tactical.scenario import library
from tactical.ui import settings
from tests.ui.battle.test_whole_battles import DUEL
from tests.ui.driver import AppDriver, async_test, game_of


def test_the_first_fight_comes_first_and_the_reference_last():
    names = [entry.name for entry in library.listing()]
    assert (names[0], names[-1]) == ("first-fight", "reference-4v6")


@async_test
async def test_the_home_screen_beneath_a_battle_is_built_when_it_is_uncovered():
    async with AppDriver(game_of(DUEL)) as player:
        assert not player.app.screen_stack[0].children
        await player.press("enter", "q")
        assert "Marshals" in player.text
        await player.press("down")
        assert "Marshals" not in player.text


JOBS = "Play", "Will it kill the party?", "Watch a replay"


@async_test
async def test_the_three_jobs_are_in_sight_however_much_has_been_saved(user_folder):
    setup = game_of(DUEL).battle.setup
    (user_folder / "scenarios").mkdir()
    for number in range(3):
        (user_folder / "scenarios" / f"{number}.toml").write_text(DUEL, "utf-8")
        Game.start(setup, number, saves.new_path(setup)).close()
        Career.begin(f"Crew {number}", founding.roll_crew("mesh", number), number).close()
        CampaignRun.begin(campaign_file.load("sweet-water" if number else "bad-cargo"))
    async with AppDriver() as player:
        listed = [row[:33].strip() for row in player.rows]
        assert [row for row in listed if row in ("Continue", *JOBS)] == ["Continue", *JOBS]
        assert listed[-3] == "Open a file · f"
        await player.click("Campaigns and careers")
        await player.press("enter")
        assert all(f"Crew {number} · week 1" in player.text for number in range(3))


@pytest.mark.parametrize(
    ("title", "screen"),
    [
        ("Quick odds", "VersusDialog"),
        ("Draw an encounter", "Menu"),
        ("Table aids", "AidsScreen"),
        ("Open a file", "FileChooser"),
    ],
)
@async_test
async def test_a_job_opens_from_the_list_and_leads_back_to_it(title, screen):
    async with AppDriver() as player:
        await player.click(title)
        before = player.text
        await player.pilot.press("enter")
        assert type(player.app.screen).__name__ == screen
        await player.press("escape")
        assert player.text == before


@pytest.mark.parametrize("key", ["escape", "q"])
@async_test
async def test_a_further_list_is_left_for_the_entry_that_opened_it(key):
    async with AppDriver() as player:
        await player.click("Saves and examples")
        before = player.text
        await player.press("enter")
        assert "example-mesh" in player.text and "esc back" in player.rows[-1]
        await player.press(key)
        assert player.text == before


@async_test
async def test_options_change_the_battle_that_starts():
    async with AppDriver() as player:
        await player.press("o", "down", "down", "right", "enter", "down", "right")
        assert "computer, elite" in player.text
        await player.click("Start the battle")
        setup = player.battle.setup
        assert setup.fog
        assert [side.control for side in setup.sides] == ["human", "computer"]
        assert setup.sides[1].level == "elite"


@async_test
async def test_the_odds_run_to_their_end_or_stop_on_a_key(monkeypatch):
    monkeypatch.setattr("tactical.ui.dialogs.odds.BATTLES", 1)
    async with AppDriver() as player:
        await player.press("k")
        assert "Done" in player.text
        assert "95% interval" in player.text
        await player.press("escape")

        monkeypatch.setattr("tactical.ui.dialogs.odds.BATTLES", 10**6)
        await player.pilot.press("k")
        assert "Fighting" in player.text
        assert "s stop" in player.text
        await player.pilot.press("s")
        assert "Stopped" in player.text


def test_no_worker_outlives_the_odds(monkeypatch):
    @async_test
    async def leave_early():
        async with AppDriver() as player:
            await player.pilot.press("k", "escape")

    monkeypatch.setattr("tactical.ui.dialogs.odds.BATTLES", 10**6)
    leave_early()
    assert multiprocessing.active_children() == []


@async_test
async def test_theme_and_speed_are_remembered_without_a_toast():
    async with AppDriver(game_of(DUEL), speed="normal") as player:
        await player.press("enter", "t")
        await player.pilot.press("plus", "plus", "plus", "minus")
        assert "Animation: fast." in player.rows[-2]
        assert not player.app._notifications
    assert settings.load() == ("light", "fast")
    async with AppDriver() as player:
        assert not player.app.current_theme.dark


@pytest.mark.parametrize("text", ["", "[1]", '{"theme": [], "speed": "warp"}'])
def test_damaged_settings_are_the_defaults(user_folder, text):
    (user_folder / settings.FILE).write_text(text, encoding="utf-8")
    assert settings.load() == ("dark", "normal")
