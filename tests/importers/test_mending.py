"""Mending what was read."""

import pytest

from benchmarks.support.import_samples import sample
from tactical.importers.mending import Reading
from tactical.importers.recognition import printed_rules


@pytest.mark.parametrize(
    ("file", "ruleset"),
    [("monster-block.txt", "mutant-future"), ("animal-classic.txt", "mesh"), ("party.csv", "lite")],
)
def test_a_field_entered_as_it_is_shown_stays_the_same(file, ruleset):
    reading = Reading(sample(file), printed_rules(ruleset))
    before = dict(reading.found.characters[0].unit)
    for key, shown in reading.fields(0).items():
        reading.mend(0, key, shown)
    assert reading.found.characters[0].unit == before


def test_a_mended_field_outlasts_a_mended_line():
    reading = Reading("Ann 777777\nRifle-1\n\nBo 888888\nZapper-2", printed_rules("mesh"))
    reading.mend(0, "weapons", "Shotgun, Dagger")
    with pytest.raises(ValueError, match='unknown weapon "Shotgn"'):
        reading.mend(0, "weapons", "Shotgn")
    assert reading.doubtful_lines() == {5: "Zapper-2"}
    reading.mend_line(5, "Blade-2")
    ann, bo = (each.unit for each in reading.found.characters)
    assert (ann["weapons"], bo["skills"]) == (["Shotgun", "Dagger"], {"Blade": 2})


def test_a_maps_scale():
    reading = Reading(sample("donjon.tsv"), printed_rules("mesh"))
    reading.mend(0, "cell_metres", "3")
    assert reading.found.scenario("mesh").get(("map", "cell_metres")) == 3
    with pytest.raises(ValueError, match="number of metres"):
        reading.mend(0, "cell_metres", "nan")
