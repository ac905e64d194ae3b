"""The keys that save keys, and the end of a turn."""

from attrs import evolve

from tactical.ai import Choice
from tactical.engine import commands
from tactical.engine.model.setup import Control
from tactical.saves.game import Game
from tactical.scenario import loader
from tactical.ui.battle.dialogs import ResultPage
from tactical.ui.battle.good_cells import good_cells
from tactical.ui.battle.orders import Orders
from tests.ui.battle.test_orders import HALL, hot_seat, kinds
from tests.ui.driver import AppDriver, async_test, first_to_act, game_of, scenario, unit

# A harmless gun, so that no target drops between pulls.
POPGUN = '[weapons.Popgun]\ndamage = "1D"\nrange = ["medium", "long"]\ntraits = ["rapid"]'
PAIR = unit("Vega", (1, 1)) + unit("Lind", (1, 3))
TOUGH = unit("Raider", (15, 2), upp="FFF777")


def popgun_duel(skill=0, armour=""):
    """DEX 10 gives three pulls, at 9+, 10+ and 11+ before skill and armour."""
    vega = unit("Vega", (8, 2), '"Popgun"', more=f'skills = {{ "Gun Combat" = {skill} }}')
    return hot_seat(vega, TOUGH + armour, extra=POPGUN)


@async_test
async def test_one_key_repeats_the_last_attack_with_every_pull():
    async with AppDriver(popgun_duel()) as player:
        await player.press("enter")
        assert "F attacks: rapid at Raider" in player.text
        await player.press("F")
        assert player.commands() == [commands.Attack(1, 0, "rapid")] * 3
        while player.battle.round == 1 or player.battle.actor.side:
            await player.press("e")
        await player.press("f")
        await player.click("  single ")
        await player.press("enter")
        while player.battle.round == 2 or player.battle.actor.side:
            await player.press("e")
        assert "F repeats single at Raider" in player.text
        await player.press("F")
        assert player.commands()[-1] == commands.Attack(1, 0, "single")


@async_test
async def test_a_move_that_shows_a_new_enemy_holds_back_the_attack_after_it():
    corner = "\n########\n#......#\n###.####\n###.####\n###.####\n########\n"
    for lurker, done in ("", ["Move", "Attack"]), (unit("Lurker", (3, 4)), ["Move"]):
        theirs = unit("Raider", (6, 1)) + lurker
        game = game_of(scenario(unit("Vega", (1, 1)), theirs, corner, control="human"))
        async with AppDriver(game) as player:
            await player.press("enter", "right", "right", "F")
            assert kinds(player)[:2] == done


@async_test
async def test_a_pull_that_cannot_hit_is_not_offered():
    # With skill +2 and Cloth -4, the pulls need 11+, 12+ and 13+.
    async with AppDriver(popgun_duel(2, 'armour = "Cloth"')) as player:
        await player.press("enter", "f")
        await player.click("  rapid ")
        assert " 8/3% " in player.text
        await player.press("enter")
        assert "fires pull 2 of 2" in player.text
        await player.press("enter", "f", "tab", "enter")
        assert kinds(player) == ["Attack", "Attack"]


@async_test
async def test_one_key_ends_all_of_a_sides_turns_and_no_more():
    async with AppDriver(hot_seat(PAIR + unit("Tam", (1, 2)))) as player:
        await player.press("enter", "E")
        assert kinds(player) == ["EndTurn"] * 3
        assert player.battle.actor.name == "Raider"


@async_test
async def test_ending_all_turns_stops_when_the_enemy_has_moved(monkeypatch):
    game = game_of(scenario(PAIR, TOUGH, HALL))
    script = iter([commands.Move((game.battle.board.grid.cell(14, 2),)), commands.EndTurn()])
    monkeypatch.setattr("tactical.ai.choose", lambda view: Choice(next(script), ""))
    async with AppDriver(game) as player:
        await player.press("enter", "d", "E")
        assert (player.battle.round, player.battle.actor.name) == (1, "Vega")


@async_test
async def test_the_computer_finishes_the_fight_only_when_told_twice():
    sure = unit("Vega", (1, 1), more="skills = { Carbine = 9 }")
    async with AppDriver(game_of(scenario(sure, unit("Raider", (10, 3))))) as player:
        await player.press("enter", "A", "escape")
        assert player.commands() == []
        await player.press("A", "enter")
        assert isinstance(player.app.screen, ResultPage)
        assert player.battle.sides[0].control is Control.HUMAN


@async_test
async def test_the_fight_can_be_taken_back_from_the_computer():
    armoured = 'armour = "Cloth"'
    game = hot_seat(unit("Vega", (1, 1), upp="F7F777", more=armoured), TOUGH + armoured)
    async with AppDriver(game, speed="slow") as player:
        await player.press("enter", "A")
        await player.pilot.press("enter")
        await player.press("escape")
        assert player.screen.orders and not player.battle.outcome


@async_test
async def test_a_turn_ends_by_itself_when_move_and_action_are_spent_and_says_so_first():
    async with AppDriver(hot_seat(PAIR, TOUGH)) as player:
        await player.press("enter", "shift+right", "right", "right", "right")  # the whole 12 m
        assert "which ends the turn" in player.text
        await player.press("enter", "f")
        assert kinds(player) == ["Move", "EndTurn"]
        assert "which leaves a move" in player.text
        await player.press("escape", "right", "enter", "f")
        assert "which ends the turn" in player.text


