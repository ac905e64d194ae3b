"""Actors of the Twodsix system."""

import json
import random

import pytest

from benchmarks.support.import_samples import SAVED, sample
from tactical.importers import characters
from tactical.importers.forces import quick_fight

SCORES = ("strength", "dexterity", "endurance", "intelligence", "education", "socialStanding")


def item(kind, name, **system):
    return {"name": name, "type": kind, "system": system}


def actor(kind, scores, *items, lost=(0, 0, 0), lifeblood=(7, 0), **system):
    figures = [*zip(scores, [*lost, 0, 0, 0], strict=True), lifeblood]
    system["characteristics"] = {
        key: {"value": value, "damage": damage}
        for key, (value, damage) in zip([*SCORES, "lifeblood"], figures, strict=True)
    }
    return json.dumps({"name": "Kit", "type": kind, "system": system, "items": items})


def only(text, ruleset="mesh"):
    (found,) = characters.read(text, ruleset).characters
    return found.unit


@pytest.mark.parametrize("saved", SAVED)
def test_the_sample(saved):
    unit = only(SAVED[saved](sample("twodsix-actor.json")))
    assert (unit.pop("name").lower(), unit.pop("notes").lower()) == ("ferry guard", "hand lamp")
    skills = {"Gun Combat": 2, "Recon": 1}
    assert unit == {"upp": "897654", "skills": skills, "weapons": ["Carbine"], "armour": "Mesh"}


@pytest.mark.parametrize("seed", range(5))
def test_a_person_written_out_is_read_back(seed):
    rng = random.Random(seed)
    scores, level = [rng.randint(3, 15) for _ in SCORES], rng.randint(1, 3)
    lost = [rng.randint(1, 2) for _ in range(3)]
    items = [
        item("skills", "Gun Combat: Slug Rifle", value=level),
        item("skills", "Pilot", value=-3),
        item("weapon", "Dagger", equipped="backpack"),
        item("weapon", "Rifle, Assault (TL 7)", equipped="equipped"),
        item("weapon", "Shotgun", equipped="ship"),
        item("armor", "Battle Dress", equipped="backpack"),
        item("armor", "Cloth", equipped="equipped"),
    ]
    rng.shuffle(items)
    unit = only(actor("traveller", scores, *items, lost=lost, age={"value": "46"}), "lite")
    assert sorted(unit.pop("notes").split("; ")) == [
        *("Battle Dress, left in the backpack", "Shotgun, left in the ship")
    ]
    assert unit == {
        **{"name": "Kit", "upp": "".join(f"{x:X}" for x in scores), "age": 46, "wounds": lost},
        "skills": {"Gun Combat (Slug Rifle)": level},
        **{"weapons": ["Assault Rifle", "Dagger"], "armour": "Cloth"},
    }


def test_an_animal_by_its_characteristics_or_its_hits():
    gear = item("weapon", "Bite", damage="3d6"), item("armor", "Fur", armor=2)
    text = actor("animal", (9, 8, 6, 1, 5, 4), *gear, lost=(0, 0, 2), movement={"walk": 9})
    assert only(text, "lite") == {
        **{"name": "Kit", "upp": "986154", "wounds": [0, 0, 2], "move": 9, "hands": False},
        **{"skills": {"Melee (Natural Weapons)": 0}, "weapons": ["Bite 3D"], "armour": "Fur 2"},
    }
    unit = only(actor("animal", [7] * 6, *gear, lifeblood=(30, 4)))
    assert (unit["hits"], unit["wounds"]) == ([30, 0], [4])


@pytest.mark.parametrize("ruleset", ["mesh", "lite", "cepheus"])
def test_a_robot_keeps_its_gun(ruleset):
    text = actor("robot", (12, 9, 8, 0, 0, 0), item("weapon", "Shotgun", damage="4d6"))
    unit = only(text, ruleset)
    assert (unit["weapons"], unit["robot"]) == (["Shotgun"], True)


def test_an_animal_brings_its_weapon_to_a_quick_fight(tmp_path):
    file = tmp_path / "beast.json"
    file.write_text(actor("animal", (9, 8, 6, 1, 5, 4), item("weapon", "Bite", damage="3d6")))
    fight = quick_fight(str(file), "Thug", "30m", "open", "mesh")
    assert fight.setup.units[0].sheet.weapons[0].dice == 3


def test_a_compendium_skips_whoever_cannot_fight():
    lines = [
        actor("ship", [7] * 6),
        actor("traveller", [7] * 6, lost=(7, 7, 7)),
        actor("traveller", [7] * 6, lost=(7, 0, 7)),
        actor("traveller", ["x"] * 6),
        actor("traveller", [8] * 6),
    ]
    imported = characters.read("\n".join(lines))
    assert [each.upp for each in imported.characters] == ["888888"]
    causes = ['"ship"', "is dead", "unable to stand", "strength: expected a whole number"]
    assert all(cause in x.text for cause, x in zip(causes, imported.refused, strict=True))


def test_numbers_in_quotes_give_the_same_person():
    plain = sample("twodsix-actor.json")
    assert only(json.dumps(json.loads(plain, parse_int=str))) == only(plain)
