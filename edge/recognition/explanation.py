"""Why the winning rule beat its closest rival, worked out from the rules that fired."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from edge.core import trapezoids
from edge.core.arrays import Bytes
from edge.core.grid import grid_box
from edge.core.trapezoids import HIGH, LOW, SLOPE
from edge.ink import Ink, Points
from edge.ink.geometry import resample
from edge.recognition import vocabulary
from edge.recognition.recognizer import Recognizer
from edge.recognition.result import Recognition
from edge.recognition.rule_base import RuleBase
from edge.recognition.rule_text import describe_rule
from edge.recognition.vocabulary import Trait, nearest_in_cores

MAX_REASONS = 7
_STEPS_A_THIRD = 20
_THIRD_EDGES = np.array([-1.25, -0.4, 0.4, 1.25])


@dataclass(frozen=True, eq=False)
class FiredRule:
    symbol: str
    number: int  # among the symbol's rules, from 1
    shortfall: int
    conditions: str
    sets: Bytes
    route: Points  # the path that the rule expects, in the ink's coordinates


@dataclass(frozen=True, eq=False)
class Reason:
    text: str
    features: list[int]
    kind: str  # as Trait.kind
    # In the ink's coordinates: two corners for "cells", else the part of the path that is meant.
    where: Points

    @property
    def spot(self) -> tuple[float, float] | None:
        """The middle of `where`; None for a reason about the whole letter."""
        if not len(self.where):
            return None
        x, y = self.where.mean(axis=0) if self.kind == "cells" else self.where[len(self.where) // 2]
        return float(x), float(y)


@dataclass(frozen=True)
class Explanation:
    result: Recognition
    winner: FiredRule | None = None  # None for empty ink
    rival: FiredRule | None = None  # None as well when only one symbol is allowed
    reasons: tuple[Reason, ...] = ()
    flips: bool = False  # whether the rival wins once the reasons' features lie in its cores

    def lines(self) -> list[str]:
        winner, rival = self.winner, self.rival
        if winner is None:
            return ["There is no ink to explain."]
        doubt = "" if self.result.accepted else "Not sure. "
        lines = [
            f"{doubt}It is most like '{winner.symbol}' ({self.result.confidence:.0%}), "
            f"by rule {winner.number} for '{winner.symbol}':",
            f"  it {winner.conditions}.",
        ]
        if self.result.fit < 0.5:
            lines.append("Even that rule fits so poorly that this may be no letter.")
        if rival:
            lines.append(
                f"The closest rival is rule {rival.number} for '{rival.symbol}'. Unlike it, the ink"
            )
            lines += [f"  {n}. {reason.text}" for n, reason in enumerate(self.reasons, 1)]
            lines.append(
                f"Change that, and it reads as '{rival.symbol}'."
                if self.flips
                else "It differs in more ways than these."
            )
        return lines

    def as_json(self) -> dict[str, Any]:
        def brief(rule: FiredRule | None) -> dict[str, Any] | None:
            keys = ("symbol", "number", "shortfall", "conditions")
            return {key: getattr(rule, key) for key in keys} if rule else None

        reasons = [{"text": each.text, "features": each.features} for each in self.reasons]
        rules = {"winner": brief(self.winner), "rival": brief(self.rival)}
        return {**self.result.as_json(), **rules, "reasons": reasons, "flips": self.flips}


def explain(recognizer: Recognizer, ink: Ink) -> Explanation:
    base, result = recognizer.rule_base, recognizer.recognize(ink)
    if result.label is None:
        return Explanation(result)
    features, layout = recognizer.features(ink), _Layout(ink)
    winner, *rivals = (_fired(base, each.label, features, layout) for each in result.candidates[:2])
    if not rivals:
        return Explanation(result, winner)
    (rival,) = rivals
    reasons, flips = [], False
    for move in islice(_moves(base, features, winner, rival), MAX_REASONS):
        text = _in_words(move.trait, move.more, features, rival, base.grid_side)
        reasons.append(Reason(text, move.named, move.trait.kind, layout.where(move.trait)))
        if flips := recognizer.recognize_features(move.after).label == rival.symbol:
            break
    return Explanation(result, winner, rival, tuple(reasons), flips)


class _Layout:
    """Where the grid and the parts of the path lie, in the ink's coordinates."""

    def __init__(self, ink: Ink) -> None:
        self._centre, self._reach = grid_box(ink)
        self._path = resample(ink.xy, 3 * _STEPS_A_THIRD + 1)

    def on_ink(self, in_grid: Points) -> Points:
        return self._centre + self._reach * in_grid

    def where(self, trait: Trait) -> Points:
        path = self._path
        if trait.kind == "cells":
            return self.on_ink(_THIRD_EDGES[[(span.start, span.stop) for span in trait.thirds]].T)
        if trait.kind == "path":
            return path[_STEPS_A_THIRD * trait.thirds[0].start :][: _STEPS_A_THIRD + 1]
        return {"start": path[:1], "end": path[-1:], "whole": path[:0]}[trait.kind]


