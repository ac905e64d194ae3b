"""Spoilt input to the importers, the generator and `versus`. What they accept must then fight."""

import json
import random
import tomllib
from contextlib import closing, suppress
from pathlib import Path

from benchmarks.support.file_fuzzer import TEXTS, altered, answer, scratched, spoil, write_toml
from benchmarks.support.import_samples import SAMPLES, mangled, sample
from benchmarks.support.invariants import any_legal, check_state
from benchmarks.support.random_setups import typed_forces
from tactical.campaign.career.run import Career
from tactical.engine.commands.execution import open_battle, play
from tactical.engine.mechanics.referee import Referee
from tactical.engine.model.battle import Battle
from tactical.generation import forces, tables
from tactical.generation.missions import draw_mission
from tactical.generation.party import ready_crew
from tactical.generation.scenarios import scenario_table
from tactical.importers import recognition
from tactical.importers.crews import read_crew
from tactical.importers.forces import quick_fight
from tactical.importers.mending import Reading
from tactical.rules import LOADERS
from tactical.scenario import loader
from tactical.scenario.draft import Draft
from tactical.util.errors import BadInputError

TRAVELLER = ("mesh", "lite", "cepheus")
MAPS = ("watabou.json", "donjon.json", "donjon.tsv", "open-door.uvtt")
CREATURES = ("animal-cepheus.txt", "animal-classic.txt", "monster-block.txt")
ACTOR, LAYOUTS = "twodsix-actor.json", "layouts.toml"
PEOPLE = sorted({path.name for path in SAMPLES.iterdir()} - {*MAPS, *CREATURES, ACTOR, LAYOUTS})
ROWS = {"places": "place", "factions": "faction", "jobs": "job", "complications": "complication"}
SKIRMISH = 12  # commands


def spoilt(name, text, folder, rng):
    path, luck = folder / name, rng.random()
    if luck < 0.15:
        content = scratched(text.encode(), rng)
    elif luck < 0.8 and text.lstrip().startswith("{"):
        content = json.dumps(altered(json.loads(text), rng, [None])).encode()
    elif luck < 0.4:
        word = rng.choice(text.split())
        content = text.replace(word, rng.choice(TEXTS), 1).encode()
    else:
        content = mangled(text, rng).encode()
    path.write_bytes(content)
    return path


def skirmish(setup, rng):
    referee = Referee(Battle.begin(setup, 1))
    open_battle(referee)
    for _ in range(SKIRMISH):
        if referee.battle.turn:
            play(referee, any_legal(referee.view, rng).command)
            check_state(referee.battle)


def paste(path, ruleset):
    """As the editor reads it."""
    with suppress(BadInputError):
        text = path.read_text("utf-8", "replace")
        Reading(text, recognition.printed_rules(ruleset)).doubtful_lines()


def use_units(kind, path, ruleset, rng):
    roster = path.with_name("imported.toml")
    paste(path, ruleset)
    if answer("import", kind, path, "--ruleset", ruleset, "-o", roster):
        return False
    enemy = recognition.printed_rules(ruleset).ready_made()[0]["name"]
    try:
        skirmish(quick_fight(str(roster), enemy, "3m", "open", None).setup, rng)
    except BadInputError as error:
        assert "limit" in str(error), error
    if kind == "characters" and rng.random() < 0.1:
        with suppress(BadInputError):
            crew, _ = read_crew(rng.choice([path, roster]), ruleset)
            with closing(Career.begin("Crew", crew, 1)) as career:
                career.take(career.state.offers[0])
    return True


def typed_characters(seed, folder):
    rng, name = random.Random(seed), PEOPLE[seed % len(PEOPLE)]
    layouts = [text for text in tomllib.loads(sample(LAYOUTS)).values() if isinstance(text, str)]
    path = spoilt(name, rng.choice([sample(name), rng.choice(layouts)]), folder, rng)
    return use_units("characters", path, rng.choice(TRAVELLER), rng)


def twodsix_actor(seed, folder):
    rng, actor = random.Random(seed), json.loads(sample(ACTOR))
    actor["type"] = rng.choice([actor["type"], actor["type"], "animal", "robot"])
    kind = "creatures" if actor["type"] in ("animal", "robot") else "characters"
    path = spoilt(ACTOR, json.dumps(actor), folder, rng)
    return use_units(kind, path, rng.choice(TRAVELLER), rng)


def creatures(seed, folder):
    rng, name = random.Random(seed), CREATURES[seed % len(CREATURES)]
    ruleset = recognition.MONSTERS_RULESET if "monster" in name else rng.choice(TRAVELLER)
    return use_units("creatures", spoilt(name, sample(name), folder, rng), ruleset, rng)


def maps(seed, folder):
    rng, name = random.Random(seed), MAPS[seed % len(MAPS)]
    path, scenario = spoilt(name, sample(name), folder, rng), folder / "imported.toml"
    paste(path, "mesh")
    if answer("import", "map", path, "-o", scenario):
        return False
    _, problems = Draft.open(scenario).check()
    assert not [problem for problem in problems if "map" in problem.path], problems
    return True


def generator_tables(seed, folder):
    """One of the bundled rows, spoilt, as a file of the user's own."""
    rng = random.Random(seed)
    ruleset = rng.choice(list(LOADERS))
    bundled = sorted(Path(tables.__file__).with_name("data").glob("*.toml"))
    files = [tomllib.loads(path.read_text("utf-8")) for path in bundled]
    file = rng.choice([each for each in files if ruleset in each.get("rulesets", [ruleset])])
    key, asked = rng.choice([key for key in (*ROWS, "people") if key in file]), {}
    own = {key: file[key]}
    if key in ROWS:
        name = asked[ROWS[key]] = rng.choice(list(file[key]))
        own = {key: {name: file[key][name]}}
    (folder / "generator").mkdir()
    spoil(write_toml(folder / "generator" / "mine.toml", own), rng)
    try:
        party = ready_crew(ruleset, seed)
        mission = draw_mission(party, seed, **asked)
        table = scenario_table(mission, party, forces.party_strength(party))
        skirmish(loader.build(table).setup, rng)
    except BadInputError:
        return False
    return True


def versus(seed, _folder):
    """No file, but one of the forces or the range."""
    rng, (ruleset, (*typed, ground)) = random.Random(seed), typed_forces(seed)
    which = rng.choice([0, 0, 1, 1, 2])
    words = typed[which].split()
    words[rng.randrange(len(words))] = rng.choice([*TEXTS, "with", "in", "and", ",", "199", "a.b"])
    typed[which] = rng.choice([" ".join(words), mangled(typed[which], rng)]).replace("\0", "\1")
    try:
        skirmish(quick_fight(*typed, ground, ruleset).setup, rng)
    except BadInputError:
        return False
    return True


KINDS = {
    kind.__name__: kind
    for kind in (typed_characters, twodsix_actor, creatures, maps, generator_tables, versus)
}
