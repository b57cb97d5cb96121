"""The fuzzy grid's features in words, in the order that native/grid.c writes them.

Features that a person would describe alike form one trait, such as "ink going down on the left".
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product, zip_longest

import numpy as np
from numpy.typing import NDArray

from edge.core.arrays import Bytes
from edge.core.grid import feature_count
from edge.core.trapezoids import HIGH, LOW
from edge.ink import Points

STRETCHES = 12
_PLACE_REACH = 0.35 * 255  # a place feature's distance from 127.5 at the outer cells' centres

_PLACES = (
    ("at the top left", "at the top", "at the top right"),
    ("on the left", "in the middle", "on the right"),
    ("at the bottom left", "at the bottom", "at the bottom right"),
)
_ROWS = ("along the top", "across the middle", "along the bottom")
_COLUMNS = ("along the left side", "down the middle", "along the right side")
_THIRDS = (range(1), range(1, 2), range(2, 3))
_NINTHS = {
    _PLACES[down][across]: (_THIRDS[across], _THIRDS[down])
    for down, across in product(range(3), repeat=2)
}
_HEADINGS = (
    *("right", "down and right", "down", "down and left"),
    *("left", "up and left", "up", "up and right"),
)
_IN_A_CELL = (
    *(f"ink going {heading}" for heading in _HEADINGS),
    *(f"{slope} line" for slope in ("level", "backward-slanting", "upright", "forward-slanting")),
    "anticlockwise curve",
    "clockwise curve",
    "travel with the pen lifted",
    "stroke-ending or dotting",
)
_KINDS_OF_INK = 14  # the rest of a cell's features are not ink on the page
_EACH_KIND = {what: range(place, place + 1) for place, what in enumerate(_IN_A_CELL)}
_WHEN = ("early on", "midway", "late on")
# Each pair says that the ink has less of the feature than a rule wants, then that it has more.
_IN_TIME = (
    ("is further left", "is further right"),
    ("is higher", "is lower"),
    ("heads more to the left", "heads more to the right"),
    ("heads more upward", "heads more downward"),
    ("bends more anticlockwise", "bends more clockwise"),
    ("keeps the pen down more", "has the pen lifted more"),
)
_OF_THE_WHOLE = (
    ("starts further left", "starts further right"),
    ("starts higher", "starts lower"),
    ("ends further left", "ends further right"),
    ("ends higher", "ends lower"),
    ("finishes more to the left of its start", "finishes more to the right of its start"),
    ("finishes more above its start", "finishes more below its start"),
    ("ends nearer to its start", "ends further from its start"),
    ("is narrower", "is wider"),
    *[("has fewer strokes", "has more strokes")] * 2,
    *[("has a shorter path for its size", "has a longer path for its size")] * 2,
    ("curls anticlockwise less", "curls anticlockwise more"),
    ("curls clockwise less", "curls clockwise more"),
    ("has fewer sharp corners", "has more sharp corners"),
    *(
        (f"sticks out less {side}", f"sticks out more {side}")
        for side in ("to the left", "to the right", "at the top", "at the bottom")
    ),
    ("leans more to the left", "leans more to the right"),
    ("goes round more anticlockwise", "goes round more clockwise"),
    ("is straighter", "is more winding"),
    ("sets off more to the left", "sets off more to the right"),
    ("finishes heading more to the left", "finishes heading more to the right"),
)
_ENDS = ("start", "start", "end", "end")  # the first four of those


@dataclass(frozen=True)
class Trait:
    features: tuple[int, ...]
    phrases: tuple[str, str]  # for less, and for more
    kind: str  # "cells", "path", "start", "end" or "whole"
    # Where it is, in thirds: columns and rows for "cells"; parts of the path for "path".
    thirds: tuple[range, ...] = ()


@cache
def traits(grid_side: int) -> tuple[Trait, ...]:
    """Every feature belongs to exactly one."""
    found = _cell_traits(grid_side, _NINTHS, _EACH_KIND)
    feature, each = grid_side**2 * len(_IN_A_CELL), STRETCHES // 3
    for (less, more), (third, when) in product(_IN_TIME, enumerate(_WHEN)):
        features, phrases = range(feature, feature + each), (f"{less} {when}", f"{more} {when}")
        found.append(Trait(tuple(features), phrases, "path", (_THIRDS[third],)))
        feature += each
    whole = defaultdict(list)
    for number, alike in enumerate(zip_longest(_OF_THE_WHOLE, _ENDS), feature):
        whole[alike].append(number)
    found += [Trait(tuple(own), words, kind or "whole") for (words, kind), own in whole.items()]
    return tuple(found)


@cache
def broad_traits(grid_side: int) -> tuple[Trait, ...]:
    """The cells' features again, gathered over wider places, or over ink of every kind."""
    rows = {name: (range(3), third) for name, third in zip(_ROWS, _THIRDS, strict=True)}
    columns = {name: (third, range(3)) for name, third in zip(_COLUMNS, _THIRDS, strict=True)}
    wide = rows | columns | {"all over": (range(3), range(3))}
    any_ink = _cell_traits(grid_side, _NINTHS, {"ink": range(_KINDS_OF_INK)})
    return (*_cell_traits(grid_side, wide, _EACH_KIND), *any_ink)


