"""Whatever the fallen carried can be looted, and taken."""

from contextlib import suppress

import pytest
from attrs import evolve

from benchmarks.support.random_scenarios import VARIANTS, generated_setup
from tactical.campaign.camp import Camp
from tactical.engine.model.setup import PLAYERS, Side
from tactical.util.errors import RefusedError
from tests.builders import unit
from tests.campaign.sample_camps import camp_after, finish, item


def test_a_cepheus_drug_is_looted_and_needs_no_study():
    foe = unit("Foe", 11, 0, medicines=["Combat Drug"])
    camp = camp_after(unit("Ann", 0, 0), None, foe, "cepheus")
    camp.take("Ann", item(camp.pile, "Combat Drug", "medicine"))
    (drug,) = camp.member("Ann").sheet.supplies
    assert (drug.name, drug.understood) == ("Combat Drug", True)


@pytest.mark.parametrize("ruleset", VARIANTS)
@pytest.mark.parametrize("seed", range(2))
def test_the_camp_opens_after_any_enemy_and_its_pile_can_be_taken(ruleset, seed):
    setup = generated_setup(seed, ruleset)
    units = [evolve(u, side=min(u.side, 1), arrives=0, captive=False) for u in setup.units]
    units = list({unit.cell: unit for unit in units}.values())
    setup = evolve(setup, units=tuple(units), sides=(Side(name="We"), Side(name="They")))
    path = finish(setup)
    camp = Camp.open(path)
    assert [m.name for m in camp.members] == [u.name for u in units if u.side == PLAYERS]
    for place in reversed(range(len(camp.pile))):
        with suppress(RefusedError):
            camp.take(camp.members[0].name, camp.pile[place])
    assert Camp.open(path).pile == camp.pile
