"""What every tuner works on: genes from 0 to 1, a cost, and a budget of evaluations."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from edge.learning.samples import Progress, no_progress

Genes = NDArray[np.float64]  # of one candidate, or a row for each of a population
Costs = NDArray[np.float64]
Tuner = Callable[["Search"], None]

_SCATTER = 0.05


class Best(NamedTuple):
    genes: Genes
    cost: float


class _SpentError(Exception):
    pass


class Search:
    """`parts` and `colonies` give each gene a number: equal numbers mutate, or live, together.

    With no `start` the first population is wholly random.
    """

    def __init__(
        self,
        cost: Callable[[Genes], Costs],
        parts: NDArray[np.intp],
        colonies: NDArray[np.intp],
        start: Genes | None,
        evaluations: int,
        seed: int,
    ) -> None:
        self.parts, self.colonies, self.start = parts, colonies, start
        self.rng = np.random.default_rng(seed)
        self._cost, self._budget = cost, evaluations
        self._on_progress: Progress = no_progress
        first = self.rng.random(len(parts)) if start is None else start.astype(float)
        self.best = Best(first, float(cost(first[None])[0]))
        self.spent = 1
        self._gains = [(self.spent, self.best.cost)]

    @property
    def history(self) -> list[tuple[int, float]]:
        """Evaluations spent and the best cost: at each gain, and now."""
        return [*self._gains, (self.spent, self.best.cost)]

    def run(self, tuner: Tuner, on_progress: Progress = no_progress) -> None:
        self._on_progress = on_progress
        with suppress(_SpentError):
            tuner(self)

    def population(self, size: int, scatter: float = _SCATTER) -> Genes:
        """The start, and others scattered round it."""
        shape = size, len(self.parts)
        if self.start is None:
            return self.rng.random(shape)
        offsets = self.rng.normal(0, scatter, shape)
        offsets[0] = 0
        return (self.start + offsets).clip(0, 1)

    def costs(self, population: Genes) -> Costs:
        """Notes the best, and ends the tuner once the budget is spent."""
        afforded = population[: self._budget - self.spent]
        if not len(afforded):
            raise _SpentError
        costs = self._cost(afforded)
        self.spent += len(afforded)
        if costs.min() < self.best.cost:
            self.best = Best(afforded[costs.argmin()].copy(), float(costs.min()))
            self._gains.append((self.spent, self.best.cost))
        self._on_progress(self.spent / self._budget)
        if len(afforded) < len(population):
            raise _SpentError
        return costs

    def mutated(self, genes: Genes) -> Genes:
        """Each row moves by its own size of step, from a nudge to a leap."""
        sizes = 10 ** self.rng.uniform(-2, -0.3, (*genes.shape[:-1], 1))
        return (genes + sizes * self.rng.normal(size=genes.shape)).clip(0, 1)
