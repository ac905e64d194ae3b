"""The party's chance to win against each force, from all the battles fought so far.

Its log-odds fall in a line with the logarithm of the strength, give or take a wiggle and a term for
each kind of troop, which may be far better or worse on this map than on paper. This is a Gaussian
process, in Laplace's approximation. Its results are rounded, so that no machine's last bit can
change a choice.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from tactical.simulation.balance.forecast import WinRecord

Array = npt.NDArray[np.float64]

# The prior, in log-odds. Strengths are ratios to the party's own.
AT_PAR, AT_PAR_SD = 1.0, 1.5
SLOPE, SLOPE_SD = -3.5, 1.0
WIGGLE_SD, WIGGLE_WIDTH = 0.22, 0.3
KIND_SD = 1.8  # for a force that is all of one kind
NEWTON_STEPS = 12

_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(9)


class Force(NamedTuple):
    strength: float
    shares: Mapping[str, float]  # of that strength, by kind of troop


class StrengthCurve:
    def __init__(self, forces: Sequence[Force], records: Mapping[int, WinRecord]) -> None:
        """`records` has the battles against some of the forces, by index."""
        logs = np.log(np.array([force.strength for force in forces]))
        kinds = sorted({kind for force in forces for kind in force.shares})
        shares = np.array([[force.shares.get(kind, 0) for kind in kinds] for force in forces])
        mean = AT_PAR + SLOPE * logs
        covariance = AT_PAR_SD**2 + SLOPE_SD**2 * np.outer(logs, logs)
        covariance += WIGGLE_SD**2 * np.exp(-abs(logs[:, None] - logs) / WIGGLE_WIDTH)
        covariance += KIND_SD**2 * shares @ shares.T
        if records:
            mean, covariance = _posterior(mean, covariance, records)
        spread = np.sqrt(covariance.diagonal())
        self._chances = _logistic(mean[:, None] + spread[:, None] * _NODES)

    def chance(self, index: int) -> float:
        return round(float(np.average(self._chances[index], weights=_WEIGHTS)), 4)

    def errors(self, target: float) -> list[float]:
        """For each force, the root of the mean square by which its chance may miss a target."""
        squares = np.average((self._chances - target) ** 2, axis=1, weights=_WEIGHTS)
        return [round(float(error), 4) for error in np.sqrt(squares)]


def _logistic(log_odds: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(-log_odds))
    return chances


def _posterior(
    mean: Array, covariance: Array, records: Mapping[int, WinRecord]
) -> tuple[Array, Array]:
    tried = list(records)
    wins, battles = np.array(list(records.values())).T
    # Begun from the rates themselves, Newton's method does not overshoot.
    log_odds = np.log((wins + 0.5) / (battles - wins + 0.5))
    for _ in range(NEWTON_STEPS):
        chances = _logistic(log_odds)
        noise = 1 / (battles * chances * (1 - chances))
        seen = log_odds + noise * (wins - battles * chances)
        gain = np.linalg.solve(covariance[np.ix_(tried, tried)] + np.diag(noise), covariance[tried])
        fitted = mean + (seen - mean[tried]) @ gain
        log_odds = fitted[tried]
    return fitted, covariance - covariance[:, tried] @ gain
