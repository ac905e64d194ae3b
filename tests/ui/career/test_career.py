import shutil

import pytest

from benchmarks.support.keys import key_event
from tactical.campaign.career import library
from tactical.campaign.career.run import Career
from tactical.ui.career.screen import CareerScreen
from tactical.ui.replay.screen import ReplayScreen
from tests.campaign.career.sample_careers import begin, surrender
from tests.campaign.career.test_files import EXAMPLE
from tests.ui.driver import AppDriver, async_test


@pytest.fixture(autouse=True)
def no_estimates(monkeypatch):
    monkeypatch.setattr("tactical.campaign.career.risk.STAGES", ())


def playing(career, **options):
    return AppDriver(opening=lambda app: app.open_career(career), **options)


@async_test
async def test_a_crew_is_named_from_home_and_its_career_is_there_to_continue():
    async with AppDriver() as app:
        await app.click("New career")
        await app.press(
            "enter", "f4", "r", "ctrl+u", *"[b]Jo", "enter", "R", "ctrl+u", *"[i]Us", "enter"
        )
        assert "a new career in Traveller Lite" in app.rows[0]
        await app.press("enter")
        assert "[i]Us  week 1" in app.rows[0]
        assert "▶ [b]Jo" in app.text
        await app.press("q")
        assert "week 1, before job 1" in app.text
        await app.press("enter")
        assert isinstance(app.app.screen, CareerScreen)
        await app.press("q", "d", "down", "enter")
    assert library.listing() == []


@async_test
async def test_buying_selling_training_hiring_and_resting():
    career = begin()
    async with playing(career) as app:
        await app.press("tab", "o", "down", "enter")
        await app.click("Cloth")
        assert career.camp.member("Bo").sheet.armour == "Cloth"
        await app.press("g", "end", "enter", "end", "enter", "escape", "dollar_sign")
        assert "Everything, for Cr50" in app.text
        await app.press("enter", "e")
        await app.click("Train Medical-1")
        assert "Medical-1 in 1 week" in app.text
        await app.press("a")
        assert "short" in app.text
        await app.press("escape", "c")
        assert "2 days left" in app.rows[0]
        await app.press("n", "r", "enter")
        assert "week 2" in app.rows[0]
        assert "Bo reaches Medical-1." in app.text


@async_test
async def test_a_job_is_left_resumed_and_settled_with_no_gm_or_rematch():
    career = begin()
    title = career.state.offers[1].title
    async with playing(career) as app:
        await app.press("right", "enter")
        assert "Going: Ann, Bo, Cy and Di." in app.text
        await app.press("enter")
        assert app.battle.setup.title == title
        assert "GM" not in app.text
        assert "gm_menu" not in app.screen.available()
        await app.app.pop_screen()
        await app.app.pop_screen()
        await app.settle()
        assert "Job 1 is under way" in app.text
        surrender(career.battle())
        await app.press("enter")
        assert f"1. {title}: lost" in app.text
        await app.press("r")
        assert "Rest for a week?" in app.text
        await app.press("escape", "b", "p", "ctrl+u", *str(career.folder / "c.md"), "enter")
    assert title in (career.folder / "c.md").read_text("utf-8")


@async_test
async def test_a_ruined_crew_has_an_ending_and_may_play_on():
    career = begin()
    while not career.state.is_over:
        career.rest()
    async with playing(career) as app:
        assert "Ruined." in app.text
        await app.press("o", "r", "q")
        assert library.listing()[0].stage == "ended in week 13"
        app.app.open_career(Career.open(career.folder))
        await app.settle()
        await app.press("enter", "enter")
        assert "Job 1: ← → choose" in app.text


@async_test
async def test_the_risk_is_weighed_while_the_camp_is_open(monkeypatch):
    monkeypatch.setattr("tactical.campaign.career.risk.STAGES", (1,))
    monkeypatch.setattr("tactical.simulation.workers.MOST_JOBS", 1)
    career = begin()
    async with playing(career, size=(140, 40)) as app:
        watch = app.app.screen.risk_watch
        await app.press("c", "s")
        assert not watch.is_current or len(watch.setups[0].behind) == 1
        while not (watch.is_current and len(watch.risks) == 3):
            await app.pilot.pause(0.05)
        await app.press("q")
        assert "This crew wins" in app.text
        assert [len(setup.behind) for setup in watch.setups] == [1, 1, 1]


@async_test
async def test_a_key_shows_how_someone_fell(user_folder):
    career = Career.open(shutil.copytree(EXAMPLE, user_folder / "careers/example"))
    async with playing(career) as app:
        await app.press("w")
        assert f"† {career.state.dead[-1]}" in app.text
        app.app.post_message(key_event("enter"))
        while not isinstance(app.app.screen, ReplayScreen):
            await app.idle()
        position = app.app.screen.position
        before, after = (position.timeline.battle(position.moment - n) for n in (1, 0))
        fell = [
            a.name for a, b in zip(after.units, before.units, strict=True) if b.active > a.active
        ]
        assert career.state.dead[-1] in fell


@async_test
async def test_the_rules_are_at_hand_in_a_career_and_its_camp_and_escape_leaves_each():
    async with playing(begin()) as app:
        for keys in ["slash"], ["c", "slash"]:
            await app.press(*keys, *"range bands")
            assert "medium     to 50 m" in app.text
            await app.press("escape")
        await app.press("escape", "escape")
        assert "Watch a replay" in app.text
