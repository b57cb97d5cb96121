"""Training the cursive study's networks by backpropagation."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from edge.core.network import MAX_UNITS, Network, Shape
from edge.errors import InkedgeError
from edge.ink import Ink
from edge.learning.samples import Labels, Progress, check_rate, no_progress, numbered
from edge.recognition.published.mlp import (
    ANY_LETTER,
    VERDICTS,
    Mlp,
    Specialist,
    pressed_points,
    targets_for,
    to_length,
    verdict_of,
)

# The shortest sample sets the length, but one stray dot must not blind the network.
_LEAST_POINTS, _MOST_POINTS = 16, 256


@dataclass(frozen=True)
class MlpSettings:
    hidden: int = 20
    outputs: int = 1  # for a choice between two; otherwise each symbol has its own
    activation: str = "binary"
    rate: float = 0.2
    epochs: int = 500
    tolerance: float = 0.3
    pressure: bool = True
    seed: int = 0

    def __post_init__(self) -> None:
        check_rate(self.rate)
        if not 0 < self.tolerance <= 0.5:
            raise InkedgeError("The tolerance must be above 0, and at most 0.5.")
        if not 0 < self.hidden <= MAX_UNITS:
            raise InkedgeError(f"There must be 1 to {MAX_UNITS} hidden units.")


def train(inks: Sequence[Ink], settings: MlpSettings, on_progress: Progress = no_progress) -> Mlp:
    """Ink marked `typical` gives a network for each letter. Other ink gives one, for its labels."""
    symbols, labels = numbered(inks)
    sets = {ANY_LETTER: (inks, labels)}
    if any("typical" in ink.annotations for ink in inks):
        symbols, sets = VERDICTS, _judged_sets(inks)
    rng, specialists = np.random.default_rng(settings.seed), {}
    for number, (letter, (own, answers)) in enumerate(sets.items()):
        outputs = settings.outputs if len(symbols) == 2 else len(symbols)
        points = _equally_long(own, settings.pressure)
        inputs, targets = points.reshape(len(own), -1), targets_for(len(symbols), outputs)[answers]
        network = _untrained(
            Shape(inputs.shape[1], settings.hidden, outputs, settings.activation), rng
        )
        for epoch in range(settings.epochs):
            network.learn(inputs, targets, rng.permutation(len(own)), settings.rate)
            on_progress((number + (epoch + 1) / settings.epochs) / len(sets))
        specialists[letter] = Specialist(network, points.mean(axis=0))
    return Mlp(symbols, specialists, settings.tolerance)


def _judged_sets(inks: Sequence[Ink]) -> dict[str, tuple[Sequence[Ink], Labels]]:
    """The letters that have samples of both kinds."""
    by_letter = defaultdict(list)
    for number, ink in enumerate(inks, 1):
        if not (verdict := verdict_of(ink)):
            raise InkedgeError(f'Training sample {number} needs "typical": true or false.')
        by_letter[str(ink.label)].append((ink, VERDICTS.index(verdict)))
    sets: dict[str, tuple[Sequence[Ink], Labels]] = {}
    for letter, judged in sorted(by_letter.items()):
        own, answers = zip(*judged, strict=True)
        if len(set(answers)) == len(VERDICTS):
            sets[letter] = own, np.array(answers)
    if not sets:
        raise InkedgeError("No letter has both a typical and an atypical sample. Judge some more.")
    return sets


def _equally_long(inks: Sequence[Ink], pressure: bool) -> np.typing.NDArray[np.float64]:
    samples = [pressed_points(ink) for ink in inks]
    length = min(max(min(map(len, samples)), _LEAST_POINTS), _MOST_POINTS)
    width = min(points.shape[1] for points in samples) if pressure else 2
    return np.array([to_length(points[:, :width], length) for points in samples])


def _untrained(shape: Shape, rng: np.random.Generator) -> Network:
    """Weights small enough that no unit starts saturated, however many inputs it has."""
    limits = np.full(shape.weight_count, shape.hidden**-0.5)
    limits[: (shape.inputs + 1) * shape.hidden] = shape.inputs**-0.5
    return Network(shape, rng.uniform(-limits, limits))
