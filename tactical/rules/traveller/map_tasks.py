"""Map tasks, as the Traveller rulesets read them."""

from collections.abc import Callable

from attrs import evolve

from tactical.engine.model.setup import Feature
from tactical.rules.traveller.upp import CHARACTERISTICS
from tactical.util.reading import ErrorReport

Naming = Callable[[str], str]


def named(feature: Feature, difficulty: Naming, skill: Naming, report: ErrorReport) -> Feature:
    """The feature with its difficulty, skill and characteristic under their proper names."""
    with report.checking("difficulty"):
        feature = evolve(feature, difficulty=difficulty(feature.difficulty))
    if feature.skill:
        with report.checking("skill"):
            feature = evolve(feature, skill=skill(feature.skill))
    if feature.characteristic:
        with report.checking("characteristic"):
            feature = evolve(feature, characteristic=CHARACTERISTICS.name(feature.characteristic))
    return feature
