"""A FUBAR rule base as a problem for the tuners."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from edge.core.arrays import Floats
from edge.core.fubar import ANTECEDENT, CORE_HIGH, CORE_LOW, REACH_ABOVE, REACH_BELOW, WEIGHT, Cost
from edge.errors import InkedgeError
from edge.ink import Ink
from edge.learning.samples import Progress, no_progress, numbered
from edge.learning.tuners import TUNERS
from edge.learning.tuners.search import Genes, Search
from edge.recognition.published.fubar import Fubar, antecedents, rule_weights

DEFAULT_EVALUATIONS = 20_000
STARTS = ("current", "triangles", "singletons", "nothing")
_CORE, _REACHES = slice(CORE_LOW, CORE_HIGH + 1), slice(REACH_BELOW, REACH_ABOVE + 1)


class Tuning:
    """`what` is "sets", "weights" (of antecedents and rules), "rule weights" or "both".

    `best` holds at any moment, so an interrupted `run` loses nothing.
    """

    def __init__(
        self,
        model: Fubar,
        inks: Sequence[Ink],
        what: str = "sets",
        start: str = "current",
        evaluations: int = DEFAULT_EVALUATIONS,
        seed: int = 0,
        threads: int | None = None,
    ) -> None:
        symbols, labels = numbered(inks)
        if foreign := sorted(set(symbols) - set(model.symbols)):
            raise InkedgeError(
                f"The rule base has no rule for {' '.join(foreign)}. Train it first."
            )
        features = np.array([model.features(ink) for ink in inks])
        rule_numbers = np.array([model.symbols.index(symbol) for symbol in symbols])
        cost = Cost(model.evaluator, features, rule_numbers[labels], threads)

        free = _free_numbers(model, what)
        # Without examples of its own a rule could only be tuned away.
        free[~np.isin(range(len(free)), rule_numbers)] = False
        self._model, self._places = model, np.flatnonzero(free)
        self._fixed = np.where(free, _started(model, start), model.rules)
        low, high = (limit[free] for limit in _limits(model, self._fixed, features))
        self._low, self._span = low, np.maximum(high - low, np.float32(1e-6))
        rule, place = free.nonzero()
        self.search = Search(
            lambda population: cost(self._rule_bases(population)),
            parts=rule * free.shape[1] + place // ANTECEDENT,
            colonies=rule,
            start=None if start == "nothing" else (self._fixed[free] - low) / self._span,
            evaluations=evaluations,
            seed=seed,
        )

    def run(self, tuner: str, on_progress: Progress = no_progress) -> None:
        self.search.run(TUNERS[tuner], on_progress)

    @property
    def best(self) -> Fubar:
        rules = self._rule_bases(self.search.best.genes[None])[0]
        antecedents(rules, self._model.grid)[..., _CORE].sort()
        return replace(self._model, rules=rules)

    def _rule_bases(self, population: Genes) -> Floats:
        rules = np.tile(self._fixed.ravel(), (len(population), 1))
        rules[:, self._places] = self._low + self._span * population.astype(np.float32)
        return rules.reshape(-1, *self._fixed.shape)


def _free_numbers(model: Fubar, what: str) -> NDArray[np.bool_]:
    """What has no weight stays so: the grids and the hierarchy are kept."""
    free, grid = np.zeros_like(model.rules), model.grid
    used = antecedents(model.rules, grid)[..., WEIGHT] > 0
    if what in ("sets", "both"):
        antecedents(free, grid)[used, :WEIGHT] = 1
    if what in ("weights", "both"):
        antecedents(free, grid)[used, WEIGHT] = 1
    if what != "sets":
        rule_weights(free, grid)[:] = rule_weights(model.rules, grid)
    return free > 0


def _started(model: Fubar, start: str) -> Floats:
    rules = model.rules.copy()
    sets = antecedents(rules, model.grid)
    if start in ("triangles", "singletons"):
        middle = sets[..., _CORE].mean(axis=-1, keepdims=True)
        sets[..., _REACHES] += np.abs(sets[..., _CORE] - middle)  # the feet stay where they are
        sets[..., _CORE] = middle
    if start == "singletons":
        sets[..., _REACHES] = 0
    return rules


def _limits(model: Fubar, start: Floats, features: Floats) -> tuple[Floats, Floats]:
    """Cores lie among the usual values, sides reach up to twice across them; and the start fits."""
    least, most = np.quantile(features, [0.005, 0.995], axis=0)[..., None]
    low, high = np.zeros_like(start), np.ones_like(start)
    antecedents(low, model.grid)[..., _CORE] = least
    antecedents(high, model.grid)[..., _CORE] = most
    antecedents(high, model.grid)[..., _REACHES] = 2 * (most - least)
    return np.minimum(low, start), np.maximum(high, start)
