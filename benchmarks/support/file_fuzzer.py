"""Files of every kind, spoilt at random, and the commands that must answer them calmly."""

import contextlib
import copy
import io
import json
import os
import random
import re
import shlex
import tempfile
import tomllib
from functools import lru_cache, partial
from pathlib import Path
from unittest.mock import patch

from benchmarks.support.random_gm import any_step
from benchmarks.support.random_scenarios import generated_scenario
from tactical import ai
from tactical.campaign import campaign_file
from tactical.campaign.camp import Camp
from tactical.campaign.career import crew, founding, market
from tactical.campaign.career import library as careers
from tactical.campaign.career.run import Career
from tactical.campaign.progress import CampaignRun
from tactical.cli import main
from tactical.engine.commands import Surrender
from tactical.rules import LOADERS
from tactical.saves import reader
from tactical.saves.game import Game
from tactical.saves.timeline import Timeline
from tactical.scenario import autosave, toml_writer
from tactical.scenario.draft import Draft
from tactical.scenario.loader import build
from tactical.simulation.explain.changes import single_changes
from tactical.ui import settings
from tactical.ui.replay.follower import PlayersView
from tactical.util.errors import BadInputError, RefusedError

NUMBERS = [-1, 0, 0, 1, 1, 2, 3, 7, 20, 99, 100, 101, 999, 10**6, -(10**6), 10**18, 10**40]
NUMBERS += [0.5, -0.0, 1e-300, 1e300, float("inf"), float("nan")]
TEXTS = ["", " ", "x", "-", ".", "..", "0", "²", "٣", "İß", "龍", "[b]{0}%s", "\x00", "a\nb"]
TEXTS += ["x" * 5000, "9" * 5000, "0d0", "100d100+999", "1d2-999", "101d6", "000000", "ZZZZZZ"]
OTHERS = [True, False, [], [[]], [1, 1], [0, 0], [""], [{}], {}, {"": 1}, {"name": "x"}]
SCRAPS = [b"\x00", b"\xff", b"\r", b"\n", b'"', b"[", b"]", b"{", b"}", b"=", b"-", b"\\ud800"]
SCRAPS += [b"[" * 3000, b"9" * 5000, b"a." * 3000, b"\xef\xbb\xbf"]

SHARED_BY = 8
RULE_KEYS = ("house_rules", "weapons", "round_limit", "fog")
CHARACTER = {
    "name": "Ash",
    "upp": "9A8765",
    "careers": [{"name": "Marines", "terms": 3, "skills": ["Melee"]}, {"name": "Navy", "terms": 1}],
    "basic_training": ["Athletics", "Tactics", "Stealth", "Recon", "Comms", "Melee"],
    "skills": {"Melee (Blade)": 3, "Medic": 1, "Pilot (Small Craft)": 2},
}
CAMPAIGN = {
    "format": 1,
    "title": "Twice over",
    "story": "Once more.",
    "battles": [
        {"scenario": "fight.toml", "name": "one", "win": "two", "loss": "two", "draw": "two"},
        {"scenario": "fight", "name": "two", "time": "2 days", "story": "Again.", "win": "home"},
    ],
    "endings": [{"name": "home", "story": "Done."}],
}
HUGE = [-1, 0, 10**7, 10**40, -(10**40), "9" * 4000, "1e999", "nan", "inf", "1_0", "0.5", "1e-400"]
COMMANDS = [
    "run fight.toml --seed 1 --ai 'Side A=recruit' --save a.jsonl",
    "simulate fight.toml -n 1 --seed 1 --jobs 1",
    "odds fight.toml --attacker Ax --target Bx",
    "handout fight.toml -n 0 --seed 1 -o page.md",
    "balance fight.toml --side Nobody --target 0.7 -o fair.toml --seed 1",
    "log example-mesh",
    "resume example-mesh",
    "versus '2 Soldiers' 'Thug with Shotgun in Cloth' --range 9m --ground rooms -n 1 --seed 1",
    "explain fight.toml --side Nobody -n 20 --seed 1",
    "generate --ruleset lite --difficulty hard --roster fight.toml --seed 7 -o new.toml",
    "career Crew --ruleset lite --seed 1 --roster fight.toml",
    "replay example-mesh --side Nobody -o battle.svg",
    "import creatures fight.toml --ruleset mf --at 1 1",
    "rules cover --ruleset mesh",
    "import characters fight.toml --at 1 1",
    "import map fight.toml -o map.toml --ruleset mesh",
    "task Routine --skill 'Medic 2' --characteristic 9 --time '10 min' --dm 'dark -2' --seed 1",
    "task --ruleset lite --skill 2 --equipment +1 --aid 2 --then 1 --edu 7 --time '1 h' --roll",
    "convert --upp 9A8765 --careers 'Navy 2' --skills Medic-1 --name Ash",
    "artifact B --int 14 --hours 8 --helpers 1 --from S --seed 1",
    "roll-character --ruleset lite --terms 3 -n 2 --seed 7 --name Ash",
    "roll-character --ruleset mutant-future --level 3 --kind mutant",
]