class _Move(NamedTuple):
    trait: Trait
    more: bool  # whether the ink has more of it than the rival wants
    named: list[int]
    after: Bytes  # all the features, after this move and those before it


def _moves(base: RuleBase, features: Bytes, winner: FiredRule, rival: FiredRule) -> Iterator[_Move]:
    """Move traits into the rival's cores, each time the one that helps the rival most."""
    traits, members, nested = _traits_of(base.grid_side)
    target = nearest_in_cores(features, rival.sets)
    excess = features.astype(np.float32) - target
    more = members @ excess > 0
    # A trait stands only for those of its features of which its sentence is true.
    unmoved = members & np.stack([excess < 0, excess > 0])[more.astype(int)]
    while len(left := np.flatnonzero(unmoved.any(axis=1))):
        trials = features + unmoved[left] * (target - features)  # bytes wrap round, and back
        lead = _shortfalls(base, rival.symbol, trials).min(axis=0)
        lead -= _shortfalls(base, winner.symbol, trials).min(axis=0)
        best, features = left[lead.argmin()], trials[lead.argmin()]
        named = np.flatnonzero(unmoved[best])
        yield _Move(traits[best], bool(more[best]), named.tolist(), features)
        unmoved[:, named] = False
        # "More" of a thing beside "less" of its part would read as a contradiction.
        unmoved[nested[best] & (more != more[best])] = False


@cache
def _traits_of(grid_side: int) -> tuple[tuple[Trait, ...], NDArray[np.bool_], NDArray[np.bool_]]:
    """Every trait, the features of each, and for each pair whether one is part of the other."""
    traits = vocabulary.traits(grid_side) + vocabulary.broad_traits(grid_side)
    members = vocabulary.members_of(traits, grid_side)
    within = members.astype(np.float32) @ ~members.T == 0
    return traits, members, within | within.T


def _shortfalls(base: RuleBase, symbol: str, rows: Bytes) -> NDArray[np.int32]:
    own = base.rules.rules_of(base.symbols.index(symbol))
    return trapezoids.shortfalls(base.rules.sets[own], rows) + base.rules.handicaps[own, None]


def _fired(base: RuleBase, symbol: str, features: Bytes, layout: _Layout) -> FiredRule:
    shortfalls = _shortfalls(base, symbol, features[None])[:, 0]
    best, middles = int(shortfalls.argmin()), vocabulary.core_middles(base.rules.sets)
    number = base.rules.rules_of(base.symbols.index(symbol))[best]
    sets, route = base.rules.sets[number], vocabulary.route(middles[number], base.grid_side)
    # Stretched to hold the ink, the cores name only conditions that the ink really meets.
    met = np.array([np.minimum(sets[LOW], features), np.maximum(sets[HIGH], features), sets[SLOPE]])
    conditions = describe_rule(met, middles, base.grid_side, conditions=3)
    shortfall = int(shortfalls[best])
    return FiredRule(symbol, best + 1, shortfall, conditions, sets, layout.on_ink(route))


def _in_words(trait: Trait, more: bool, features: Bytes, rival: FiredRule, grid_side: int) -> str:
    if trait.kind in ("start", "end"):
        moved = features.copy()
        moved[list(trait.features)] = nearest_in_cores(features, rival.sets)[list(trait.features)]
        here, there = (vocabulary.place_of_end(v, grid_side, trait.kind) for v in (features, moved))
        if here != there:
            return f"{trait.kind}s {here}; '{rival.symbol}' would {trait.kind} {there}"
    return trait.phrases[more]
