"""Building a FUBAR rule base. A variant is a value of FubarSettings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

import numpy as np

from edge.core.arrays import Floats
from edge.core.fubar import (
    CORE_HIGH,
    CORE_LOW,
    RATIO,
    REACH_ABOVE,
    REACH_BELOW,
    STROKES,
    WEIGHT,
    Cost,
    Grid,
)
from edge.errors import InkedgeError
from edge.ink import Ink
from edge.learning.published import meta_rules
from edge.learning.published.tuning import DEFAULT_EVALUATIONS, Tuning
from edge.learning.samples import Labels, Progress, no_progress, numbered
from edge.recognition.published.fubar import Fubar, antecedents

_CORES = {"q1-q3": (0.25, 0.75), "q2-q3": (0.5, 0.75)}
_OWN_GRID_SIZES = range(3, 7)
_FEW_SAMPLES = 5
_MOST_DROPPED = 4  # as for the thesis's O


@dataclass(frozen=True)
class FubarSettings:
    grid: tuple[int, int] = (6, 4)  # columns, rows
    fuzzy: bool = True
    distance: float = 0.04
    pc: float = 0.7
    core: str = "q1-q3"
    per_letter_grids: bool = False
    hierarchy: meta_rules.Hierarchy = "flat"
    weights: Literal["none", "binary", "tuned", "rules tuned"] = "none"
    evaluations: int = DEFAULT_EVALUATIONS
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.pc < 1:
            raise InkedgeError("Pc must be at least 0, and below 1.")
        if self.core not in _CORES:
            raise InkedgeError(f"The core must be {' or '.join(_CORES)}.")


VARIANTS = {
    "fubar-1c": FubarSettings((4, 4), fuzzy=False),
    "fubar-1": FubarSettings(),
    "fubar-1h": FubarSettings(hierarchy="feature"),
    "fubar-1w": FubarSettings(weights="binary"),
    "fubar-1wh": FubarSettings(hierarchy="feature", weights="tuned"),
    "fubar-1dw": FubarSettings(hierarchy="blended", weights="rules tuned"),
    "fubar-m": FubarSettings((3, 4)),
    "fubar-mh": FubarSettings((3, 4), hierarchy="strokes"),
    "fubar-per-letter": FubarSettings(per_letter_grids=True),
}


def train(
    inks: Sequence[Ink], settings: FubarSettings, on_progress: Progress = no_progress
) -> Fubar:
    symbols, labels = numbered(inks)
    others = _OWN_GRID_SIZES if settings.per_letter_grids else ()
    columns, rows = (tuple(sorted({size, *others})) for size in settings.grid)
    grid = Grid(columns, rows, settings.distance, settings.fuzzy)
    features = np.array([grid.features(ink) for ink in inks])

    spread = features.std(axis=0)
    sets = np.array([_sets(features[labels == n], spread, settings) for n in range(len(symbols))])
    sets[..., WEIGHT] = _features_of(grid, *settings.grid)
    meta, rule_weights = meta_rules.find(settings.hierarchy, features, labels)
    rules = np.hstack([sets.reshape(len(symbols), -1), rule_weights], dtype=np.float32)
    model = Fubar(symbols, grid, meta, rules)

    if settings.per_letter_grids:
        model = _with_own_grids(model, features, labels)
    if settings.weights == "binary":
        model = _without_worst_antecedents(model, features, labels)
    elif settings.weights != "none":
        what = "weights" if settings.weights == "tuned" else "rule weights"
        tuning = Tuning(model, inks, what, "current", settings.evaluations, settings.seed)
        tuning.run("colonies", on_progress)
        model = tuning.best
    on_progress(1)
    return model


def _sets(own: Floats, spread: Floats, settings: FubarSettings) -> Floats:
    """For each feature, a trapezoid that gives the least and greatest values membership Pc."""
    least, low, high, most = np.quantile(own, [0, *_CORES[settings.core], 1], axis=0)
    below, above = low - least, most - high
    if len(own) < _FEW_SAMPLES:  # too few to have a spread: borrow the whole alphabet's
        below, above = np.maximum(below, spread), np.maximum(above, spread)
    reaches = np.array([below, above]) / (1 - settings.pc)
    return np.column_stack([low, high, *reaches, np.ones_like(low)])


def _features_of(grid: Grid, columns: int, rows: int) -> Floats:
    """1 for the features that a rule on this size of grid reads, else 0."""
    wanted = [(axis, parts) in ((0, columns), (1, rows)) for axis, parts in grid.cuts]
    read = np.zeros(grid.feature_count, np.float32)
    read[max(STROKES, RATIO) + 1 :] = np.repeat(wanted, [parts for _, parts in grid.cuts])
    read[RATIO] = 1
    return read


def _with_own_grids(model: Fubar, features: Floats, labels: Labels) -> Fubar:
    """Rule by rule, keep the grid with which the whole rule base does best."""
    cost, grid, rules = Cost(model.evaluator, features, labels), model.grid, model.rules
    choices = [_features_of(grid, *size) for size in product(grid.columns, grid.rows)]
    for symbol in range(len(rules)):
        candidates = np.repeat(rules[None], 1 + len(choices), axis=0)
        antecedents(candidates, grid)[1:, symbol, :, WEIGHT] = choices
        rules = candidates[cost(candidates).argmin()]
    return replace(model, rules=rules)


def _without_worst_antecedents(model: Fubar, features: Floats, labels: Labels) -> Fubar:
    """Drop the antecedent that most often sinks a rule's own samples, for as long as that helps."""
    cost, rules = Cost(model.evaluator, features, labels), model.rules
    for symbol in range(len(rules)):
        own = features[labels == symbol]
        for _ in range(_MOST_DROPPED):
            missed = [model.evaluator.fire(rules, each)[0].argmax() != symbol for each in own]
            if not any(missed):
                break
            sets = antecedents(rules, model.grid)[symbol].T
            below = (sets[CORE_LOW] - own[missed]) / np.maximum(sets[REACH_BELOW], 1e-6)
            above = (own[missed] - sets[CORE_HIGH]) / np.maximum(sets[REACH_ABOVE], 1e-6)
            worst = np.bincount((sets[WEIGHT] * np.maximum(below, above)).argmax(axis=1)).argmax()
            pair = np.array([rules, rules])
            antecedents(pair, model.grid)[1, symbol, worst, WEIGHT] = 0
            if cost(pair).argmin() == 0:
                break
            rules = pair[1]
    return replace(model, rules=rules)