def members_of(some: Sequence[Trait], grid_side: int) -> NDArray[np.bool_]:
    """Whether each feature belongs to each trait, shaped (trait, feature)."""
    members = np.zeros((len(some), feature_count(grid_side)), bool)
    for row, trait in zip(members, some, strict=True):
        row[list(trait.features)] = True
    return members


def _cell_traits(
    side: int, places: dict[str, tuple[range, range]], kinds: dict[str, range]
) -> list[Trait]:
    third_of = [_third(2 * line / (side - 1) - 1) for line in range(side)]
    found = []
    for (place, (across, down)), (what, channels) in product(places.items(), kinds.items()):
        features = tuple(
            cell * len(_IN_A_CELL) + channel
            for cell, (row, column) in enumerate(product(third_of, repeat=2))
            if column in across and row in down
            for channel in channels
        )
        phrases = f"has less {what} {place}", f"has more {what} {place}"
        found += [Trait(features, phrases, "cells", (across, down))] if features else []
    return found


def _third(position: float) -> int:
    """0, 1 or 2, for a position that is -1 and 1 at the outer cells' centres."""
    return int(position > -0.4) + int(position > 0.4)


def _first_of_whole(grid_side: int) -> int:
    return grid_side**2 * len(_IN_A_CELL) + STRETCHES * len(_IN_TIME)


def place_of_end(values: Bytes, grid_side: int, kind: str) -> str:
    """Where features, or the middles of a rule's cores, put the "start" or the "end"."""
    first = _first_of_whole(grid_side) + _ENDS.index(kind)
    across, down = (_third((value - 127.5) / _PLACE_REACH) for value in values[first : first + 2])
    return _PLACES[down][across]


def route(values: Bytes, grid_side: int) -> Points:
    """The x and y that the values give for each stretch of time; ±1 at the outer cells' centres.

    It is smoothed, since a core that says "as high as you like" would show as a spike.
    """
    first = grid_side**2 * len(_IN_A_CELL)
    path = (values[first : first + 2 * STRETCHES].reshape(2, -1).T - 127.5) / _PLACE_REACH
    path[1:-1] = (path[:-2] + 2 * path[1:-1] + path[2:]) / 4
    return path


def core_middles(sets: Bytes) -> Bytes:
    return sets[..., LOW, :] + (sets[..., HIGH, :] - sets[..., LOW, :]) // 2


def nearest_in_cores(values: Bytes, rule: Bytes) -> Bytes:
    return np.clip(values, rule[LOW], rule[HIGH])