@async_test
async def test_a_key_meant_for_a_turn_that_has_just_ended_is_dropped():
    async with AppDriver(hot_seat(PAIR)) as player:
        player.pause_between_turns = 60
        await player.press("enter", "shift+right", "shift+right", "enter", "e", "c")
        assert kinds(player) == ["Move", "EndTurn"]
        assert "That turn had already ended. Now Lind is to act." in player.text
        await player.press("right", "enter", "e")
        assert kinds(player)[2:] == ["Move", "EndTurn"]


@async_test
async def test_an_ended_turn_is_undone_with_the_move_that_spent_it():
    async with AppDriver(hot_seat(PAIR)) as player:
        start = player.battle.actor.cell
        await player.press("enter", "c", "u", "shift+right", "shift+right", "enter")
        assert player.battle.actor.name == "Lind"
        await player.press("u")
        assert (player.commands(), player.battle.actor.cell) == ([], start)


@async_test
async def test_a_turn_that_an_attack_spent_stays_ended():
    async with AppDriver(hot_seat(PAIR, TOUGH + "count = 2")) as player:
        await player.press("enter", "right", "enter", "f")
        await player.click("  single ")
        await player.press("enter", "u")
        assert kinds(player) == ["Move", "Attack", "EndTurn"]
        assert "can be undone" in player.text


def test_an_undone_end_of_turn_is_kept_in_the_save(tmp_path):
    first = hot_seat(PAIR)
    game = Game.start(first.battle.setup, first.battle.seed, tmp_path / "battle.jsonl")
    game.play(commands.TakeCover())
    game = Game.resume(game.path)
    game.undo()
    game = Game.resume(game.path)
    assert (game.battle.actor.name, game.battle.actor.taking_cover) == ("Vega", False)
    game.play(commands.EndTurn())
    game.play(commands.EndTurn())
    assert not game.can_undo  # the other side has seen its turn begin
    game.play(commands.EndTurn())
    assert not game.can_undo  # initiative has been rolled


def test_a_good_cell_has_cover_and_a_shot():
    view = game_of(scenario(unit("Vega", (2, 3)), unit("Raider", (10, 1)))).referee.view
    orders = Orders(view)
    found = good_cells(view, orders.choices.reach, orders.choices.enemies)
    assert view.grid.cell(4, 1) in [good.cell for good in found]  # behind the crate
    assert all(view.board.has_cover(good.cell, orders.choices.enemies[0].cell) for good in found)


def test_shelter_is_better_than_one_shot_in_the_open_against_many_guns():
    corner = "\n##########\n#........#\n#.########\n#.########\n##########\n"
    raiders = unit("Raider", (8, 1), more="count = 4")
    game = game_of(scenario(unit("Vega", (1, 1)), raiders, corner))
    good = Orders(game.referee.view).next_good_cell()
    assert good.covered and game.battle.board.grid.place(good.cell)[1] > 1


def test_a_blade_is_offered_base_contact():
    view = hot_seat(unit("Vega", (11, 2), '"Sword"'), TOUGH).referee.view
    assert view.board.contact(view.enemies()[0].cell) >> Orders(view).next_good_cell().cell & 1


async def take_turn(player, press):
    """Find cover unless it is no better than staying, attack, and end the turn."""
    turn, orders = player.battle.turn, player.screen.orders
    here = orders.actor.cell
    if (
        not any(good.cell == here for good in orders.choices.good_cells)
        and orders.choices.good_cells
    ):
        await press("C", "F" if orders.choices.good_cells[0].has_attack else "enter")
    while player.battle.turn is turn and "F " in player.rows[-2]:
        await press("F")
    if player.battle.turn is turn:
        await press("e")


def keys_one_by_one(recording):
    """The fewest arrows, `f`, Enter and `e` that give the first side's commands."""
    battle, keys = Game.start(recording.setup, recording.seed).battle, 0
    grid = battle.board.grid
    for step in recording.steps[1:]:
        turn, actor = battle.turn, battle.actor
        match step.command if actor.side == 0 else None:
            case commands.Move(path):
                ends = zip(grid.place(actor.cell), grid.place(path[-1]), strict=True)
                far = [abs(a - b) for a, b in ends]
                keys += 1 + sum(min(n, 1 + abs(n - 5)) for n in far)  # shift moves five
            case commands.Attack():
                keys += 1 if turn.volley else 2
            case commands.EndTurn():
                keys += turn.may_move or not turn.acted
        for event in step.events:
            event.apply(battle)
    return keys


@async_test
async def test_the_first_fight_takes_a_third_fewer_keys_than_one_command_at_a_time():
    setup = loader.load("first-fight").setup
    marshals, scavengers = setup.sides
    setup = evolve(setup, sides=(marshals, evolve(scavengers, control=Control.HUMAN)))
    pressed = []
    async with AppDriver(first_to_act(setup)) as player:

        async def press(*keys):
            pressed.extend(keys)
            await player.press(*keys)

        await player.press("enter")
        while not player.battle.outcome:
            await (player.press("E") if player.battle.actor.side else take_turn(player, press))
        assert player.battle.outcome.winner == 0
        assert len(pressed) <= 2 / 3 * keys_one_by_one(player.screen.game.recording)
