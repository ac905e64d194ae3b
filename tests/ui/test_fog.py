"""Under the fog of war, no screen tells a player what the other side has or wants."""

import math
import re

import pytest
from attrs import evolve

from tactical.ai.player import Choice
from tactical.engine.commands import EndTurn
from tactical.engine.gm.commands import SeeAll
from tactical.engine.gm.corrections import SetWounds
from tactical.engine.mechanics.manual_dice import DiceRequest, DiceWantedError
from tactical.engine.model.battle import Battle
from tactical.engine.model.combatant import Status
from tactical.engine.model.setup import Control
from tactical.saves.game import Game
from tactical.scenario import loader
from tactical.ui.battle.typed_dice import with_typed_dice
from tactical.ui.home import entries
from tactical.ui.replay.screen import ReplayScreen
from tactical.ui.widgets import cards
from tactical.ui.widgets.perspective import Perspective, opening_scene, scene_of
from tests.ui.driver import AppDriver, async_test, first_to_act, scenario, unit

ROOMS = """
################
#......#.......#
#......#.......#
#......+.......#
#......#.......#
################
"""
PLACES = """
zones = [{ name = "the secret dais", at = [2, 1] }]
features = [{ name = "the console", at = [14, 4] }]
"""
PLOT = """objectives = [
    { kind = "protect", units = ["Secretboss"] },
    { kind = "hold", zone = "the secret dais", rounds = 7 },
]
"""
BOSS = unit("Secretboss", (10, 1))
LATE = unit("Latecomer", (13, 1), more="count = 4\narrives = 3")


def text_of(theirs=PLOT + BOSS + LATE, extra=PLACES, **options):
    return scenario(unit("Vega", (1, 1)), theirs, ROOMS, extra=extra, **options)


def setup_of(*args, **options):
    return loader.parse(text_of(*args, **options)).setup


def plain(lines):
    return "\n".join(line.plain for line in lines)


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
@async_test
async def test_the_screens_are_the_same_whatever_the_enemy_has_or_wants(size):
    async def screens(setup):
        async with AppDriver(first_to_act(setup), size) as player:
            seen = [player.text]
            for key in "enter", "right", "b", "escape", "l", "escape", "z":
                await player.press(key)
                seen.append(player.text)
            return seen

    bare = setup_of('objectives = [{ kind = "eliminate" }]\n' + BOSS, PLACES.split("\n")[2])
    assert await screens(setup_of()) == await screens(bare)


def test_a_briefing_tells_your_own_side_and_without_fog_every_side():
    assert "Crew (1, you): be the last side standing." in plain(cards.briefing(setup_of()))
    told = plain(cards.briefing(evolve(setup_of(), fog=False)))
    assert "Raiders (5, computer, veteran): protect Secretboss and hold" in told


def test_people_who_share_the_screen_open_on_nobodys_secrets():
    setup = setup_of(control="human")
    assert not any(map(str.isdigit, plain(cards.briefing(setup))))
    assert [token.text for token in opening_scene(setup).tokens.values()] == ["◈?"]


def shared(game):
    people = AppDriver(game, (140, 40))
    people.plays_every_side = False
    return people


def words(people):
    return " ".join(re.findall(r"\w+", people.text))


@async_test
async def test_the_map_is_hidden_between_two_peoples_turns_until_enter():
    async with shared(first_to_act(setup_of(control="human"))) as people:
        await people.press("enter")
        await people.take_the_screen()
        await people.press("e", "space", "escape", "q")
        await people.pilot.click(offset=(0, 0))
        assert words(people) == "Hand over Pass the screen to Raiders enter ready"
        people.app.screen.pause = math.inf  # a key that was held down since the last turn
        await people.press("enter")
        await people.take_the_screen()
        assert "Secretboss" in people.text and "Vega" not in people.text
        assert people.screen.orders.actor.name == "Secretboss"


@pytest.mark.parametrize(("side", "name"), [(0, "Crew"), (1, "Raiders")])
@async_test
async def test_a_new_battle_shows_nobodys_view_until_the_first_to_act_is_ready(side, name):
    games = (Game.start(setup_of(control="human"), seed) for seed in range(50))
    async with shared(next(game for game in games if game.battle.actor.side == side)) as people:
        assert "Secretboss" not in people.text and "Vega" not in people.text
        await people.press("enter")
        assert words(people) == f"Hand over Pass the screen to {name} enter ready"


@async_test
async def test_a_saved_battle_shows_nobodys_view_until_whoever_is_to_act_is_ready():
    game = first_to_act(setup_of(control="human"))
    game.play(EndTurn())
    async with shared(game) as people:
        assert words(people) == "Hand over Pass the screen to Raiders enter ready"
        await people.take_the_screen()
        assert people.screen.orders.actor.name == "Secretboss"


