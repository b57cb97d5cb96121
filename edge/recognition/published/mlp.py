"""The cursive study's networks (Brito 2010): is this letter formed in the typical way?"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from edge.core.network import Doubles, Network, Shape
from edge.errors import InkedgeError
from edge.ink import Ink, Points
from edge.ink.geometry import bounds
from edge.ink.ink import MAX_MAGNITUDE
from edge.recognition.published.model import Model, Ranking, best_first

VERDICTS = ("typical", "atypical")
ANY_LETTER = ""


def verdict_of(ink: Ink) -> str | None:
    """From the sample's `"typical": true` or `false`."""
    typical = ink.annotations.get("typical")
    return VERDICTS[not typical] if isinstance(typical, bool) else None


def pressed_points(ink: Ink) -> Points:
    """x and y from -1 to 1, then pressure where it was felt, less the points of zero pressure."""
    points, pressure = ink.xy, ink.channel("pressure")
    if pressure is not None and (pressure > 0).any():
        points = np.column_stack([points, pressure])[pressure > 0]
    low, high = bounds(points)
    centred = (points[:, :2] - (low + high) / 2) / ((high - low).max() / 2 or 1)
    return np.column_stack([centred, points[:, 2:]])


def to_length(points: Points, length: int) -> Points:
    """Remove evenly spaced points, or put new ones between those of ink that is too short."""
    places = np.linspace(0, len(points) - 1, length)
    if len(points) >= length:
        return np.take(points, places.round().astype(int), axis=0)
    return np.column_stack([np.interp(places, range(len(points)), each) for each in points.T])


def targets_for(symbol_count: int, outputs: int) -> Doubles:
    """A row for each symbol: 1 and 0 for a single output, else 1 0 and 0 1, and so on."""
    return np.eye(symbol_count, outputs)


class Specialist(NamedTuple):
    network: Network
    mean: Points  # of the inputs that it learnt from: a row a point

    def inputs(self, points: Points) -> Doubles:
        """Ink without pressure is given the usual pressure."""
        given = to_length(points, len(self.mean))[:, : self.mean.shape[1]]
        return np.column_stack([given, self.mean[:, given.shape[1] :]]).ravel()

    def distance(self, points: Points) -> float:
        return float(np.mean((self.inputs(points[:, :2]) - self.mean.ravel()) ** 2))


@dataclass(frozen=True, eq=False)
class Mlp(Model):
    """A network for each letter, which answers VERDICTS; or one under ANY_LETTER, for labels."""

    kind = "mlp"

    symbols: tuple[str, ...]
    specialists: Mapping[str, Specialist]
    tolerance: float

    def __post_init__(self) -> None:
        self.check_symbols()
        if not 0 < self.tolerance <= 0.5:
            raise InkedgeError("the tolerance must be above 0, and at most 0.5")
        if not self.specialists or not all(
            mean.shape[1] in (2, 3)
            and (np.abs(mean) <= MAX_MAGNITUDE).all()
            and network.shape.inputs == mean.size
            and (network.shape.outputs, len(self.symbols)) in ((1, 2), (len(self.symbols),) * 2)
            for network, mean in self.specialists.values()
        ):
            raise InkedgeError("its networks do not fit their inputs and symbols")

    def truth(self, ink: Ink) -> str | None:
        if ANY_LETTER in self.specialists:
            return ink.label
        if verdict := verdict_of(ink):
            return verdict
        raise InkedgeError(
            'These networks judge letters. Give every sample "typical": true or false.'
        )

    def features(self, ink: Ink) -> tuple[Network, Doubles] | None:
        """The label says which letter was asked for. Without one, the nearest letter is taken."""
        points = pressed_points(ink)
        if ink.label and ANY_LETTER not in self.specialists:
            specialist = self.specialists.get(ink.label)
        else:
            specialist = min(self.specialists.values(), key=lambda each: each.distance(points))
        return (specialist.network, specialist.inputs(points)) if specialist else None

    def rank(self, features: tuple[Network, Doubles] | None, allowed: NDArray[np.intp]) -> Ranking:
        if features is None:
            return Ranking([], 1)
        network, inputs = features
        outputs = network.run(inputs)[1]
        misses = np.abs(targets_for(len(self.symbols), len(outputs)) - outputs).max(axis=1)
        best = best_first(-misses, allowed)[0]
        return Ranking([(best, 1 - misses[best])] if misses[best] <= self.tolerance else [], 1)

    def describe(self) -> list[str]:
        return [
            f"# Networks have no rules. An output counts within {self.tolerance:g} of its target.",
            *(
                f"{letter or 'any letter'}: {len(mean)} points of "
                f"{'x, y and pressure' if mean.shape[1] == 3 else 'x and y'}; "
                f"{network.shape.hidden} hidden and {network.shape.outputs} output units, "
                f"{network.shape.activation}"
                for letter, (network, mean) in self.specialists.items()
            ),
        ]

    def contents(self) -> tuple[dict[str, Any], bytes]:
        specialists = [
            {"letter": letter, "shape": network.shape._asdict(), "mean": mean.tolist()}
            for letter, (network, mean) in self.specialists.items()
        ]
        body = b"".join(each.network.weights.tobytes() for each in self.specialists.values())
        return {"tolerance": self.tolerance, "specialists": specialists}, body

    @classmethod
    def parse(cls, header: Any, body: bytes) -> Self:
        specialists, weights = {}, np.frombuffer(body)
        for entry in header["specialists"]:
            shape = Shape(**entry["shape"])
            own, weights = np.split(weights, [shape.weight_count])
            mean = np.array(entry["mean"], float).reshape(len(entry["mean"]), -1)
            specialists[entry["letter"]] = Specialist(Network(shape, own), mean)
        return cls(tuple(header["symbols"]), specialists, header["tolerance"])
