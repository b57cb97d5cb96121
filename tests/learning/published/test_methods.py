from string import ascii_uppercase

import numpy as np
import pytest

from edge import Ink, InkedgeError, Recognizer, read_ink
from edge.core.fubar import RATIO, WEIGHT
from edge.evaluation.accuracy import evaluate
from edge.evaluation.findings import some_of
from edge.evaluation.protocols import Protocol, divided
from edge.learning.methods import METHODS
from edge.learning.published.tuning import STARTS, Tuning
from edge.learning.tuners import TUNERS
from edge.recognition.model_file import PUBLISHED
from edge.recognition.published.fubar import antecedents, rule_weights
from edge.recognition.published.perceptron import photocells
from edge.recognition.published.recognizer import PublishedRecognizer
from tests.learning.published.writers import capitals, judged

PUBLISHED_NAMES = [name for name in METHODS if name != "default"]


def quick(name):
    return METHODS[name].changed(**{"evaluations": 300} if "fubar" in name else {"epochs": 150})


def accuracy(model, inks):
    return evaluate(PublishedRecognizer(model), inks).accuracy


def boxes(label, widths):
    return [Ink.from_strokes([[(0, 0), (width, 1)]], label=label) for width in widths]


@pytest.fixture(scope="module")
def alphabet():
    inks = capitals(ascii_uppercase, writers=4, each=5, variation=3.0)
    return inks[:390], inks[390:]


@pytest.mark.parametrize("name", PUBLISHED_NAMES)
def test_every_method_learns_and_is_saved_whole(name, tmp_path):
    inks, path = capitals(), tmp_path / "own.rules"
    model = quick(name).train(inks[:72])
    path.write_bytes(model.to_bytes())
    loaded = Recognizer.load(path)
    assert evaluate(loaded, inks[72:]).accuracy > 0.6
    assert loaded.recognize_many(inks) == PublishedRecognizer(model).recognize_many(inks)
    assert quick(name).train(inks[:72]).to_bytes() == path.read_bytes()
    assert {each.label for each in loaded.narrowed("LO").recognize_many(inks)} <= {"L", "O", None}
    assert str(loaded.recognize(Ink.from_strokes([]))) == "not sure\tno ink"


@pytest.mark.parametrize("name", PUBLISHED_NAMES)
def test_one_example_a_symbol_is_enough(name):
    inks = capitals(writers=1, each=1)
    assert (
        accuracy(quick(name).changed(**{"epochs": 2000} if name == "mlp" else {}).train(inks), inks)
        == 1
    )


@pytest.mark.parametrize("name", ["fubar-mh", "perceptron", "mlp"])
def test_a_model_that_does_not_match_its_header_is_refused(name, tmp_path):
    model, path = quick(name).train(capitals()), tmp_path / "bad.rules"
    header, body = model.contents()
    header |= {"kind": model.kind, "symbols": model.symbols}
    damaged = [model.to_bytes()[:-1], PUBLISHED.seal(header, body[:-48])]
    damaged += [PUBLISHED.seal(header, b"\xff" * len(body))]
    damaged += [
        PUBLISHED.seal(header | {key: wrong}, body) for key in header for wrong in (None, [-1])
    ]
    damaged += [PUBLISHED.seal(header | {"symbols": ["A", "B"]}, body)]
    for content in damaged:
        path.write_bytes(content)
        with pytest.raises(InkedgeError, match=r"bad\.rules"):
            Recognizer.load(path)


def test_a_network_whose_mean_ink_would_overflow_is_refused():
    model = METHODS["mlp"].changed(epochs=1).train(boxes("a", [1, 2]) + boxes("b", [5, 6]))
    header, body = model.contents()
    header["specialists"][0]["mean"][0][0] = 1e300
    with pytest.raises(InkedgeError, match="do not fit"):
        model.parse(header | {"symbols": model.symbols}, body)


@pytest.mark.parametrize(("core", "low"), [("q1-q3", 2), ("q2-q3", 3)])
def test_the_core_runs_between_quartiles_and_the_extremes_have_membership_pc(core, low):
    inks = boxes("a", [1, 2, 3, 4, 8])
    model = METHODS["fubar-m"].changed(grid=(1, 1), pc=0.6, core=core).train(inks)
    assert antecedents(model.rules, model.grid)[0, RATIO, :2].tolist() == [low, 4]
    found = [each.confidence for each in PublishedRecognizer(model).recognize_many(inks)]
    assert [found[0], *found[2:]] == pytest.approx([0.6, 1, 1, 0.6])


def test_the_first_of_equal_rules_wins_and_none_is_no_match():
    widths = [1, 1.1, 1.2, 1.3, 1.4]
    recognizer = METHODS["fubar-1"].recognizer(boxes("b", widths) + boxes("a", widths))
    tied, far = recognizer.recognize_many(boxes(None, [1.2, 9]))
    assert tied.label == "a"
    assert (far.label, far.accepted, str(far)) == (None, False, "not sure\tno match")


