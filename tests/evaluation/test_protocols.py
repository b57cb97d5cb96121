from collections import Counter

import numpy as np
import pytest

from edge import InkedgeError
from edge.evaluation.protocols import Protocol, Run, Summary, conditions, divided
from edge.learning.methods import METHODS
from tests.learning.published.writers import capitals


@pytest.mark.parametrize("name", ["k-fold", "leave-one-out", "leave-writers-out"])
def test_every_sample_is_tested_once(name):
    splits = Protocol(name).splits(capitals())
    assert sorted(np.concatenate(splits)) == list(range(96))
    assert len(splits) == {"k-fold": 10, "leave-one-out": 96, "leave-writers-out": 4}[name]


def test_writers_are_left_out_where_they_are_known():
    inks = capitals()
    for split in Protocol.for_ink(inks, folds=2).splits(inks):
        learnt, tested = ({ink.writer for ink in part} for part in divided(inks, split))
        assert (len(learnt), len(tested), learnt & tested) == (2, 2, set())
    partly_known = [*inks, inks[0].replace(writer=None)]
    assert Protocol.for_ink(partly_known).name == "k-fold"
    with pytest.raises(InkedgeError, match="writer"):
        Protocol("leave-writers-out").splits(partly_known)


def test_the_holdout_takes_three_tenths_of_each_symbol_afresh_each_time():
    inks = capitals(writers=1, each=10)
    splits = Protocol("holdout").splits(inks)
    assert len({frozenset(split) for split in splits}) == 10
    for split in splits:
        assert Counter(inks[place].label for place in split) == dict.fromkeys("AEHLOT", 3)


def test_the_statistics():
    summary = Summary([Run(10, right, 0, 0) for right in (4, 6, 8)])
    found = summary.mean, summary.deviation, summary.standard_error
    assert found == pytest.approx((0.6, 0.2, 0.2 / 3**0.5))


def test_reruns_vary_the_seed_alone_and_then_the_split_alone():
    trials = conditions(METHODS["mlp"], capitals(), Protocol("holdout"), reruns=5)
    variety = [
        (len({m.settings.seed for m, _ in trial.runs}), len({tuple(s) for _, s in trial.runs}))
        for trial in trials
    ]
    assert variety == [(5, 1), (1, 5)]


def test_every_combination_is_tried_with_and_without_pressure():
    search = {"hidden": [12, 30], "rate": [0.1, 0.5]}
    trials = conditions(METHODS["mlp"], capitals(), Protocol("k-fold"), search, True)
    settings = [trial.runs[0][0].settings for trial in trials]
    felt = ["pressure" in trial.inks[0].channels for trial in trials]
    assert len({(s.hidden, s.rate, f) for s, f in zip(settings, felt, strict=True)}) == 8


def test_a_misspelt_protocol_is_not_taken_for_another():
    with pytest.raises(InkedgeError, match="k-fold"):
        Protocol("kfold")
