"""One battle fought by the computer, with every step kept."""

from tactical import ai
from tactical.engine.model.setup import Setup
from tactical.saves.game import Game


def recorded_battle(setup: Setup, seed: int) -> Game:
    """The battle that a simulation fights for this seed, recorded in memory."""
    game = Game.start(setup, seed)
    while game.battle.turn:
        game.play(*ai.choose(game.referee.view))
    return game
