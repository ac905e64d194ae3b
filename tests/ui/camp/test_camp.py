import pytest

from tactical.campaign.camp import Camp
from tactical.campaign.progress import camp_after
from tactical.saves import library
from tactical.saves.game import Game
from tactical.scenario import loader
from tactical.ui.guarded_screen import ActionClicked
from tests.campaign.sample_campaign import fight, keep
from tests.ui.driver import ROOM, AppDriver, async_test

WASTES = f"""
title = "Wastes"
ruleset = "mutant-future"
[map]
grid = '''{ROOM}'''
[[sides]]
name = "Band"
[[sides.units]]
name = "Wick [b]"
at = [1, 1]
kind = "pure-human"
level = 9
abilities = {{ str = 18, int = 16 }}
weapons = ["Long Sword"]
skills = ["Medical"]
[[sides.units]]
name = "Dray"
at = [1, 3]
kind = "pure-human"
wounds = [20]
[[sides]]
name = "Foes"
[[sides.units]]
name = "Foe"
at = [2, 1]
kind = "creature"
hit_dice = 1
weapons = ["Club", {{ name = "Laser Pistol", understood = false }}]
"""


@pytest.fixture(autouse=True)
def known_seeds(monkeypatch):
    monkeypatch.setattr("tactical.campaign.progress.fresh_seed", iter(range(1, 99)).__next__)


def party(camp):
    return [(m.name, m.health(), camp.gear(m.name)) for m in camp.members], camp.journal, camp.pile


def after_the_wastes():
    setup = loader.parse(WASTES).setup
    return fight(Game.start(setup, 1, library.new_path(setup))).path


def in_camp(save, **options):
    return AppDriver(opening=lambda app: app.open_stage(*camp_after(save)), **options)


async def go_to(player, title):
    home = player.app.screen
    home.choices.highlighted = [item and item.title for item in home.items].index(title)
    await player.settle()


async def let_the_computer_fight(player):
    """Through the GM's menu, from the briefing."""
    for key in "j", "down", "down", "down", "enter", "enter", "down", "down", "enter", "escape":
        await player.pilot.press(key)
        await player.pilot.pause()
    await player.settle()


@async_test
async def test_a_party_goes_through_two_battles_quitting_at_every_stage(user_folder):
    keep(user_folder)
    async with AppDriver() as player:
        await go_to(player, "Campaigns and careers")
        await player.press("enter")
        await go_to(player, "Two fights")
        await player.press("enter")
        assert "It begins." in player.text
        first = player.screen.game.path
    async with AppDriver() as player:  # quit at the briefing
        assert "battle 1" in player.text
        await player.press("enter")
        assert player.screen.game.path == first
        await let_the_computer_fight(player)
        assert "Crew won" in player.text
        rounds = player.battle.units[0].weapons[0].rounds
        assert rounds < 40
    async with AppDriver() as player:  # quit at the result
        await player.press("enter")
        assert "It goes on." in player.text
        await player.press("enter")
        assert "1 hour left" in player.text
        assert "STR  5/7  DEX 10/10 END  4/7" in player.text
        await player.click("Jack")
        await player.click("Give it to Okoro")
        await player.press("m")
        assert "Okoro, treated by Vega, will be at STR 7/7, DEX 10/10, END 7/7" in player.text
        await player.press("enter")
        kept = party(player.app.screen.camp)
    async with AppDriver() as player:  # quit in camp, before resting
        assert "camp after battle 1" in player.text
        await player.press("enter", "enter")
        assert party(player.app.screen.camp) == kept
        assert "treated by Vega" in player.text
        await player.press("r", "enter")
        kept = party(player.app.screen.camp)
    async with in_camp(first) as player:  # the same camp again, by its save
        assert party(player.app.screen.camp) == kept
        assert "30 minutes left" in player.text
        await player.press("n", "enter")
        assert "Fight two" in player.text
    async with AppDriver() as player:  # quit as the second battle began
        await player.press("enter")
        vega, okoro, _ = player.battle.units
        assert vega.weapons[0].rounds == rounds
        assert (okoro.stats.health, okoro.stats.sheet.armour) == ((7, 10, 7), "Jack")
        await let_the_computer_fight(player)
        await player.press("c")
        assert "All is well." in player.text
        await player.press("enter", "q")
        assert "Continue" not in player.text
    assert len(library.saved_battles()) == 2


@async_test
async def test_opening_a_camp_twice_neither_heals_twice_nor_rolls_again():
    save = after_the_wastes()
    async with in_camp(save) as player:
        await player.click("Dray")
        await player.press("c", "m")
        # A pure human heals 3, or 6 on the carer's roll of INT 16 or under; comfort adds 1.
        assert "regains 4 (20.0%), 7 (80.0%)" in player.text
        await player.press("enter", "r", "enter", "j")
        assert "Wick [b], Medical on Dray with INT 16: 1d20 [" in player.text
        camp = player.app.screen_stack[-2].camp
        assert camp.member("Dray").sheet.wounds in ((16,), (13,))
        kept = camp.path.read_bytes()
    async with AppDriver(size=(160, 48)) as player:
        await go_to(player, "Wastes")
        await player.press("c")
        assert "8 hours passed" in player.text
        assert party(player.app.screen.camp) == party(camp)
    assert camp.path.read_bytes() == kept


@async_test
async def test_an_artifact_is_worked_out_on_its_chart_and_carried_to_another_scenario():
    save = after_the_wastes()
    async with in_camp(save, ascii_only=True) as player:
        assert "Laser Pistol: 10/10 rounds, not yet" in player.text
        await player.press("w")
        assert "1d10, INT 16 -2" in player.text
        await player.press("enter", "enter", "enter")
        assert not Camp.open(save).artifacts_to_study  # kept before a roll is shown
        await player.press("enter", "e")
        assert "F: understood." in player.text
        await player.press("q")
        await player.click("Laser Pistol: 10/10 rounds")
        await player.click("Give it to Wick")
        await player.click("Dray ")
        await player.press("s", "n")
        assert "Dray will sit it out." in player.text
        assert "Trouble in the hold" not in player.text
        await player.click("The glass crater")
        (wick,) = player.battle.friends[0]
        assert [carried.weapon.name for carried in wick.weapons[:2]] == [
            "Long Sword",
            "Laser Pistol",
        ]


@async_test
async def test_a_stray_second_click_leaves_no_menu_of_gear_that_has_gone():
    async with in_camp(after_the_wastes()) as player:
        screen = player.app.screen
        await player.click("Laser Pistol: 10/10 rounds")
        player.app.screen.answer(1)  # give it to Wick
        screen.action_loot()  # in the same moment
        await player.settle()
        assert not any("Laser" in option.label for option in player.app.screen._options)
        await player.press("escape")
        assert player.app.screen is screen
        assert [item.name for item in screen.camp.pile] == ["Club"]
        screen.action_pick_loot(1)  # the row that has just gone
        await player.settle()
        assert player.app.screen is screen


@async_test
async def test_a_double_click_on_gear_opens_one_menu():
    async with in_camp(after_the_wastes()) as player:
        screen = player.app.screen
        for _ in range(2):
            screen.post_message(ActionClicked("pick_loot(0)"))
        await player.settle()
        assert player.app.screen_stack[-2] is screen