def places(tree, keys=()):
    if isinstance(tree, dict | list):
        for key, branch in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield (*keys, key)
            yield from places(branch, (*keys, key))


def at(tree, keys):
    for key in keys:
        tree = tree[key]
    return tree


def altered(tree, rng, nothing=()):
    """A copy with one value changed, dropped, doubled or taken from elsewhere in it."""
    tree, kinds = copy.deepcopy(tree), {}
    for keys in places(tree):
        # By kind, so that a rare key is picked as often as one that every line has.
        holder = at(tree, keys[:-1])
        tag = str(holder.get("type")) if isinstance(holder, dict) else ""
        kinds.setdefault((tag, *(key for key in keys if isinstance(key, str))), []).append(keys)
    kin = rng.choice(list(kinds.values()))
    *path, key = rng.choice(kin)
    holder, luck = at(tree, path), rng.random()
    if luck < 0.12:
        del holder[key]
    elif luck < 0.25 and isinstance(holder, list):
        holder.insert(rng.randrange(len(holder)), holder[key])
    elif luck < 0.45:
        holder[key] = copy.deepcopy(at(tree, rng.choice(kin)))
    elif luck < 0.85 and type(holder[key]) in (int, float, str):
        holder[key] = rng.choice(TEXTS if isinstance(holder[key], str) else NUMBERS)
    else:
        holder[key] = rng.choice([*OTHERS, *nothing, rng.choice(NUMBERS), rng.choice(TEXTS)])
    return tree


def scratched(content, rng):
    start = rng.randrange(len(content))
    end = rng.choice([start, start + 1, start + rng.randrange(80), len(content)])
    return content[:start] + rng.choice([b"", *SCRAPS]) + content[end:]


def spoil(path, rng):
    content = path.read_bytes()
    if rng.random() < 0.15:
        path.write_bytes(scratched(content, rng))
    elif path.suffix == ".toml":
        write_toml(path, altered(tomllib.loads(content.decode()), rng))
    else:
        lines = altered([json.loads(line) for line in content.splitlines()], rng, [None])
        path.write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")
    return str(path)


def write_toml(path, table):
    path.write_bytes(toml_writer.document(table).encode())
    return path


def answer(*argv):
    """A command's exit code. Whatever it raises is a traceback that a user would have seen."""
    shown, said = io.TextIOWrapper(io.BytesIO(), "utf-8"), io.StringIO()
    with contextlib.redirect_stdout(shown), contextlib.redirect_stderr(said):
        try:
            code = main([str(word) for word in argv])
        except SystemExit as stop:
            code = stop.code
    assert code == 0 or (code == 2 and said.getvalue().strip())
    return code


def small_table(seed):
    table = generated_scenario(seed) | {"round_limit": 3}
    for side in table["sides"]:
        side["ai"] = side["ai"].replace("elite", "veteran")
    return table


def use_scenario(path, folder, rng):
    """`check`, and some of the other commands, since each reads the file afresh."""
    # With no such side, `balance` and `explain` stop short of their thousands of battles.
    readers = [
        ("rules", "--scenario", path),
        ("balance", path, "--side", "Nobody", "--target", 0.5, "-o", folder / "fair.toml"),
        ("explain", path, "--side", "Nobody"),
    ]
    answer(*rng.choice(readers))
    if answer("check", path):
        return False
    uses = [
        partial(answer, "sheet", path),
        partial(answer, "odds", path),
        partial(answer, "handout", path, "-n", 0, "-o", folder / "page.html", "--force"),
        partial(answer, "simulate", path, "-n", 1, "--jobs", 1, "--seed", 1),
        partial(run_and_tell, path, folder / "run.jsonl"),
        partial(weigh_changes, path, rng),
    ]
    rng.choice(uses)()
    return True


def run_and_tell(path, save):
    if not answer("run", path, "--seed", 2, "--save", save, "--force"):
        assert answer("log", save, "--prose") == 0


def weigh_changes(path, rng):
    """The changes that `explain` would fight."""
    draft = Draft.open(Path(path))
    rng.choice(single_changes(draft, draft.check().setup, 0)).apply(draft)
    draft.check()


def scenario(seed, folder):
    rng, path = random.Random(seed), write_toml(folder / "scenario.toml", small_table(seed))
    return use_scenario(spoil(path, rng), folder, rng)


