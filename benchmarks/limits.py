"""Each limit: one step over is refused quickly and by name, and just under it the product works.

Every command runs in a process of its own, under a memory cap, so this needs a POSIX system.
"""

import argparse
import json
import os
import resource
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.support.import_samples import sample
from tactical.rules.common.career_rules import MOST_CREW

MB = 2**20
CAP = 1024 * MB
REFUSAL = 2  # seconds of CPU
PATIENCE = 300  # the same, for what must work
OPEN_REPLAY = (
    "import sys, pathlib; from tactical.saves import reader, timeline;"
    "timeline.Timeline(reader.load(pathlib.Path(sys.argv[1])).recording)"
)


class Case(NamedTuple):
    name: str
    command: str
    refusal: str = ""  # what it must say, if it is to be refused


def scenario(
    name: str, side: int = 12, sides: int = 2, each: int = 1, rounds: int = 2, dice: int = 2
) -> str:
    grid = "\n".join(["." * side] * side)
    text = f"round_limit = {rounds}\n[map]\ngrid = '''\n{grid}\n'''\n"
    text += f'[weapons.Gun]\ndamage = "{dice}d6"\nrange = ["short", "medium"]\n'
    for number in range(sides):
        text += f'[[sides]]\nname = "S{number}"\n[[sides.units]]\nname = "U{number}"\n'
        text += f"count = {each}\nat = [{number * min(side, 60) // sides}, 1]\n"
        text += 'upp = "777777"\nweapons = ["Gun"]\n'
    return written(f"{name}.toml", text)


def written(name: str, text: str) -> str:
    Path(name).write_text(text, "utf-8")
    return name


