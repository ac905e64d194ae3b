"""Creatures that the GM pastes into a battle."""

from benchmarks.support.import_samples import sample
from tests.ui.battle.test_gm_menu import Gm
from tests.ui.driver import async_test, game_of, scenario, unit


@async_test
async def test_a_pasted_animal_joins_with_its_own_teeth():
    game = game_of(scenario(unit("Vega", (1, 1)), unit("Raider", (10, 3))))
    async with Gm(game) as gm:
        await gm.press("j", "a", "enter")
        gm.app.focused.text = sample("animal-cepheus.txt")
        await gm.press("tab", "enter", "enter", "down", "enter")
        newcomer = game.battle.units[-1]
        assert (newcomer.name, newcomer.weapons[0].weapon.dice) == ("Ridge Snapper", 2)
