"""What a check of one letter or word says."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from edge.assessment.strictness import DEFAULT_STRICTNESS

METHOD_VERSION = 2  # goes up whenever the same ink could get another verdict
FAULTS = (
    "mirrored",
    "direction",
    "start",
    "order",
    "missing-stroke",
    "extra-stroke",
    "open-loop",
    "shape",
    "size",
    "line",
)
SCORES = ("overall", "shape", "direction", "order", "size", "line")

Place = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault, the words for it, and where on the ink it is."""

    fault: str
    tip: str
    place: Place | None


@dataclass(frozen=True, slots=True)
class Verdict:
    label: str
    legible: bool
    faults: tuple[str, ...]  # chief first; empty when well formed
    tip: str  # about the chief fault, or praise
    place: Place | None = None  # what the tip refers to, in the ink's own coordinates
    # 0 to 1, and 0.5 at the edge of a fault. Size and line are None without a ruling.
    scores: Mapping[str, float | None] = field(default_factory=lambda: dict.fromkeys(SCORES))
    seen_as: str | None = None  # the letter a reader would take it for
    form: str | None = None  # the name of the nearest accepted form
    box: tuple[float, float, float, float] | None = None  # left, top, right, bottom of the ink
    letters: tuple["Verdict", ...] = ()  # of a word: one for each character but the spaces
    wrong_letter: int | None = None  # of a word: the one of `letters` that the tip is about
    unknown: tuple[str, ...] = ()  # the characters that have no form
    strictness: str = DEFAULT_STRICTNESS
    method_version: int = METHOD_VERSION

    @property
    def well_formed(self) -> bool:
        return self.legible and not self.faults

    def as_json(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "legible": self.legible,
            "faults": list(self.faults),
            "tip": self.tip,
            "place": self.place and list(self.place),
            "scores": dict(self.scores),
            "seen_as": self.seen_as,
            "form": self.form,
            "box": self.box and list(self.box),
            "letters": [letter.as_json() for letter in self.letters],
            "wrong_letter": self.wrong_letter,
            "unknown": list(self.unknown),
            "strictness": self.strictness,
            "method_version": self.method_version,
        }


def grade(error: float, limit: float) -> float:
    """A score of 1 for no error and 0.5 at the limit, falling smoothly to 0."""
    return round(1 / (1 + min(max(float(error), 0) / limit, 100) ** 3), 3)
