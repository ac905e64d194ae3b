"""Where the fuzzer's sittings start, so that between them they reach every screen."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.support.random_scenarios import (
    COMMON_SWITCHES,
    GRENADES,
    VARIANTS,
    generated_scenario,
)
from tactical import ai
from tactical.campaign import campaign_file
from tactical.campaign.career import founding
from tactical.campaign.career.run import Career
from tactical.campaign.progress import CampaignRun, camp_after
from tactical.engine.gm.commands import StartRefereeing, TypeDice
from tactical.rules import LOADERS
from tactical.saves import reader
from tactical.scenario import library, loader
from tactical.scenario.draft import Draft
from tactical.ui.battle.screen import BattleScreen
from tactical.ui.camp.screen import CampScreen
from tactical.ui.career.founding_screen import FoundingScreen
from tactical.ui.career.screen import CareerScreen
from tactical.ui.editor.screen import EditorScreen
from tactical.ui.new_game import new_game
from tactical.ui.replay.follower import FollowerScreen
from tactical.ui.replay.screen import ReplayScreen
from tactical.util.folders import bundled_folder, files_in, user_folder

_FACE_OFF = """
title = "Face-off"
ruleset = "mesh"
map = { grid = "........" }

[[sides]]
name = "Crew"
units = [{ name = "Vega", at = [0, 0], upp = "777777", weapons = ["Carbine"] }]

