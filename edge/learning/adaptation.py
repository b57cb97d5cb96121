"""Tuning rules to one writer. It takes no training, so the kiosk does it between two letters."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from edge.core.arrays import Bytes
from edge.core.engine import Level
from edge.core.grid import ink_features
from edge.core.trapezoids import HIGH, LOW, SLOPE
from edge.errors import InkedgeError
from edge.ink import Ink
from edge.learning.growing import NewRules, costs, grown, owners_of
from edge.learning.samples import numbered
from edge.recognition.rule_base import RuleBase

MOST_EXAMPLES = 4  # of a symbol: the newest count, since a child's hand changes
# Both chosen on UNIPEN training writers, with a rule base that had not seen them.
_NARROWING = 0.3
_HEAD_START = 8000


def adapted(base: RuleBase, inks: Sequence[Ink]) -> RuleBase:
    """The rule base with a rule more for each of a writer's labelled examples, oldest first."""
    if not inks:
        return base
    if unknown := sorted(set(numbered(inks)[0]) - set(base.symbols)):
        raise InkedgeError(
            f"The alphabet has no symbol {' '.join(unknown)}. Choose another alphabet, "
            "or add to it with `inkedge train --add-to`."
        )
    inks = newest(inks, MOST_EXAMPLES)
    features = ink_features(inks, base.grid_side)
    labels = np.array([base.symbols.index(str(ink.label)) for ink in inks])
    # The full head start only once every symbol has it: until then it takes ink from the others.
    head_start = round(_HEAD_START * (len(set(labels)) / len(base.symbols)) ** 2)
    handicaps = np.full(len(inks), -head_start, np.int32)
    meta_rules, rules = (
        NewRules(_moved(level, features, labels), handicaps, labels)
        for level in (base.meta_rules, base.rules)
    )
    return grown(base, meta_rules, rules)


def newest(inks: Iterable[Ink], each: int) -> list[Ink]:
    """The last few of each label, in their order."""
    seen, kept = Counter[str | None](), []
    for ink in reversed([*inks]):
        seen[ink.label] += 1
        if seen[ink.label] <= each:
            kept.append(ink)
    return kept[::-1]


def _moved(level: Level, features: Bytes, labels: NDArray[np.intp]) -> Bytes:
    """Copy each example's nearest rule, slide every core until it holds the example, and narrow
    it. The slopes stay: they know which features tell this symbol from the rest."""
    is_own = owners_of(level)[:, None] == labels
    sets: Bytes = level.sets[np.where(is_own, costs(level, features), np.inf).argmin(axis=0)]
    values = features[:, None].astype(np.float32)
    cores = sets[:, :SLOPE] + (values - values.clip(sets[:, [LOW]], sets[:, [HIGH]]))
    sets[:, :SLOPE] = (cores + _NARROWING * (values - cores)).round().clip(0, 255)
    return sets
