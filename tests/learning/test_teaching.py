"""Adding symbols, the warning of twins, adapting to a writer, and the two drawn alphabets."""

import numpy as np
import pytest

from edge import InkedgeError, Recognizer
from edge.evaluation.accuracy import evaluate
from edge.forms.book import shipped_forms
from edge.forms.synthetic import write
from edge.learning.adaptation import MOST_EXAMPLES, adapted
from edge.learning.hand import Hand
from edge.learning.taught import Taught
from edge.learning.teaching import extended, too_alike
from edge.learning.training import TrainingSettings, train
from edge.recognition.rule_base import RuleBase
from tests.own_ink import letters, odd_inks

QUICK = TrainingSettings(steps=80)


@pytest.fixture(scope="module")
def digits():
    return Recognizer.load("digits")


def written(letter, label, seeds=range(3), style="upper"):
    return [write(letter, style, seed=n, variation=1.5).replace(label=label) for n in seeds]


def accuracy(rules, inks):
    return evaluate(Recognizer(RuleBase.from_bytes(rules.to_bytes())), inks).accuracy


def test_a_new_symbol_and_a_new_way_are_added_and_the_old_stay(digits):
    rules = extended(digits.rule_base, written("W", "crown") + written("X", "7"), QUICK)
    assert rules.symbols == (*digits.symbols, "crown")
    later = range(10, 20)
    assert accuracy(rules, written("W", "crown", later) + written("X", "7", later)) >= 0.9
    assert accuracy(rules, letters("digits", each=5)) >= 0.96


def test_symbols_without_forms_are_kept_and_guarded():
    base = train(written("S", "snake") + written("L", "corner"), QUICK)
    rules = extended(base, written("Z", "zigzag"), QUICK)
    names = {"S": "snake", "L": "corner", "Z": "zigzag"}
    inks = [ink for s, name in names.items() for ink in written(s, name, range(10, 15))]
    assert accuracy(rules, inks) == 1
    assert too_alike(written("S", "twin", range(5, 8)), base) == [("snake", "twin")]


def test_only_twins_are_too_alike(digits):
    assert too_alike(written("O", "O") + written("0", "0") + written("T", "T")) == [("0", "O")]
    assert too_alike(written("O", "O") + written("W", "W"), digits.rule_base) == [("0", "O")]


def test_adapting_learns_a_writers_own_way_and_leaves_the_rest(digits):
    before = digits.rule_base.to_bytes()
    later = written("Z", "7", range(10, 20))
    rules = adapted(digits.rule_base, written("Z", "7", range(2)) + list(letters("digits", seed=1)))
    assert accuracy(digits.rule_base, later) <= 0.2 < 0.8 <= accuracy(rules, later)
    assert accuracy(rules, letters("digits", each=5)) >= 0.94
    assert digits.rule_base.to_bytes() == before


def test_adapting_takes_odd_ink_but_no_unknown_symbol(digits):
    rules = adapted(digits.rule_base, [ink.replace(label="1") for ink in odd_inks()[1:]])
    assert len(rules.rules.sets) == len(digits.rule_base.rules.sets) + MOST_EXAMPLES
    with pytest.raises(InkedgeError, match="no symbol W"):
        adapted(digits.rule_base, written("W", "W"))


def test_undoing_brings_back_the_very_rules(digits, tmp_path):
    hand = Hand(tmp_path / "pupils" / "a1")
    hand.learn("digits", written("7", "7", range(30)))
    assert len(hand.examples()) == 2 * MOST_EXAMPLES
    before = hand.tune(digits).rule_base.to_bytes()
    hand.learn("mixed", written("Z", "7", [0]))
    assert hand.tune(digits).rule_base.to_bytes() != before
    hand.undo()
    assert hand.tune(digits).rule_base.to_bytes() == before
    hand.forget()
    assert hand.tune(digits) is digits


def test_an_alphabet_from_a_later_release_is_not_called_damaged(tmp_path):
    (path := tmp_path / "Mine.json").write_text('{"version": 2}')
    with pytest.raises(InkedgeError, match="needs a newer inkedge"):
        Taught.load(path)


def test_one_scripts_examples_leave_another_alone(tmp_path):
    hand, upper = Hand(tmp_path / "pupils" / "a1"), Recognizer.load("upper")
    hand.learn("graffiti", written("T", "T", style="graffiti"))
    assert hand.tune(upper) is upper


@pytest.mark.parametrize(("name", "count"), [("graffiti", 26), ("ukrainian", 33)])
def test_a_drawn_alphabet_reads_every_one_of_its_forms(name, count):
    book, recognizer = shipped_forms(), Recognizer.load(name)
    assert set(recognizer.symbols) == set(book.style(name).letters)
    assert (len(recognizer.symbols), recognizer.size_bytes <= 320_000) == (count, True)
    rng = np.random.default_rng(9)
    inks = [
        write(letter, name, seed=rng, variant=form.name)
        for letter in recognizer.symbols
        for form in book.forms(letter, name)
    ]
    assert evaluate(recognizer, inks).accuracy == 1
