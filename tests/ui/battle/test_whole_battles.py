"""Whole battles, from the home screen to the result."""

from tactical.engine.commands import Attack, Move
from tactical.saves import library
from tactical.saves.game import Game
from tactical.scenario import loader
from tactical.ui.battle.dialogs import ResultPage
from tests.ui.driver import AppDriver, async_test, game_of, scenario, unit

SKILLED = "skills = { Carbine = 2 }"
DUEL = scenario(unit("Vega", (1, 1), more=SKILLED), unit("Raider", (10, 3), more="count = 2"))


def keep(home, name, text):
    (home / "scenarios").mkdir(exist_ok=True)
    (home / "scenarios" / name).write_text(text, encoding="utf-8")


@async_test
async def test_a_battle_is_played_to_its_result_by_keys_alone():
    async with AppDriver(Game.start(loader.load("first-fight").setup, 3)) as player:
        assert "be the last side standing" in player.text
        await player.press("enter")
        while not player.battle.outcome:
            if "enter attacks" in player.text or "enter fires" in player.text:
                await player.press("enter")
            elif "f to aim" in player.text:
                await player.press("f")
                if "enter attacks" not in player.text:
                    await player.press("e")
            else:
                await player.press("e")
        assert isinstance(player.app.screen, ResultPage)
        assert " won" in player.text or "a draw" in player.text
        assert "Luck:" in player.text
        assert any(isinstance(command, Attack) for command in player.commands())

        await player.press("n")
        assert player.battle.round == 1
        assert "enter begin" in player.text


@async_test
async def test_a_battle_is_played_to_its_result_by_mouse_alone(user_folder, monkeypatch):
    keep(user_folder, "test.toml", DUEL)
    seed = game_of(DUEL).battle.seed
    monkeypatch.setattr("tactical.ui.new_game.fresh_seed", lambda: seed)
    async with AppDriver() as player:
        await player.click("Test")
        assert "12 x 5 cells" in player.text
        await player.click("enter play")
        await player.click("enter begin")
        behind_the_crate = player.battle.board.grid.cell(4, 1)
        await player.click_cell(behind_the_crate)
        assert "In cover from 2 of 2" in player.text
        await player.click_cell(behind_the_crate)
        assert player.battle.units[0].cell == behind_the_crate
        while not player.battle.outcome:
            if "▸ " in "".join(row[43:] for row in player.rows[2:]):
                await player.click("enter attack")
            elif "f fire" in player.text:
                await player.click_cell(player.screen.orders.choices.enemies[0].cell)
            else:
                await player.click("e end turn")
        assert " won" in player.text
        await player.click("enter see the map")
        await player.click("q home")
        listed = [str(option.prompt).strip() for option in player.app.screen.choices.options]
        assert "Test · last battle" in listed
        assert "Continue" not in listed


@async_test
async def test_a_battle_is_left_and_resumed_where_it_stood():
    setup = game_of(DUEL).battle.setup
    game = Game.start(setup, game_of(DUEL).battle.seed, library.new_path(setup))
    async with AppDriver(game) as player:
        await player.press("enter", "down", "right", "enter")
        left_as = player.text
        await player.press("q", "q")
    assert player.app.return_code == 0

    async with AppDriver() as player:
        assert "Continue" in player.text
        await player.press("enter")
        assert player.battle.actor.cell == game.battle.board.grid.cell(2, 2)
        assert player.text == left_as
        assert isinstance(player.commands()[-1], Move)


@async_test
async def test_the_computer_plays_itself_with_nothing_hidden_and_can_be_skipped():
    text = DUEL.replace('name = "Crew"', 'name = "Crew"\ncontrol = "computer"')
    async with AppDriver(game_of(text), speed="slow") as player:
        assert "Crew 1 v Raiders 2 " in player.text
        await player.pilot.press("enter")
        await player.press("space")
        assert isinstance(player.app.screen, ResultPage)


@async_test
async def test_a_broken_scenario_shows_its_errors(user_folder):
    keep(user_folder, "test.toml", DUEL.replace('"Carbine"', '"Carbeen [/x]"'))
    async with AppDriver(size=(160, 48)) as player:
        await player.click("Test")
        assert "Carbeen" in player.text
        await player.press("enter")
        assert "[/x]" in player.text
        assert library.saved_battles() == []


@async_test
async def test_names_show_as_typed_everywhere(user_folder):
    name = "[/x] [Red Team]"
    text = scenario(
        unit(name, (1, 1), more=SKILLED),
        unit(f"{name} 2", (10, 3)),
        top=f'title = "{name}"\nbriefing = "Brief {name}"',
        extra=f'[[map.features]]\nname = "{name}"\nat = [1, 2]\ndifficulty = "routine"',
    ).replace("Crew", f"Side {name}")
    keep(user_folder, "test.toml", text)
    async with AppDriver(game_of(text), size=(160, 48)) as player:
        assert f"─ {name} ─" in player.text
        assert f"Brief {name}" in player.text
        await player.press("enter")
        assert f"{name}: f to aim" in player.text
        assert f"── Side {name}" in player.text
        for key, shown in (("i", f"─ {name} ─"), ("a", f"  {name}, "), ("f", f"{name} 2 ·")):
            await player.press(key)
            assert shown in player.text
            await player.press("escape")
        while not player.battle.outcome:
            await player.press("f")
            await player.press(
                "enter" if "▸ " in player.text and "Already" not in player.text else "e"
            )
        assert f"Side {name}: " in player.text
        await player.press("enter", "l")
        assert f"{name} fires" in player.text
        await player.press("escape", "q")
        await player.click(name)
        assert f"Brief {name}" in player.text
