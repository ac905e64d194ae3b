"""Placing a side before the first round."""

import pytest

from tactical import ai
from tactical.engine.commands import Delay, Deploy, EndTurn, Move
from tactical.engine.commands.execution import play
from tactical.engine.events import Deployed
from tactical.engine.events.gm import Painted
from tactical.engine.mechanics.objectives import known_zones
from tactical.engine.model.battle import Battle, Phase
from tactical.grid.terrain import Terrain
from tactical.narration.log import event_line
from tactical.saves.game import Game
from tactical.util.errors import BadInputError
from tests.builders import cell, field, path, setup_of, side, stage, unit, where, who

ZONES = {
    "zones": [
        {"name": "west", "at": [0, 0], "size": [4, 5]},
        {"name": "east", "at": [16, 0], "size": [4, 5]},
    ]
}
OURS = side(unit("Ann", 0, 0, "Carbine"), unit("Bo", 0, 1, "Sword"), deploy="west")


def deploying(theirs=None, grid=None, ours=OURS, **keys):
    theirs = theirs or unit("Cy", 19, 0, "Carbine")
    return stage(grid or field(20, 5), ours, theirs, map=ZONES, fog=True, **keys)


def test_sides_deploy_in_order_and_nobody_is_sighted_until_all_have():
    referee = deploying(side(unit("Cy", 19, 0), deploy="east"))
    play(referee, Deploy((0, 1), path(referee, (0, 1), (3, 4))))
    assert (referee.battle.phase, referee.view.side) == (Phase.DEPLOYMENT, 1)
    assert not any(view.enemies() or view.ghosts() for view in referee.views)
    play(referee, Deploy())
    assert [where(referee, name) for name in ("Ann", "Bo", "Cy")] == [(0, 1), (3, 4), (19, 0)]
    assert referee.battle.round == 1 and all(view.enemies() for view in referee.views)


def test_refusals():
    referee = deploying()
    view, inside = referee.view, cell(referee, 1, 1)
    assert "no free cell" in Deploy((0,), (cell(referee, 4, 0),)).refusal(view)
    assert "share" in Deploy((0,), (who(referee, "Bo").cell,)).refusal(view)
    assert "Only those" in Deploy((2,), (inside,)).refusal(view)
    assert all("yet to deploy" in c.refusal(view) for c in (EndTurn(), Delay(), Move((inside,))))
    play(referee, Deploy())
    assert "only before" in Deploy().refusal(referee.view)


def test_nobody_deploys_into_a_wall_that_the_gm_has_painted():
    referee = deploying()
    walled = cell(referee, 2, 2)
    referee.emit(Painted(Terrain.WALL, (walled,)))
    assert "no free cell" in Deploy((0,), (walled,)).refusal(referee.view)


def test_an_unseen_enemy_in_the_zone_is_not_given_away_by_a_refusal():
    referee = deploying(unit("Cy", 3, 3))
    play(referee, Deploy((0,), (cell(referee, 3, 3),)))
    assert referee.battle.touching(who(referee, "Ann")) == [who(referee, "Cy")]


def test_the_enemy_learns_neither_the_zone_nor_the_places():
    referee = deploying()
    event = Deployed(0, (0,), (cell(referee, 2, 2),))
    assert event_line(event, referee.battle, 0).text == "Deployment of Red: Ann at 2,2."
    assert event_line(event, referee.battle, 1) is None
    assert 0 not in known_zones(referee.battle.setup, secret=(0,))


def test_a_save_holds_it_before_and_after(tmp_path):
    setup = setup_of(field(20, 5), OURS, unit("Cy", 19, 0), map=ZONES)
    game = Game.resume(Game.start(setup, 1, tmp_path / "a.jsonl").path)
    place = setup.board.grid.cell(2, 2)
    game.play(Deploy((1,), (place,)))
    assert Game.resume(game.path).battle.units[1].cell == place


def test_an_unknown_zone_is_an_error():
    with pytest.raises(BadInputError, match='did you mean "west"'):
        setup_of(field(20, 5), OURS | {"deploy": "wets"}, unit("Cy", 19, 0), map=ZONES)


def test_a_veteran_puts_its_gun_behind_cover_and_leaves_its_sentry():
    grid = ["." * 20] * 2 + ["...=" + "." * 16] * 3
    sentry = unit("Di", 1, 0, "Carbine", temperament="sentry")
    referee = deploying(grid=grid, ours=OURS | {"units": [*OURS["units"], sentry]})
    play(referee, ai.hint(referee.view).command)
    assert referee.battle.board.has_cover(who(referee, "Ann").cell, who(referee, "Cy").cell)
    assert where(referee, "Di") == (1, 0)


def test_a_battle_can_be_fought_on_from_its_deployment():
    battle = deploying().battle.copy()
    assert ai.fight(battle).outcome == ai.fight(Battle.begin(battle.setup, 0)).outcome
