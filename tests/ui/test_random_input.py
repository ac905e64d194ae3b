"""Random input crashes no screen. `python -m benchmarks fuzz_ui` is the long run."""

from functools import partial
from pathlib import Path

import pytest
from textual.widgets import Input, OptionList

from benchmarks.support import ui_routes
from benchmarks.support.ui_fuzzer import UiFuzzer
from benchmarks.support.ui_routes import ROUTES
from benchmarks.support.ui_sandbox import sandbox
from tactical.rules import LOADERS
from tactical.ui.aids.screen import AidsScreen
from tactical.ui.dialogs.file_chooser import FileChooser
from tactical.ui.dialogs.text_input import Search
from tactical.ui.widgets.choice_list import ChoiceList
from tactical.util import files
from tests.ui.driver import AppDriver, async_test


def seed_of(screen, keys=""):
    """The seed of the first route that opens this way, wherever it stands in the list."""
    return next(
        seed
        for seed, route in enumerate(ROUTES)
        if getattr(route.screen, "func", route.screen) is screen and route.keys.startswith(keys)
    )


AIDS = seed_of(ui_routes.home, "a")
SEEDS = {
    "BattleOptionsDialog": seed_of(ui_routes.home, "o"),
    "AidsScreen": AIDS,
    "BattleScreen (mesh)": seed_of(ui_routes.battle),
    "DiceQuestion": seed_of(ui_routes.typed_dice),
    "HandOverPage": seed_of(ui_routes.two_people),
    "ReplayScreen": seed_of(ui_routes.replay),
    "FormDialog": seed_of(ui_routes.editor, "O"),
    "ImportReview": seed_of(ui_routes.editor, "N "),
    "CampScreen": seed_of(ui_routes.camp),
}


@pytest.mark.parametrize("screen", SEEDS)
def test_random_input_crashes_nothing(screen):
    fuzzer = UiFuzzer(SEEDS[screen])
    assert fuzzer.sit(30) == ""
    assert fuzzer.counts[screen]


def test_a_workers_crash_is_reported_with_its_seed_and_inputs(monkeypatch):
    monkeypatch.setattr(AidsScreen, "on_mount", lambda screen: screen.run_worker(divide()))

    async def divide():
        return 1 / 0

    failure = UiFuzzer(AIDS).sit(10)
    assert failure.startswith(f"Seed {AIDS},")
    assert "HomeScreen: a\n" in failure
    assert "ZeroDivisionError" in failure


def test_the_fuzzer_cannot_write_outside_its_pen(tmp_path):
    with sandbox(0) as pen:
        assert Path.cwd() == pen
        kept = [Input.validate_value(None, text) for text in ("[/x]", "/x]", " '/x", "../x", "~")]
        assert kept == ["[/x]", "", "", "", ""]
        with pytest.raises(AssertionError, match="outside the pen"):
            files.write_text(tmp_path / "stray", "")
    assert not [*tmp_path.iterdir()]


@async_test
async def test_a_page_outlives_a_terminal_with_no_room_for_it():
    async with AppDriver() as player:
        await player.press("question_mark")
        for size in ((6, 24), (1, 1), (80, 24)):
            await player.pilot.resize_terminal(*size)
            await player.settle()
        assert "Leave the program" in player.text


@async_test
async def test_a_list_with_no_room_ignores_the_paging_keys():
    async with AppDriver(size=(4, 3)) as player:
        await player.press("n", "pagedown", "pageup")
        await player.pilot.resize_terminal(80, 24)
        await player.press("pagedown")
        assert player.app.focused.highlighted == len([*LOADERS])  # the last: a generated battle


@pytest.mark.parametrize("dialog", [FileChooser, partial(Search, "Arms", {"Axe": "", "Bow": ""})])
@async_test
async def test_a_choice_from_a_list_that_typing_has_since_emptied_is_dropped(dialog):
    async with AppDriver() as player:
        await player.app.push_screen(screen := dialog())
        await player.settle()
        listing = screen.query_one(ChoiceList)
        late = listing.OptionSelected(listing, listing.options[0], 0)
        screen.query_one(Input).value = "nothing of this name"
        await player.settle()
        listing.post_message(late)
        await player.settle()
        assert player.app.screen is screen


@async_test
async def test_a_double_click_in_the_palette_acts_once_and_closes_nothing_else():
    async with AppDriver() as player:
        await player.press("colon", *"theme")
        listing = player.app.screen.query_one(OptionList)
        while not (listing.option_count and "theme" in str(listing.options[0].prompt).lower()):
            await player.pilot.pause(0.02)
        for _ in range(2):
            player.app.screen.post_message(listing.OptionSelected(listing, listing.options[0], 0))
        await player.settle()
        assert (len(player.app.screen_stack), player.app.theme) == (1, "tactical-light")


@async_test
async def test_the_palette_outlives_a_terminal_with_no_room_for_it():
    async with AppDriver() as player:
        await player.press("ctrl+p")
        for width in range(12, 0, -1):
            await player.pilot.resize_terminal(width, 1)
            await player.press("p")
            await player.pilot.pause()
            await player.press("backspace")
        assert type(player.app.screen).__name__ == "Palette"


@pytest.mark.parametrize("key", ["pageup", "pagedown"])
@async_test
async def test_the_palette_can_be_paged_before_its_list_is_laid_out(key):
    async with AppDriver() as player:
        await player.press("ctrl+p")
        listing = player.app.screen.query_one(OptionList)
        listing.styles.height = 0
        await player.press("t")
        while listing.highlighted is None:
            await player.pilot.pause(0.02)
        assert not listing.scrollable_content_region
        await player.press(key)
        assert type(player.app.screen).__name__ == "Palette"