def split_up(table, folder):
    """The scenario with its rules in one file and its first side in another. Gives all three."""
    rules = {key: table.pop(key) for key in RULE_KEYS if key in table}
    first = table["sides"][0]
    units = [{key: unit[key] for key in unit if key != "at"} for unit in first.pop("units")]
    first |= {"roster": "roster.toml", "at": [2, 2]}
    roster = {"format": 1, "ruleset": table["ruleset"], "units": units}
    files = {"scenario": table | {"include": ["rules.toml"]}, "rules": rules, "roster": roster}
    return [write_toml(folder / f"{name}.toml", each) for name, each in files.items()]


def included(seed, folder):
    rng, paths = random.Random(seed), split_up(small_table(seed), folder)
    spoil(rng.choice(paths), rng)
    answer("artifact", "--house", paths[1])
    return use_scenario(paths[0], folder, rng)


def refereed(seed, path, steps=40):
    """A save in which the GM has had a hand."""
    game, rng = Game.start(build(small_table(seed)).setup, seed, path), random.Random(seed)
    for _ in range(steps):
        any_step(game, rng)
    return game.path


def shared(make):
    """Files that take long to make are made once for several seeds, and copied for each."""

    @lru_cache(1)
    def files(number):
        with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, TACTICAL_HOME=folder):
            make(number, Path(folder))
            paths = filter(Path.is_file, Path(folder).rglob("*"))
            return {path.relative_to(folder): path.read_bytes() for path in paths}

    def copy_into(seed, folder):
        for name, content in files(seed // SHARED_BY).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)

    return copy_into


@shared
def refereed_save(number, folder):
    refereed(number, folder / "save.jsonl")


def replay(path):
    """What the viewer, the players' screen and taking over make of it."""
    with contextlib.suppress(BadInputError):
        loaded = reader.load(path)
        timeline = Timeline(loaded.recording)
        timeline.battle(timeline.last // 2)
        PlayersView.of(loaded, 0)
        game = Game.take_over(loaded.recording, len(loaded.recording.steps) // 2, [0])
        if game.battle.turn:
            game.play(*ai.choose(game.referee.view))


def undo_and_redo(path):
    with contextlib.suppress(BadInputError, RefusedError):
        game = Game.resume(path)
        for step in game.gm_undo, game.gm_undo, game.gm_redo:
            step()


def save(seed, folder):
    rng, path = random.Random(seed), folder / "save.jsonl"
    refereed_save(seed, folder)
    spoil(path, rng)
    code = answer("log", path, rng.choice(["--why", "--prose", "--json"]))
    uses = [
        partial(answer, "handout", path, "-n", 0, "-o", folder / "page.md"),
        partial(answer, "simulate", path, "-n", 1, "--jobs", 1, "--seed", 1),
        partial(answer, "replay", path, "-o", folder / "picture.svg"),
        partial(replay, path),
        partial(undo_and_redo, path),
    ]
    rng.choice(uses)()
    return not code


def unsaved_work(seed, folder):
    """The editor's copy of a draft."""
    draft = Draft.open(write_toml(folder / "scenario.toml", small_table(seed % 5)))
    draft.set(("title",), "Changed")
    copy = autosave.Autosave()
    copy.update(draft)
    copy.release()
    spoil(copy.file, random.Random(seed))
    found, _ = autosave.unsaved_drafts(draft.path)
    for unsaved in found:
        unsaved.draft.check()
    return bool(found)


def character(seed, folder):
    path = write_toml(folder / "character.toml", CHARACTER)
    return not answer("convert", spoil(path, random.Random(seed)))


def kept_settings(seed, folder):
    settings.remember(theme="light")
    path = folder / settings.FILE
    path.write_text(json.dumps(json.loads(path.read_text("utf-8"))), "utf-8")
    spoil(path, random.Random(seed))
    assert settings.load().speed in settings.SPEEDS
    return settings.load().theme == "light"


def fought(game):
    while not game.battle.outcome:
        game.play(*ai.choose(game.referee.view))
    return game.path


def use_camp(camp, rng):
    steps = [lambda: camp.preview(60), lambda: camp.rest(camp.spans[0])]
    for member in camp.members:
        name = member.name
        camp.rules.display.stat_block(camp.combatant(name))
        steps += [partial(camp.treat, name, carer) for carer in camp.carers(name)]
        steps += [partial(camp.take, name, item) for item in camp.pile]
        steps += [partial(camp.work_out, item, name, (), 1) for item in camp.artifacts_to_study]
        for item in camp.gear(name):
            steps += [partial(act, item) for act in (camp.drop, camp.reload, camp.unload)]
    for step in [*rng.sample(steps, min(4, len(steps))), *steps[:2]]:
        with contextlib.suppress(RefusedError):
            step()


@shared
def finished_save(number, folder):
    fought(Game.start(build(small_table(number)).setup, number, folder / "save.jsonl"))
    with contextlib.suppress(BadInputError):
        Camp.open(folder / "save.jsonl")


def camp_roster(seed, folder):
    rng, setup = random.Random(seed), build(small_table(seed // SHARED_BY)).setup
    finished_save(seed, folder)
    try:
        camp = Camp.open(folder / "save.jsonl")
        use_camp(camp, rng)
        spoil(camp.path, rng)
        camp = Camp(camp.path)
        use_camp(camp, rng)
        fought(Game.start(camp.go_on(setup), seed))
    except BadInputError:
        return False
    return True


def chain(seed, folder):
    """A campaign, or the file of a party's progress through it."""
    rng = random.Random(seed)
    write_toml(folder / "fight.toml", small_table(seed % 5))
    path = write_toml(folder / "campaign.toml", CAMPAIGN)
    journey = CampaignRun.begin(campaign_file.load(path))
    spoilt = rng.choice([path, journey.path])
    for stage in range(3):
        if stage == seed % 3:
            spoil(spoilt, rng)
            answer("check", path)
        try:
            journey = CampaignRun(journey.path)
            now = journey.resume()
            journey.record()
            if isinstance(now, Game):
                fought(now)
            elif isinstance(journey.ahead(now), campaign_file.CampaignBattle):
                journey.go_on(now)
        except BadInputError:
            return False
    return True


@shared
def begun_career(number, _folder):
    """On its first job or after it, and in some cases away on the next."""
    ruleset = list(LOADERS)[number % len([*LOADERS])]
    with contextlib.closing(
        Career.begin("Crew", founding.roll_crew(ruleset, number), number)
    ) as run:
        game = run.take(run.state.offers[0])
        if number % 3:
            fought(game)
            run.settle()
        if number % 3 == 2 and run.state.offers:
            run.take(run.state.offers[0])


def career(seed, folder):
    """A career's own file, a chapter, or either file of its battle."""
    rng = random.Random(seed)
    begun_career(seed, folder)
    own = careers.find("Crew")
    spoil(rng.choice([*[own / careers.FILE] * 6, *sorted(own.glob("jobs/*"))]), rng)
    careers.listing()
    answer("career", "Crew", "-o", folder / "chronicle.md", "--force")
    try:
        with contextlib.closing(Career.open(own)) as found:
            use_career(found, rng)
    except BadInputError:
        return False
    return True


def use_career(found, rng):
    company = found.company
    steps = [partial(found.hire, recruit) for recruit in crew.recruits(company)]
    steps.append(partial(found.sell, list(market.for_sale(company))))
    for member in found.camp.members:
        steps += [partial(step, member.name) for step in (found.treat, found.dismiss)]
        steps.append(partial(found.buy, member.name, rng.choice(market.goods(company))))
    last = [
        found.play_on,
        found.rest,
        lambda: found.state.offers and found.take(found.state.offers[0]),
    ]
    for step in [*rng.sample(steps, min(3, len(steps))), *last, lambda: end_job(found, rng)]:
        with contextlib.suppress(RefusedError):
            step()
    found.settle()


def end_job(found, rng):
    """Most are given up at once, which is far quicker than fighting them."""
    game = found.battle()
    gives_up = rng.random() < 0.8
    while game.battle.turn:
        view = game.referee.view
        if gives_up and not Surrender().refusal(view):
            game.play(Surrender())
        else:
            game.play(*ai.choose(view))


def flags(seed, folder):
    """No file, but one word of a command."""
    rng, path = random.Random(seed), write_toml(folder / "fight.toml", small_table(seed % 5))
    words = shlex.split(COMMANDS[seed % len(COMMANDS)])
    index = rng.choice([n for n, word in enumerate(words) if n and not word.startswith("-")])
    odd = rng.choice([*map(str, HUGE), "\udcff", "(" * 3000, *TEXTS]).replace("\x00", "\x01")
    words[index] = rng.choice([odd, re.sub(r"\d+", lambda _: odd, words[index], count=1)])
    with contextlib.chdir(path.parent):
        return not answer(*words)


# Each spoils a file in the user's empty folder, uses it, and says whether it was accepted.
KINDS = {
    kind.__name__: kind
    for kind in (
        scenario,
        included,
        save,
        character,
        kept_settings,
        unsaved_work,
        camp_roster,
        chain,
        flags,
        career,
    )
}
