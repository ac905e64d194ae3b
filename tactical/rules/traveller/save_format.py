"""What the Traveller rulesets add to the save format. Never change or remove a string here."""

from tactical.rules.common import save_format
from tactical.rules.traveller.regression.events import Aged
from tactical.rules.traveller.regression.life import AgeZone, Life, Term, YouthStage
from tactical.util.stored import Stored

SHEET = f"{save_format.SHEET} upp skills life robot psi"
WEAPON = f"{save_format.WEAPON} regress grab"

ROWS = (
    Stored(Aged, "unit was age health full marks=conditions how", tag="aged"),
    Stored(AgeZone, "name corner width height exit regress restore"),
    Stored(Life, "age regressed_to career_start past estimated core_skills youth"),
    Stored(Term, "skills latent"),
    Stored(YouthStage, "name youngest oldest penalties sources"),
)
