"""An exercise and its score, as plain data. All geometry is in millimetres, y downward."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np

from edge.assessment.verdict import Place
from edge.errors import InkedgeError
from edge.ink import Ink, Points, Ruling
from edge.translation import N_, _

FORMAT_VERSION = 1
METHOD = 1  # goes up whenever the same ink could get another score
LEVELS = range(1, 6)
PASS_MARK = 0.7


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def is_near(self, points: Points) -> bool:
        """Whether most points are within the area's own size of its middle."""
        size = np.array(self[2:])
        return bool(np.mean((np.abs(points - self[:2] - size / 2) < size).all(axis=1)) > 0.5)


@dataclass(frozen=True, slots=True)
class Blank:
    """A ruled place to write in, and the word that belongs there, if any."""

    left: float
    right: float
    ruling: Ruling
    word: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Exercise:
    """What to draw: `blanks` as ruled lines, `guide` as a lane or a model, and `dots` on top."""

    kind: str
    level: int
    seed: int | None
    area: Area
    instruction: str  # in English; pass it through `_` to show
    guide: tuple[Points, ...]  # the strokes of a perfect try or, in copying, the words to copy
    dots: tuple[Place, ...] = ()  # to join in order; elsewhere, where to start and to stop
    tolerance_mm: float = 0.0  # a dot's radius, and half the width of a lane
    blanks: tuple[Blank, ...] = ()
    seconds: float | None = None  # the time allowed, from the first touch
    style: str = "lower"  # of the letters to copy

    def as_ink(self) -> Ink:
        """The guide as strokes, and all the rest as the annotation "exercise"."""
        rest = asdict(self) | {"area": [*self.area], "version": FORMAT_VERSION}
        del rest["guide"]
        return Ink.from_strokes(self.guide, unit="mm", annotations={"exercise": rest})

    @classmethod
    def from_ink(cls, ink: Ink) -> Self:
        try:
            rest = dict(ink.annotations["exercise"])
            if rest.pop("version") != FORMAT_VERSION:
                raise InkedgeError("this exercise was made by a later release; update inkedge")
            rest |= {
                "area": Area(*map(float, rest["area"])),
                "guide": tuple(stroke[:, :2] for stroke in ink.strokes),
                "dots": tuple((float(x), float(y)) for x, y in rest["dots"]),
                "tolerance_mm": float(rest["tolerance_mm"]),
                "seconds": rest["seconds"] and float(rest["seconds"]),
                "style": str(rest["style"]),
                "blanks": tuple(
                    Blank(
                        float(b["left"]), float(b["right"]), Ruling(**b["ruling"]), str(b["word"])
                    )
                    for b in rest["blanks"]
                ),
            }
            exercise = cls(**rest)
            if np.ptp(ink.xy, axis=0).all() and exercise.tolerance_mm > 0:
                return exercise
        except InkedgeError:
            raise
        except (KeyError, TypeError, ValueError):
            pass
        raise InkedgeError("this is not an exercise; make one with `inkedge exercise make`")


@dataclass(frozen=True, slots=True)
class Score:
    score: float  # 0 to 1: the product of `parts`
    complete: bool  # the child has reached the end, well or not
    tip: str
    place: Place | None  # what the tip refers to
    parts: Mapping[str, float] = field(default_factory=dict)  # each 0 to 1
    figures: Mapping[str, float | None] = field(default_factory=dict)  # counts, mm and seconds
    method: int = METHOD

    @property
    def passed(self) -> bool:
        return self.score >= PASS_MARK

    def as_json(self) -> dict[str, Any]:
        return {**asdict(self), "passed": self.passed}


class Part(NamedTuple):
    """One side of a try, graded 0 to 1, and what to say if it is the weakest."""

    name: str
    grade: float
    tip: str
    place: Sequence[float] | Points | None


def ramp(value: float, worst: float, best: float) -> float:
    """0 at `worst` and beyond, 1 at `best` and beyond."""
    return min(max(float(value - worst) / (best - worst), 0.0), 1.0)


def combine(parts: Sequence[Part], complete: bool, figures: Mapping[str, float | None]) -> Score:
    """Parts multiply, so that no strength makes up for a failure.

    They come most basic first: the tip is about the first that fails, or else the weakest.
    """
    total = math.prod(part.grade for part in parts)
    weakest = min(parts, key=lambda part: part.grade if part.grade >= 0.5 else 0)
    tip, place = weakest.tip, weakest.place
    if total >= 0.9:
        tip, place = N_("Well done!"), None
    return Score(
        round(total, 3),
        bool(complete),
        _(tip),
        None if place is None else (float(place[0]), float(place[1])),
        {part.name: round(part.grade, 3) for part in parts},
        figures,
    )
