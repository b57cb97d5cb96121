import numpy as np
import pytest

from edge import Ink, Recognizer
from edge.core.grid import GRID_SIDES, feature_count
from edge.forms.synthetic import write
from edge.recognition.explanation import explain
from edge.recognition.rule_text import describe_rules
from edge.recognition.vocabulary import traits
from tests.benchmarks.recognition import moved_to_rival


@pytest.fixture(scope="module")
def lower():
    return Recognizer.load("lower")


@pytest.mark.parametrize("side", GRID_SIDES)
def test_every_feature_has_words(side):
    named = sorted(feature for trait in traits(side) for feature in trait.features)
    assert named == list(range(len(named)))
    assert feature_count(side) - 32 < len(named) <= feature_count(side)


def test_moving_the_named_features_flips_a_close_call(lower):
    rng = np.random.default_rng(0)
    inks = [write(letter, seed=rng, variation=7) for letter in "nhuvaqgyer" * 20]
    close = [ink for ink in inks if lower.recognize(ink).candidates[1].confidence > 0.1]
    assert len(close) >= 10
    flipped = []
    for ink in close:
        explanation = explain(lower, ink)
        flipped.append(moved_to_rival(lower, ink, explanation) == explanation.rival.symbol)
        assert explanation.flips == flipped[-1]
        assert explanation.winner.shortfall <= explanation.rival.shortfall
    assert np.mean(flipped) >= 0.9


def test_the_words_name_both_rules(lower):
    text = "\n".join(explain(lower.narrowed("nh"), write("h")).lines())
    assert "most like 'h'" in text
    assert "for 'n'" in text


def test_with_no_rival_or_no_ink_it_says_what_it_can(lower):
    assert explain(lower.narrowed("a"), write("a")).as_json()["rival"] is None
    assert explain(lower, Ink.from_strokes([])).lines() == ["There is no ink to explain."]


def test_every_rule_can_be_read():
    base = Recognizer.load("digits").rule_base
    lines = describe_rules(base).splitlines()
    assert len(lines) == len(base.rules.sets)
    assert all(line.startswith("IF") and line[-6:-1] == "THEN " for line in lines)
