"""Cepheus on the battle screen."""

from attrs import evolve

from tactical.engine.commands import UseAbility
from tactical.engine.events import Attacked
from tactical.saves.game import Game
from tests.builders import field, setup_of, side, unit
from tests.ui.battle.test_gm_menu import Gm
from tests.ui.driver import AppDriver, async_test
from tests.ui.test_fog import words

SKILLED = {"Slug Rifle": 0}


def duel(fog=False):
    """Both sides are people, and Ann's DEX puts her first whatever the dice."""
    ann = unit("Ann", 1, 1, "Rifle", upp="7Z7777", skills=SKILLED)
    bob = unit("Bob", 7, 1, "Rifle", upp="717777", skills=SKILLED, reactions="ask")
    setup = setup_of(field(16, 3), ann, side(bob, control="human"), ruleset="cepheus")
    return Game.start(evolve(setup, fog=fog), 1, None)


def dodge(game):
    (attacked,) = [event for event in game.recording.events() if isinstance(event, Attacked)]
    return dict(attacked.roll.modifiers)["dodge"]


@async_test
async def test_c_crouches_and_leaves_the_action():
    async with AppDriver(duel()) as player:
        await player.press("enter", "c")
        assert player.commands() == [UseAbility("Crouch")]
        assert "crouched" in player.text and "Act, or move 6 m" in player.text


@async_test
async def test_the_target_s_player_is_asked_whether_to_dodge():
    game = duel()
    async with Gm(game) as player:
        await player.press("enter", "f", "enter")
        assert "Ann attacks Bob: Rifle" in player.text
        await player.press("down", "enter")
        assert dodge(game) == -1


@async_test
async def test_under_fog_the_target_s_player_is_asked_with_the_attackers_map_hidden():
    async def hand_to(side):
        assert words(player) == f"Hand over Pass the screen to {names[side]} enter ready"
        await player.take_the_screen()

    game = duel(fog=True)
    names = [each.name for each in game.battle.setup.sides]
    async with Gm(game) as player:
        await player.press("enter")
        await hand_to(0)
        await player.press("f", "enter")
        await hand_to(1)
        assert "Ann attacks Bob: Rifle" in player.text and "Round 1" not in player.text
        await player.press("down", "enter")
        await hand_to(0)
        assert "Red won" in player.text
        assert dodge(game) == -1
