"""The delta rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from edge.core.network import Network
from edge.ink import Ink
from edge.learning.samples import Progress, check_rate, no_progress, numbered
from edge.recognition.published.perceptron import Perceptron, shape_for

_FIRST_WEIGHTS = 0.1


@dataclass(frozen=True)
class PerceptronSettings:
    grid: tuple[int, int] = (3, 4)  # the exercise's 12 photocells
    rate: float = 0.05
    epochs: int = 200
    seed: int = 0


def begin(inks: Sequence[Ink], settings: PerceptronSettings) -> tuple[Perceptron, Iterator[int]]:
    """An untrained perceptron, and the epochs that train it in place.

    Each epoch gives its number of wrong outputs. They end after one that has none.
    """
    check_rate(settings.rate)
    symbols, labels = numbered(inks)
    rng, shape = np.random.default_rng(settings.seed), shape_for(settings.grid, len(symbols))
    network = Network(shape, rng.uniform(-_FIRST_WEIGHTS, _FIRST_WEIGHTS, shape.weight_count))
    model = Perceptron(symbols, settings.grid, network)
    inputs, targets = np.array([model.features(ink) for ink in inks]), np.eye(len(symbols))[labels]

    def epochs() -> Iterator[int]:
        for _ in range(settings.epochs):
            error = network.learn(inputs, targets, rng.permutation(len(inputs)), settings.rate)
            yield round(2 * error)
            if not error:
                return

    return model, epochs()


def train(
    inks: Sequence[Ink], settings: PerceptronSettings, on_progress: Progress = no_progress
) -> Perceptron:
    model, epochs = begin(inks, settings)
    for epoch, _ in enumerate(epochs):
        on_progress(epoch / settings.epochs)
    on_progress(1)
    return model