[[sides]]
name = "Raiders"
units = [{ name = "Raider", at = [7, 0], upp = "777777", weapons = ["Carbine"] }]
"""


class Route(NamedTuple):
    screen: Callable  # given dice, it makes the screen that lies over home, if any
    # Pressed first, and again now and then. `wait` lets long work finish, `!name` runs an action
    # that has no key, and `<name` pastes one of the importers' samples.
    keys: str = ""
    live_odds: bool = False

    def opening(self, dice):
        def open_it(app):
            if screen := self.screen(dice):
                app.push_screen(screen)

        return open_it


def home(_dice):
    return None


def saved(dice):
    """Home, with a battle to continue."""
    _game(dice).close()


def battle(dice, ruleset=None):
    return BattleScreen(_game(dice, ruleset))


def skirmish(dice, variant=None, *, deploys=False):
    """A random file, with all that the bundled ones lack: grenades, powers and every switch."""
    table = generated_scenario(dice.randrange(10**6), variant)
    table["house_rules"] |= dict.fromkeys(COMMON_SWITCHES, True)
    for side in table["sides"]:
        side["ai"] = "veteran"
        side.pop("deploy", None)
    table["sides"][0] |= {"deploy": "the yard"} if deploys else {}
    for unit in table["sides"][0]["units"]:
        unit.pop("arrives", None)
        if not any("Grenade" in str(weapon) for weapon in unit["weapons"]):
            unit["weapons"] = [*unit["weapons"], dice.choice(GRENADES)]
    return BattleScreen(new_game(loader.build(table).setup))


def deployment(dice):
    return skirmish(dice, deploys=True)


def typed_dice(_dice):
    """Whoever acts first has a shot, and its dice are to be typed."""
    game = new_game(loader.parse(_FACE_OFF).setup)
    game.apply_gm(StartRefereeing())
    game.apply_gm(TypeDice((0, 1)))
    return BattleScreen(game)


def two_people(_dice):
    """They share the screen under fog, so it is handed over at every turn."""
    text = _FACE_OFF.replace('"Raiders"', '"Raiders"\ncontrol = "human"')
    return BattleScreen(new_game(loader.parse(text).setup))


def ended(dice):
    return BattleScreen(_fought(_game(dice)))


def replay(dice):
    return ReplayScreen.of(reader.load(_example(dice)))


def follower(dice):
    path = _example(dice)
    return FollowerScreen(path, reader.load(path), 0)


def editor(dice, ruleset=None):
    return EditorScreen(Draft.open(_scenario(dice, ruleset)))


def duel(_dice):
    return EditorScreen(Draft.open(bundled_folder("scenarios") / "duel.toml"))


def camp(dice, ruleset):
    game = _fought(_game(dice, ruleset))
    game.close()
    return CampScreen(*camp_after(game.path))


def campaign_battle(dice):
    return BattleScreen(_journey(dice).resume())


def campaign_camp(dice):
    journey = _journey(dice)
    _fought(journey.resume()).close()
    return CampScreen(*camp_after(journey.save))


def new_career(_dice):
    return FoundingScreen()


def career(dice, jobs=0):
    seed = dice.randrange(1000)
    begun = Career.begin(f"Crew {seed}", founding.roll_crew(dice.choice(list(LOADERS)), seed), seed)
    for _ in range(jobs):
        _fought(begun.take(dice.choice(begun.state.offers)))
        begun.settle()
    return CareerScreen(begun)


def job_done(dice):
    """The crew is yet to come home."""
    screen = career(dice)
    _fought(screen.career.take(screen.career.state.offers[0]))
    return screen


def _scenario(dice, ruleset=None):
    listed = [e for e in library.listing() if e.bundled and ruleset in (None, e.ruleset)]
    return dice.choice(listed).path


def _game(dice, ruleset=None):
    return new_game(loader.load(_scenario(dice, ruleset)).setup)


def _fought(game):
    while game.battle.turn:
        game.play(*ai.choose(game.referee.view))
    return game


def _example(dice):
    return Path(
        shutil.copy(dice.choice(files_in(bundled_folder("saves"), ".jsonl")), user_folder())
    )


def _journey(dice):
    return CampaignRun.begin(
        campaign_file.load(dice.choice(files_in(bundled_folder("campaigns"), ".toml")))
    )


_HOME = ("", "o", "k wait", "a", "a right right enter", "slash", "f", "p", "n enter", "v", "v f6")
_HOME += ("!new_battle", "!new_battle enter wait", "v wait f5")
_GM = ("w enter", "p enter", "d enter", "h enter", "a enter", "a enter enter", "x", "g enter")
_GM += ("c enter", "m enter", "o", "t enter", "n", "r e u")
_EDITING = ("", "e", "s enter", "a", "M", "n enter", "O", "k", "Z enter right enter", "W", "P")
_EDITING += ("H", "R", "K")
_PASTED = ("typed-lines.txt", "twodsix-actor.json", "animal-classic.txt", "watabou.json")
ROUTES = (
    *(Route(home, keys) for keys in _HOME),
    Route(saved, "r"),
    *(Route(partial(battle, ruleset=name), keys) for name in LOADERS for keys in ("", "f f")),
    *(Route(partial(skirmish, variant=name), keys) for name in VARIANTS for keys in ("p", "x")),
    *(Route(partial(skirmish, variant=name), "a") for name in LOADERS),
    *(Route(skirmish, f"j {keys}") for keys in _GM),
    Route(deployment, "wait"),
    Route(ended),
    Route(replay),
    *(Route(replay, keys) for keys in ("a wait", "P", "o")),
    Route(follower),
    *(Route(editor, keys) for keys in _EDITING),
    Route(editor, "N m a p full_stop d d 2 v t t enter wait"),
    Route(editor, "b enter q"),
    *(Route(duel, f"<{name} wait") for name in _PASTED),
    Route(partial(editor, ruleset="mutant-future"), "<monster-block.txt wait"),
    Route(duel, "j A space 7 7 7 7 7 7 tab wait"),
    Route(duel, "g enter enter wait"),
    Route(duel, "X enter wait"),
    Route(duel, "wait h v", live_odds=True),
    *(Route(partial(camp, ruleset=name), "r") for name in LOADERS),
    Route(campaign_battle),
    Route(campaign_camp),
    Route(typed_dice, "F"),
    *(Route(new_career, keys) for keys in ("", "f")),
    *(Route(career, keys) for keys in ("", "o enter", "enter enter enter enter A", "a", "e")),
    *(Route(partial(career, jobs=1), keys) for keys in ("", "dollar_sign", "b p", "w", "c")),
    Route(two_people, "e"),
    Route(job_done, "enter"),
)
