"""Rules as IF-THEN text."""

from functools import cache

import numpy as np

from edge.core.arrays import Bytes, Floats
from edge.core.trapezoids import HIGH, LOW, SLOPE
from edge.recognition import vocabulary
from edge.recognition.rule_base import RuleBase
from edge.recognition.vocabulary import Trait, core_middles, nearest_in_cores, place_of_end


def describe_rules(rule_base: RuleBase) -> str:
    """One line a rule."""
    sets, others = rule_base.rules.sets, core_middles(rule_base.rules.sets)
    return "\n".join(
        f"IF it {describe_rule(rule, others, rule_base.grid_side, conditions=5)} THEN {symbol}"
        for place, symbol in enumerate(rule_base.symbols)
        for rule in sets[rule_base.rules.rules_of(place)]
    )


def describe_rule(rule: Bytes, others: Bytes, grid_side: int, conditions: int) -> str:
    """Where a rule starts and ends, if it minds; then the conditions that `others`, the middles of
    the other rules' cores, miss by most: what it wants, and last what it forbids."""
    words = []
    for kind in ("start", "end"):
        low, high = (place_of_end(rule[edge], grid_side, kind) for edge in (LOW, HIGH))
        if low == high:
            words.append(f"{kind}s {low}")
    missed_by = nearest_in_cores(others, rule).astype(np.int16) - others
    traits, weights = _cell_traits(grid_side)
    wanted = weights @ (missed_by.sum(axis=0, dtype=np.float32) * rule[SLOPE])
    order = (-wanted).argsort(kind="stable")
    words += [traits[n].phrases[1].replace("more", "plenty of", 1) for n in order[: conditions - 1]]
    words.append(traits[order[-1]].phrases[0].replace("less", "little", 1))
    return " AND ".join(words)


@cache
def _cell_traits(grid_side: int) -> tuple[list[Trait], Floats]:
    """With each feature's weight in each, so that a trait of many cells does not win by size."""
    traits = [trait for trait in vocabulary.traits(grid_side) if trait.kind == "cells"]
    members = vocabulary.members_of(traits, grid_side).astype(np.float32)
    return traits, members / np.sqrt(members.sum(axis=1, keepdims=True))
