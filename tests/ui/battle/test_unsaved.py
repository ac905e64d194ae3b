"""A battle that cannot be saved says so for as long as that lasts, and asks before it is left."""

import asyncio
import errno

import pytest

from tactical.campaign import campaign_file
from tactical.campaign.progress import CampaignRun
from tactical.engine.gm.changes import Paint
from tactical.grid.terrain import Terrain
from tactical.saves import library, reader
from tactical.saves.game import Game
from tactical.saves.writer import SaveWriter
from tactical.scenario import loader
from tactical.ui.app import TacticalApp, run
from tactical.ui.home.screen import HomeScreen
from tactical.ui.widgets import background
from tests.saves.sample_battles import play_on
from tests.ui.driver import AppDriver, async_test, first_to_act
from tests.ui.replay.test_replay import no_curve  # noqa: F401

MARK = "Not saved: No space left on device"
QUESTION = "This battle is not saved"


@pytest.fixture
def disk(monkeypatch):
    class Disk:
        is_full = True

    def write(writer, file, usual=SaveWriter._write):
        if Disk.is_full:
            raise OSError(errno.ENOSPC, "No space left on device")
        usual(writer, file)

    monkeypatch.setattr(SaveWriter, "_write", write)
    return Disk


def new_game():
    setup = loader.load("duel").setup
    return Game.start(setup, 1, library.new_path(setup))


def begun(way, disk):
    """The app's options, and the keys that lead to a step that cannot be saved."""
    match way:
        case "home":
            return {}, ["enter", "enter"]
        case "play":
            return {"game": new_game()}, ["enter"]
        case "resume":
            disk.is_full = False
            game = Game.resume(new_game().path)
            disk.is_full = True
            return {"game": game}, ["enter", "e"]
        case "campaign":
            journey = CampaignRun.begin(campaign_file.load("bad-cargo"))
            return {"opening": lambda app: app.open_stage(journey.resume(), journey)}, ["enter"]
        case "take-over":
            return {"replay": reader.load(library.find("example-mesh"))}, ["o", "enter"]


@pytest.mark.parametrize("way", ["home", "play", "resume", "campaign", "take-over"])
@async_test
async def test_the_mark_lasts_and_leaving_asks_however_the_battle_was_begun(disk, way):
    options, keys = begun(way, disk)
    async with AppDriver(**options) as player:
        await player.press(*keys)
        player.app.clear_notifications()
        await player.settle()
        assert MARK in player.rows[1]
        game = player.screen.game
        await player.press("q")
        assert QUESTION in player.text
        await player.click("Leave without saving")
        assert isinstance(player.app.screen, HomeScreen)
    assert player.app.unsaved == [game]
    assert all(not save.broken for save in library.saved_battles())


@pytest.mark.parametrize("key", ["q", "w", "n", "ctrl+c", "ctrl+q"])
@async_test
async def test_every_way_out_asks_and_one_can_stay(disk, key):
    async with AppDriver(play_on(new_game())) as player:
        screen = player.screen
        await player.press(key)
        assert QUESTION in player.text
        await player.click("Stay")
        assert player.screen is screen and player.app.is_running


@async_test
async def test_trying_again_leaves_only_once_it_is_saved(disk):
    async with AppDriver(game := new_game()) as player:
        await player.press("enter", "q", "enter")
        assert QUESTION in player.text
        disk.is_full = False
        await player.press("enter")
        assert isinstance(player.app.screen, HomeScreen)
    assert Game.resume(game.path).recording.steps == game.recording.steps
    assert not player.app.unsaved


@async_test
async def test_the_mark_goes_when_saving_works_again(disk):
    async with AppDriver(new_game()) as player:
        await player.press("enter")
        assert MARK in player.text
        disk.is_full = False
        await player.press("e")
        assert MARK not in player.text


def test_a_battle_left_unsaved_is_saved_as_the_app_ends_if_it_can_be(disk, monkeypatch):
    game = new_game()

    def leave_it_and_make_room(app):
        app.unsaved.append(game)
        disk.is_full = False

    monkeypatch.setattr(TacticalApp, "run", leave_it_and_make_room)
    assert run() == 0
    assert Game.resume(game.path).recording.steps == game.recording.steps


@async_test
async def test_the_save_catches_up_with_no_key_once_there_is_room(disk, monkeypatch):
    monkeypatch.setattr(background, "RETRY_SECONDS", 0.05)
    game = new_game()
    async with AppDriver(game) as player:
        await player.press("enter")
        assert game.failure
        disk.is_full = False
        async with asyncio.timeout(60):
            while game.failure:
                await asyncio.sleep(0.05)
        await player.settle()
        assert MARK not in player.text
        assert len(reader.load(game.path).recording.steps) == len(game.recording.steps)


@pytest.mark.parametrize("keys", ["u", "uU"])
@async_test
async def test_an_undo_or_a_redo_that_cannot_be_saved_is_marked(disk, keys):
    disk.is_full = False
    game = first_to_act(loader.load("duel").setup)
    game = Game.start(
        game.recording.setup, game.recording.seed, library.new_path(game.battle.setup)
    )
    for column in 3, 4:
        game.apply_gm(Paint(Terrain.ROUGH, (game.battle.board.grid.cell(column, 0),)))
    async with AppDriver(game) as player:
        await player.press(*keys[:-1])
        disk.is_full = True
        await player.press(keys[-1])
        assert MARK in player.text
