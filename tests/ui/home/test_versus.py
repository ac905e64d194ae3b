import asyncio

import pytest

from tactical.simulation import batches
from tactical.ui.home import versus
from tests.ui.driver import AppDriver, async_test


@pytest.fixture(autouse=True)
def few_battles(monkeypatch):
    monkeypatch.setattr(batches, "QUICK_STAGES", [2])
    monkeypatch.setattr(versus, "DEBOUNCE", 0.01)


async def shown(driver, words):
    while words not in driver.text:
        await asyncio.sleep(0.02)


@async_test
async def test_the_odds_follow_the_typing_and_the_fight_can_be_played():
    async with AppDriver() as driver:
        await driver.press("v")
        await shown(driver, "for Guards: they win")
        driver.app.screen.focused.value = "Snipr"
        await shown(driver, 'did you mean "Sniper"')
        await driver.press("enter")
        assert "Your side" in driver.text
        driver.app.screen.focused.value = "Sniper"
        await shown(driver, "for Sniper: they win")
        await driver.press("enter")
        assert driver.battle.setup.title == "Sniper versus Thugs"


@async_test
async def test_the_ground_the_rules_and_a_listed_combatant_go_to_the_editor():
    async with AppDriver() as driver:
        await driver.press("v", "f3", "f4", "tab", "f6", *"wolf", "enter", "f5")
        draft = driver.app.screen.draft
        assert draft.table["ruleset"] == "lite"
        assert "=" in draft.table["map"]["grid"]
        assert [unit["name"] for unit in draft.table["sides"][1]["units"]] == ["Thug", "Wolf"]
        assert draft.dirty
