"""Finding the meta-rules that choose which rules run. The thesis chose them by eye."""

from itertools import combinations
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from edge.core.arrays import Floats
from edge.core.fubar import RATIO, STROKES, MetaRules
from edge.learning.samples import Labels
from edge.recognition.published.fubar import ENDLESS

# "feature": 3 meta-rules on the feature that best parts the alphabet. "blended": the same, but they
# only weigh the rules. "strokes": 4 meta-rules, for one, two, three and more strokes.
Hierarchy = Literal["flat", "feature", "blended", "strokes"]

_LEAST_SHARE = 0.15  # of a symbol's samples, for its rule to join a group
_WORK_PRICE = 0.3  # running a tenth fewer rules is worth shutting out 3% of the samples
_BORDERS_TRIED = np.linspace(0.1, 0.9, 17)  # quantiles


def find(hierarchy: Hierarchy, features: Floats, labels: Labels) -> tuple[MetaRules, Floats]:
    """The meta-rules, and each rule's weight under each of them."""
    if hierarchy == "flat":
        feature, borders = STROKES, np.empty(0)
    elif hierarchy == "strokes":
        feature, borders = STROKES, np.array([1.5, 2.5, 3.5])
    else:
        feature, borders = _best_partition(features, labels)
    members = _members(_counts(features[:, feature], labels, borders))
    blended = hierarchy == "blended"
    weights = np.ones_like(members) if blended else members
    return MetaRules(_partition(borders), feature, blended), weights.astype(np.float32)


def _best_partition(features: Floats, labels: Labels) -> tuple[int, NDArray[np.float64]]:
    tried = []
    for feature in range(RATIO, features.shape[1]):
        values = features[:, feature]
        borders = np.quantile(values, _BORDERS_TRIED).astype(np.float64)
        counts = _counts(values, labels, borders)
        for one, other in combinations(range(len(borders)), 2):
            grouped = np.add.reduceat(counts, [0, one + 1, other + 1], axis=1)
            members = _members(grouped)
            price = grouped[~members].sum() + _WORK_PRICE * members.mean(0) @ grouped.sum(0)
            tried.append((price, feature, borders[one], borders[other]))
    _, feature, *best = min(tried)
    return feature, np.array(best, float)


def _counts(values: Floats, labels: Labels, borders: NDArray[np.float64]) -> Labels:
    """How many samples of each symbol fall between each pair of borders."""
    counts = np.zeros((labels.max() + 1, len(borders) + 1), np.intp)
    np.add.at(counts, (labels, np.searchsorted(borders, values)), 1)
    return counts


def _members(counts: Labels) -> NDArray[np.bool_]:
    """A symbol written in several ways is in several groups. An empty group tries every rule."""
    members: NDArray[np.bool_] = counts >= _LEAST_SHARE * counts.sum(axis=1, keepdims=True)
    members[:, ~members.any(axis=0)] = True
    return members


def _partition(borders: NDArray[np.float64]) -> Floats:
    """Trapezoids that cross at the borders, and whose memberships sum to 1."""
    slope = np.diff(borders).min() if len(borders) else 0
    lows = np.array([-ENDLESS, *(borders + slope / 2)])
    highs = np.maximum([*(borders - slope / 2), ENDLESS], lows)
    sets = [(low, high, slope, slope, 1) for low, high in zip(lows, highs, strict=True)]
    return np.array(sets, np.float32)
