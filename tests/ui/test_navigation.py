"""Finding the way without the manual: in to any file, and back out again."""

import pytest

from tactical.cli import main
from tactical.narration import story
from tactical.saves import library, reader
from tactical.saves.game import Game
from tactical.saves.timeline import Timeline
from tactical.scenario import library as scenarios
from tactical.scenario.draft import Draft
from tactical.ui.editor.screen import EditorScreen
from tactical.ui.replay.screen import ReplayScreen
from tactical.ui.replay.scrubber import Scrubber
from tactical.util.folders import bundled_folder
from tests.saves.sample_battles import play_on, yard
from tests.ui.driver import AppDriver, async_test, game_of, scenario, unit
from tests.ui.editor.driver import EditorDriver

PAIR = scenario(unit("Vega", (1, 2)), unit("Raider", (10, 2), upp="FFF777"))


@pytest.fixture
def post(tmp_path, monkeypatch):
    """A folder with someone else's unfinished battle, below the one that the app starts in."""
    monkeypatch.setattr(Scrubber, "trace", lambda _: None)
    folder = tmp_path / "desk" / "in tray"
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder.parent)
    game = Game.start(yard(), 3, folder / "From Bob.jsonl")
    while all(each.active for each in game.battle.units):  # until there is a story to tell
        play_on(game, steps=1)
    game.close()
    return folder


async def paste(player, path):
    await player.press("f")
    player.app.focused.value = path
    await player.settle()
    await player.press("enter")
    await player.settle()


def test_no_two_bundled_scenarios_share_a_title():
    titles = [entry.title for entry in scenarios.listing()]
    assert len(set(titles)) == len(titles)


@async_test
async def test_the_list_starts_a_newcomer_off_and_names_each_ruleset():
    async with AppDriver(size=(160, 72)) as player:
        listed = [row[:44].strip() for row in player.rows]
        assert listed[listed.index("Play") + 1] == "First fight · start here"
        await player.press("down", "down", "down", "enter")
        listed = [row[:44].partition("·")[0].strip() for row in player.rows]
        assert listed.index("Mesh") < listed.index("Traveller Lite") < listed.index("Nap time")
        await player.press("escape", "down", "enter")
        assert "Sweet water · Mutant Future" in player.text


@async_test
async def test_a_save_from_elsewhere_is_watched_told_and_taken_over_but_never_changed(post):
    before = (post / "From Bob.jsonl").read_bytes()
    async with AppDriver() as player:
        await player.press("f", "enter", "enter")
        await player.settle()
        assert "Opened" in player.text
        assert "delete" not in player.text
        await player.press("enter")
        assert isinstance(player.app.screen, ReplayScreen)
        await player.press("v", "v", "a")  # unfinished, so it opens as its player saw it
        await player.click("c copy")
        assert player.app.clipboard.startswith("The yard (Mesh, seed 3)")
        told = story.paragraphs(reader.load(post / "From Bob.jsonl").recording)
        assert len(told) >= 3  # the forces, the fighting, and that it is undecided
        assert all(paragraph in " ".join(player.app.clipboard.split()) for paragraph in told)
        await player.press("escape", "o", "enter")
        assert library.is_own(player.screen.game.path)
    assert (post / "From Bob.jsonl").read_bytes() == before


@async_test
async def test_a_scenario_or_a_campaign_opens_by_a_quoted_path(post):
    (post / "Mine.TOML").write_text(PAIR)
    async with AppDriver() as player:
        await paste(player, str(bundled_folder("campaigns") / "bad-cargo.toml"))
        assert "a campaign of" in player.text
        await paste(player, f' "{post / "Mine.TOML"}" ')
        await player.press("enter")
        assert player.battle.setup.title == "Test"


@async_test
async def test_a_path_that_leads_nowhere_says_why_and_stays_open(post):
    (post / "notes.txt").write_text("[bold]Hello")
    async with AppDriver(size=(160, 48)) as player:
        for path in "nope.jsonl", "in tray/notes.txt", "x" * 5000, "~nobody-at-all/x", "a\0b":
            await paste(player, path)
            assert "Open a save" in player.text
            assert player.app.screen.query_one("#page").lines[0].style == "bad"
            await player.press("escape")
        assert "Opened" not in player.text


@async_test
async def test_a_play_test_leads_back_to_the_editor_and_not_home():
    draft = Draft.open(scenarios.find("first-fight"))
    async with EditorDriver(draft) as player:
        await player.press("o", "p", "enter")
        await AppDriver.settle(player)
        assert "q back" in player.rows[-1]
        await player.press("q")
        assert isinstance(player.app.screen, EditorScreen)


@async_test
async def test_fire_with_no_action_left_points_to_the_end_of_the_turn():
    async with AppDriver(game_of(PAIR)) as player:
        await player.press("enter", "f")
        await player.click("  single ")
        await player.press("enter", "f")
        assert "Vega cannot attack now. e ends the turn." in player.rows[-2]


@async_test
async def test_a_short_screen_says_that_the_list_goes_on():
    async with AppDriver() as player:
        await player.press("down", "down", "down", "enter")
        assert "more below" in player.text
        await player.press("end")
        assert "Traveller Lite" in player.text
        assert "more below" not in player.text


@pytest.mark.parametrize("command", ["play", "run", "edit", "campaign"])
def test_a_save_given_for_a_scenario_is_sent_to_the_replay(post, command, capsys):
    assert main([command, str(post / "From Bob.jsonl")]) == 2
    assert "`tactical replay` watches it" in capsys.readouterr().err


@async_test
async def test_the_carried_are_told_how_to_struggle_and_cannot_fire():
    recording = reader.load(library.find("example-lite")).recording
    line = Timeline(recording)
    battles = ((moment, line.battle(moment)) for moment in line.turns)
    moment = next(moment for moment, battle in battles if battle.turn.carried)
    async with AppDriver(Game.take_over(recording, moment, [0])) as player:
        assert "is being carried off: p to struggle free" in player.rows[-2]
        assert "f fire" not in player.rows[-1]
        await player.press("f")
        assert "cannot attack now" in player.rows[-2]