@async_test
async def test_the_view_stays_with_whoever_lets_the_computer_finish(monkeypatch):
    def play_until_the_raiders_have_begun(view):
        viewers.append(people.screen.controller.playback.viewer)
        people.screen.controller.auto_finishing = view.side == 0
        return Choice(EndTurn())

    viewers = []
    monkeypatch.setattr("tactical.ai.hint", play_until_the_raiders_have_begun)
    async with shared(first_to_act(setup_of(control="human"))) as people:
        await people.press("enter")
        await people.take_the_screen()
        await people.press("A", "enter")
        assert viewers == [0, 0] and people.is_handing_over


@pytest.mark.parametrize("case", ["no fog", "refereed", "alone"])
@async_test
async def test_there_is_no_hand_over_where_nothing_is_private(case):
    setup = setup_of(control="computer" if case == "alone" else "human")
    game = first_to_act(evolve(setup, fog=case != "no fog"))
    if case == "refereed":
        game.apply_gm(SeeAll(True))
    async with shared(game) as people:
        await people.press(*["enter"] * (case != "refereed"), "e")
        assert EndTurn() in people.commands()
        assert people.screen.orders and not people.is_handing_over


def test_a_person_who_plays_the_second_side_is_not_shown_the_first():
    setup = setup_of(control="human")
    setup = evolve(setup, sides=(evolve(setup.sides[0], control=Control.COMPUTER), setup.sides[1]))
    assert "Crew (1" not in plain(cards.briefing(setup))
    assert "Raiders (5, you)" in plain(cards.briefing(setup))
    assert {token.text for token in opening_scene(setup).tokens.values()} == {"◈?", "Se"}


def test_the_home_preview_names_no_enemy_objective_even_in_a_warning(tmp_path):
    path = tmp_path / "sealed.toml"
    path.write_text(text_of().replace("+", "|"), encoding="utf-8")
    assert "the secret dais" in loader.load(path).warnings[0]
    lines, scene = entries.entry_at(path).describe()
    assert "secret" not in plain(lines).lower()
    assert "1 warning" in plain(lines)
    assert not scene.layers


def test_a_task_that_an_enemy_did_out_of_sight_is_not_shown_as_done():
    battle = Battle.begin(setup_of(), 0)
    battle.done, console = ((0, 1),), battle.setup.features[0].cell
    marks = [scene_of(battle, Perspective.of(battle, side)).tokens[console].text for side in (0, 1)]
    assert marks == ["◈?", "ok"]


@async_test
async def test_an_unfinished_battle_replays_as_its_player_saw_it(monkeypatch):
    monkeypatch.setattr("tactical.ui.replay.scrubber.Scrubber.trace", lambda self: None)
    async with AppDriver(size=(140, 40)) as player:
        replay = ReplayScreen(Game.start(setup_of(), 1).recording)
        await player.app.push_screen(replay)
        await player.settle()
        assert "as Crew saw it" in player.text
        assert replay.panels.roster.size.height == 4  # two headings, Vega and "None seen yet."
        await replay.run_action("replay_odds")
        await player.settle()
        assert "That shows every side." in player.text
        await replay.run_action("battle_story")
        await replay.workers.wait_for_complete()
        await player.settle()
        assert "Crew (Vega) faced" in player.text
        assert "Secretboss" not in player.text
        await player.press("escape")
        await player.press("b")
        assert "Secretboss" not in player.text
        await player.press("escape", "v", "v", "b")
        assert "protect Secretboss" in player.text


@async_test
async def test_a_question_for_typed_dice_names_no_unseen_enemy(monkeypatch):
    battle = Game.start(setup_of(), 1).battle
    request = DiceRequest(2, 6, "for Vega to save against Secretboss's gaze")

    def take(_):
        raise DiceWantedError(request, [])

    async with AppDriver(size=(140, 40)) as player:
        monkeypatch.setattr(player.app, "push_screen_wait", player.app.push_screen)
        await with_typed_dice(player.app, battle, 0, take)
        await player.settle()
        assert "for Vega to save against someone unseen's gaze" in player.text


@async_test
async def test_an_unfinished_replay_has_no_curve_or_unseen_casualty_in_a_sides_view(monkeypatch):
    monkeypatch.setattr("tactical.ui.replay.scrubber.Scrubber.trace", lambda self: None)
    game = first_to_act(setup_of(BOSS + unit("Other", (12, 3))))
    game.apply_gm(SetWounds(1, (0, 0, 0), Status.DEAD))

    def rows(player):
        return [row for row in player.rows if "Step 1/" in row or row.split()[1:2] == ["?"]]

    async with AppDriver(size=(140, 40)) as player:
        await player.app.push_screen(ReplayScreen(game.recording))
        await player.press("c")
        (track,) = rows(player)
        assert "×" not in track and "Nobody falls after this" in player.text
        await player.press("p")
        assert "That shows every side" in player.text
        await player.press("v", "v")
        *curves, track = rows(player)
        assert "×" in track and len(curves) == 2