def padded(name: str, head: str, filling: str, size: int, tail: str = "") -> str:
    return written(name, head + filling * ((size - len(head + tail)) // len(filling)) + tail)


def works(name: str, path: str) -> Iterator[Case]:
    for command in "check", "sheet", "odds":
        yield Case(name, f"{command} {path}")
    yield Case(name, f"run {path} --seed 1 --save {path}.jsonl")
    yield from opens(name, f"{path}.jsonl")


def opens(name: str, path: str) -> Iterator[Case]:
    yield Case(name, f"log {path}")
    yield Case(name, f"replay {path}")


def scenarios() -> Iterator[Case]:
    small = Path(scenario("small")).read_text("utf-8")
    yield Case("2 MB", f"check {padded('over.toml', small, '#', 2 * MB + 1)}", "2 MB")
    yield from works("2 MB", padded("full.toml", small, "#", 2 * MB))
    for name, most, over in (
        ("400 x 400", {"side": 400}, {"side": 401}),
        ("8 sides", {"sides": 8}, {"sides": 9}),
        ("200 combatants", {"side": 40, "each": 100}, {"side": 40, "sides": 3, "each": 67}),
        ("500 rounds", {"rounds": 500}, {"rounds": 501}),
        ("100 dice", {"dice": 100}, {"dice": 101}),
    ):
        yield Case(name, f"check {scenario('over', **over)}", name)
        yield from works(name, scenario(name.replace(" ", "-"), **most))
    yield from works("all at once", scenario("all", 400, 8, 25, 2, 100))
    yield Case("a million", "simulate small.toml -n 1000001", "1,000,000")


def nesting() -> Iterator[Case]:
    for name, head, filling, tail, refusal in (
        ("brackets", "title = ", "[", "", "nested too deeply"),
        ("braces", "title = ", "{a=", "", "nested too deeply"),
        ("dotted key", "", "a.", "a = 1", "nested too deeply"),
        ("dotted heading", "[", "a.", "a]", "nested too deeply"),
        ("digits", "round_limit = ", "9", "", "digits"),
        ("hex digits", "round_limit = 0x", "f", "", "digits"),
    ):
        path = padded("deep.toml", head, filling, MB // 2, tail)
        for command in "check", "convert", "edit", "rules --scenario":
            yield Case(name, f"{command} {path}", refusal)
    yield Case("brackets", "log " + padded("deep.jsonl", '{"a":', "[", MB), "line 1")


def saves() -> Iterator[Case]:
    """The GM's word costs no round, so a save can be as long as need be."""
    run(f"run {scenario('small', rounds=1)} --seed 1 --save short.jsonl --force")
    opening = "".join(Path("short.jsonl").read_text("utf-8").splitlines(keepends=True)[:2])
    event = {"type": "health-set", "unit": 0, "health": [7, 7, 7]}
    gm_command = {"type": "set-wounds", "unit": 0, "health": [7, 7, 7]}
    step = json.dumps({"events": [event], "fiat": gm_command}, separators=(",", ":")) + "\n"
    over = padded("over.jsonl", opening, " ", 100 * MB + 1)
    yield Case("100 MB save", f"log {over}", "100 MB")
    yield Case("100 MB map", f"import map {over} -o map.toml", "100 MB")
    yield from opens("100 MB save", padded("full.jsonl", opening, step, 100 * MB))
    undone = padded("full.jsonl", opening + step, '{"fiat":"undo"}\n{"fiat":"redo"}\n', 10 * MB)
    yield Case("10 MB of undo", f"log {undone}")
    long = written("full.jsonl", opening + step * 20_000)
    yield Case("20,000 steps", f"replay {long} -o picture.svg", "20,000")
    yield Case("blank lines", f"log {padded('full.jsonl', opening, chr(10), 100 * MB)}")
    for name, head, filling, tail in (
        ("short lines", "", "{}\n", ""),
        ("one long line", '{"events":[', "[],", "[]]}\n"),
    ):
        yield Case(
            name, f"log {padded('full.jsonl', opening + head, filling, 100 * MB, tail)}", "line 3"
        )
    size = '{"resolution":{"map_size":{"x":199,"y":199}},'
    picture = padded("full.uvtt", size + '"image":"', "A", 100 * MB, '"}')
    yield Case("100 MB map", f"import map {picture} -o map.toml")


def dungeon(name: str, side: int, rooms: int = 1) -> str:
    rects = [{"x": 0, "y": 0, "w": side - 2, "h": side - 2}] * rooms
    return written(name, json.dumps({"rects": rects}))


def actor(name: str, items: int) -> str:
    table = json.loads(sample("twodsix-actor.json"))
    table["items"] = (table["items"] * items)[:items]
    return written(name, json.dumps(table))


def importers() -> Iterator[Case]:
    people, monsters = "import characters", "import creatures"
    person, monster = (
        "Vega 789ABC Age 30 Rifle-2 Cr900, Revolver, Cloth\n",
        sample("monster-block.txt"),
    )
    for command in people, monsters:
        yield Case("1 MB of text", f"{command} {padded('over.txt', '', 'x', MB + 1)}", "1 MB")
        lines = written("over.txt", "x\n" * 30_001)
        yield Case("30,000 lines", f"{command} {lines}", "30,000 lines")
    yield Case("1 MB of people", f"{people} {padded('full.txt', '', person, MB)} --json")
    many = written("full.txt", f"{monster}\n" * 1000)
    yield Case("1,000 monsters", f"{monsters} {many} --json")
    yield Case("1,000 items", f"{people} {actor('over.json', 1001)}", "1,000 items")
    yield Case("1,000 items", f"{people} {actor('full.json', 1000)}")
    to_scenario = "import map {} -o dungeon.toml --force".format
    table = "\n".join(["\t".join("F" * 400)] * 400)
    yield Case("400 x 400", to_scenario(dungeon("over.json", 401)), "400 x 400")
    yield Case("400 x 400", to_scenario(dungeon("full.json", 400, 3)))
    yield Case("rooms", to_scenario(dungeon("over.json", 400, 4)), "500,000")
    yield Case("400 x 400", to_scenario(written("over.tsv", table + "\nF")), "400 x 400")
    yield Case("400 x 400", to_scenario(written("full.tsv", table)))
    story = padded("over.json", '{"rects":[],"story":"', "x", 5 * MB + 1, '"}')
    yield Case("5 MB dungeon", to_scenario(story), "5 MB")
    deep = padded("deep.json", '{"rects":', "[", MB // 2)
    yield Case("brackets", to_scenario(deep), "nested too deeply")


def roster(name: str, people: int) -> str:
    unit = f'name = "Hand"\ncount = {people}\nupp = "777777"\nweapons = ["Carbine"]\n'
    return written(name, f'format = 1\nruleset = "mesh"\n[[units]]\n{unit}')


def forces() -> Iterator[Case]:
    yield Case("200 combatants", "versus '100 Soldiers' '101 Thugs' -n 1", "200")
    yield Case("200 and 300 m", "versus '100 Soldiers' '100 Thugs' --range 300m -n 1 --seed 1")
    yield Case("300 m", "versus Soldier Thug --range 301m", "300 m")
    yield Case("1,000 letters", f"versus {'Thug,' * 201} Thug", "1,000 characters")
    yield Case("100,000", f"explain {scenario('small')} --side S0 -n 100001", "100,000")
    yield Case("party of 12", f"generate --roster {roster('over.toml', 13)} -o new.toml", "of 12")
    crew = roster("over.toml", MOST_CREW + 1)
    yield Case("crew", f"career Crew --roster {crew}", f"limit of {MOST_CREW}")
    Path("generator").mkdir()
    for name, text, refusal in (
        ("200 rows", "".join(f"[jobs.j{n}]\n" for n in range(201)), "limit of 200"),
        (
            "20 troops",
            "[factions.gang]\n" + '[[factions.gang.troops]]\nlike = "Thug"\n' * 21,
            "limit of 20",
        ),
        ("80 x 80", "[places.ship]\nsize = [81, 80]\n", "80"),
        ("2 MB of tables", "#" * (2 * MB + 1), "2 MB"),
    ):
        written("generator/mine.toml", text)
        yield Case(name, "generate --seed 1 -o new.toml", refusal)
    Path("generator/mine.toml").unlink()


def run(command: str) -> tuple[int, str, float, int]:
    """The exit code, what it said on standard error, its CPU time and its peak memory in MB."""
    words = shlex.split(command)
    is_viewer = words[0] == "replay" and "-o" not in words
    program = ["-c", OPEN_REPLAY, words[1]] if is_viewer else ["-m", "tactical", *words]

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (PATIENCE, PATIENCE))

    with subprocess.Popen(
        [sys.executable, *program],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        preexec_fn=cap,
    ) as child:
        assert child.stderr
        said = child.stderr.read().decode(errors="replace")
        _, status, used = os.wait4(child.pid, 0)
    return (
        os.waitstatus_to_exitcode(status),
        said,
        used.ru_utime + used.ru_stime,
        used.ru_maxrss >> 10,
    )


def main() -> int:
    groups = {group.__name__: group for group in (scenarios, nesting, saves, importers, forces)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(groups)} (default: all)")
    names, failed = parser.parse_args().groups or groups, False
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["TACTICAL_HOME"] = folder
        for name, command, refusal in (case for group in names for case in groups[group]()):
            code, said, seconds, peak = run(command)
            good = code == 2 and refusal in said and seconds < REFUSAL if refusal else code == 0
            verdict = ("refused" if refusal else "works") if good else f"FAILED: {said[-200:]}"
            print(
                f"{name:15} {command.split()[0]:9}{seconds:6.1f} s{peak:5} MB  {verdict}",
                flush=True,
            )
            failed |= not good
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