@pytest.mark.parametrize(("name", "meta_rules"), [("fubar-1h", 3), ("fubar-mh", 4)])
def test_meta_rules_spare_many_rules_at_little_cost(name, meta_rules, alphabet):
    learnt, tested = alphabet
    model = METHODS[name].train(learnt)
    flat = METHODS[name].changed(hierarchy="flat").train(learnt)
    results = PublishedRecognizer(model).recognize_many(tested)
    assert len(model.meta_rules.sets) == meta_rules
    assert np.mean([result.rules_run for result in results]) < 20
    assert accuracy(model, tested) > accuracy(flat, tested) - 0.08


@pytest.mark.parametrize("name", ["fubar-1w", "fubar-per-letter"])
def test_rules_choose_their_own_antecedents(name, alphabet):
    learnt = alphabet[0]
    model = METHODS[name].train(learnt)
    weights = antecedents(model.rules, model.grid)[..., WEIGHT]
    assert set(weights.ravel()) == {0, 1}
    assert len(np.unique(weights, axis=0)) > 1
    assert accuracy(model, learnt) > accuracy(METHODS["fubar-1"].train(learnt), learnt)


def test_dynamic_weights_differ_from_one_meta_rule_to_another(alphabet):
    model = METHODS["fubar-1dw"].changed(evaluations=2000).train(alphabet[0])
    assert np.ptp(rule_weights(model.rules, model.grid), axis=1).max() > 0


@pytest.mark.parametrize(
    ("start", "what"),
    [*((start, "sets") for start in STARTS), ("current", "weights"), ("current", "both")],
)
@pytest.mark.parametrize("tuner", TUNERS)
def test_every_tuner_lowers_the_cost_from_every_start(tuner, start, what):
    model = METHODS["fubar-m"].changed(grid=(2, 2), core="q2-q3").train(capitals())
    # Big Bang scatters too widely to beat a good start until its spread has shrunk.
    tuning = Tuning(model, capitals(), what, start, 5000 if tuner == "big-bang" else 600)
    tuning.run(tuner)
    assert tuning.search.best.cost < tuning.search.history[0][1]
    again = Tuning(tuning.best, capitals())
    assert again.search.best.cost == pytest.approx(tuning.search.best.cost, abs=1e-3)


def test_tuning_leaves_alone_the_rules_that_have_no_examples():
    model = METHODS["fubar-m"].train(capitals())
    tuning = Tuning(model, [ink for ink in capitals() if ink.label != "A"], evaluations=400)
    tuning.run("swarm")
    assert (tuning.best.rules != model.rules).any(axis=1).tolist() == [False] + [True] * 5


@pytest.fixture(scope="module")
def real_writers(real_data):
    inks = some_of(list(read_ink(real_data / "unipen" / "digits-dev.jsonl.gz")), 200, seed=0)
    return divided(inks, Protocol("leave-writers-out", 2).splits(inks)[0])


@pytest.mark.parametrize("tuner", TUNERS)
def test_every_tuner_improves_fubar_m_on_real_writers_it_did_not_see(tuner, real_writers):
    learnt, tested = real_writers
    tuning = Tuning(model := METHODS["fubar-m"].train(learnt), learnt, evaluations=3000, threads=1)
    tuning.run(tuner)
    assert accuracy(tuning.best, tested) > accuracy(model, tested)


def test_photocells_light_where_the_ink_crosses():
    ell = Ink.from_strokes([[(0, 0), (0, 8), (6, 8)]])
    assert photocells(ell, (3, 4)).tolist() == [[1, 0, 0]] * 3 + [[1, 1, 1]]
    stem = Ink.from_strokes([[(0, 0), (0.2, 8)]])
    assert photocells(stem, (3, 4)).tolist() == [[0, 1, 0]] * 4


@pytest.mark.parametrize("outputs", [1, 2])
@pytest.mark.parametrize("activation", ["bipolar", "binary", "arctan", "gaussian"])
def test_each_letter_has_a_network_that_tells_typical_from_atypical(activation, outputs):
    method = METHODS["mlp"].changed(activation=activation, outputs=outputs, rate=0.05, epochs=200)
    model = method.train(judged("a", 16) + judged("s", 16) + judged("t", 1))
    assert list(model.specialists) == ["a", "s"]
    assert accuracy(model, judged("a", 6, seed=1) + judged("s", 6, seed=1)) >= 0.75


def test_the_network_keeps_the_shortest_length_and_answers_only_within_its_band():
    inks = judged("a", 10)
    model = METHODS["mlp"].changed(epochs=1, tolerance=0.2).train(inks)
    assert model.specialists["a"].mean.shape == (min(len(ink.points) for ink in inks), 3)
    assert PublishedRecognizer(model).recognize(inks[0]).label is None


def test_short_unlabelled_ink_without_pressure_goes_to_the_nearest_letter():
    recognizer = METHODS["mlp"].recognizer(judged("a", 10) + judged("s", 10))
    bare = Ink.from_strokes(stroke[::4, :2] for stroke in judged("s", 1, seed=5)[0].strokes)
    assert recognizer.recognize(bare).label == "typical"
    assert recognizer.recognize(bare.replace(label="q")).label is None
