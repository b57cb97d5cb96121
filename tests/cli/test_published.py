import json

import pytest

from edge import Recognizer, write_ink
from edge.cli import _methods, study, tune
from edge.core.fubar import Cost
from edge.evaluation.study import EXPERIMENTS
from edge.learning.methods import METHODS
from edge.learning.published.fubar import FubarSettings
from edge.learning.published.tuning import STARTS
from edge.learning.tuners import TUNERS
from edge.records.model import Stage, Try
from edge.records.store import Store
from tests.learning.published.writers import capitals, judged


@pytest.fixture(autouse=True)
def _ink_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_ink(tmp_path / "ink.jsonl", capitals())


@pytest.fixture
def run(inkedge):
    def run(line, exit_code=0):
        result = inkedge(*line.split())
        assert result.exit_code == exit_code, result.output
        return result

    return run


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_commands_offer_all_that_there_is():
    assert (list(TUNERS), list(STARTS)) == (tune._TUNERS, tune._STARTS)
    assert list(EXPERIMENTS) == study._EXPERIMENTS
    assert list(METHODS) == _methods.NAMES
    assert set(_methods.FUBAR_SETTINGS) == set(_methods.SETTINGS) & set(vars(FubarSettings()))


@pytest.mark.parametrize(
    "method", ["fubar-mh --grid 4x4 --pc 0.8", "perceptron", "mlp --epochs 150"]
)
def test_a_published_model_serves_every_command_that_reads_ink(run, method):
    run(f"train ink.jsonl -o own.rules --method {method}")
    assert records(run("evaluate ink.jsonl -a own.rules --json"))[0]["accuracy"] > 0.8
    answers = [each["label"] for each in records(run("recognize ink.jsonl -a own.rules --json"))]
    write_ink("few.jsonl", capitals()[:24:8])
    shown = records(run("kiosk --replay few.jsonl -a own.rules --fast --once --json"))
    assert [each["label"] for each in shown] == answers[:24:8]


def test_rules_are_printed_as_text(run):
    run("train ink.jsonl -o own.rules --method fubar-mh")
    text = run("rules own.rules").stdout
    assert text.count("IF   stroke count is") == 4
    assert text.count("IF   width/height is") == text.count("AND  row 4 of 4 is") == 6
    assert "THEN try L, O\n" in text or "THEN try O\n" in text
    assert "THEN" in run("rules digits").stdout


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("train ink.jsonl -o x --method fubar", "fubar-1c"),
        ("train ink.jsonl -o x --method fubar-1 --pc 1", "below 1"),
        ("train ink.jsonl -o x --method fubar-1 --grid 6", "6x4"),
        ("train ink.jsonl -o x --method fubar-1 --grid 99x4", "1 to 16"),
        ("train ink.jsonl -o x --method perceptron --pc 0.5", "no setting pc"),
        ("train ink.jsonl -o x --method mlp --rate nan", "rate"),
        ("train -o x --method mlp --verdicts", "records"),
        ("evaluate ink.jsonl --protocol k-fold", "needs --method"),
        ("evaluate ink.jsonl --method mlp -a upper", "cannot go with"),
        ("evaluate ink.jsonl --method mlp --search speed=1", "pc=0.5"),
        ("tune ink.jsonl -o x -a upper", "no FUBAR"),
        ("tune ink.jsonl -o x --plot x.txt", ".png"),
        ("tune ink.jsonl -o x.png --plot x.png", "would replace the rules"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(run, tmp_path, line, words):
    assert words in run(line, exit_code=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["ink.jsonl"]


def test_protocols_run_any_method(run):
    (found,) = records(run("evaluate ink.jsonl --method default --steps 5 --folds 2 --json"))
    assert (found["protocol"], found["samples"], len(found["runs"])) == ("leave-writers-out", 96, 2)
    table = run("evaluate ink.jsonl --method fubar-m --search pc=0,0.8 --search grid=3x4").stdout
    assert "Best: pc 0.8, grid 3x4" in table


def test_an_empty_sample_counts_as_wrong_and_stops_no_protocol(run):
    inks = capitals()
    write_ink("ink.jsonl", [*inks, inks[0].with_strokes([])])

    (found,) = records(run("evaluate ink.jsonl --method fubar-m --json"))

    assert found["samples"] == 97
    assert found["no_match"] >= 1 / 97


def test_tuning_writes_better_rules_and_a_plot(run, tmp_path):
    run("train ink.jsonl -o plain.rules --method fubar-m --grid 2x2")
    line = "tune ink.jsonl -a plain.rules -o tuned.rules --evaluations 1500 --test ink.jsonl --json"
    (report,) = records(run(line))
    after = records(run("evaluate ink.jsonl -a tuned.rules --json"))[0]["accuracy"]
    assert report["test"]["before"] < report["test"]["after"] == after
    assert (tmp_path / "tuned.rules.png").read_bytes().startswith(b"\x89PNG")


def test_ctrl_c_keeps_the_best_so_far(run, monkeypatch, tmp_path):
    cost_of, calls = Cost.__call__, iter(range(30))

    def interrupted(cost, candidates):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return cost_of(cost, candidates)

    with monkeypatch.context() as patch:
        patch.setattr(Cost, "__call__", interrupted)
        (report,) = records(run("tune ink.jsonl -o stopped.rules --json", exit_code=130))
    run(f"tune ink.jsonl -o whole.rules --evaluations {report['evaluations']}")
    assert (tmp_path / "stopped.rules").read_bytes() == (tmp_path / "whole.rules").read_bytes()


def test_networks_learn_only_from_what_a_teacher_judged(run, tmp_path):
    with Store.open(tmp_path / "data") as store:
        pupil = store.add_pupil("P1")
        for ink in judged("a", 12) + judged("s", 4):
            attempt = Try(pupil_id=pupil.id, stage=Stage.COPY, prompt=ink.label, passed=True)
            store.save(attempt, ink.replace(annotations={}))
            if ink.label == "a":  # half are confirmed, and half overruled
                store.overrule(attempt.id, ink.annotations["typical"])
    said = run("train --method mlp --verdicts --data data -o own.rules").stdout
    assert "networks for a," in said
    results = Recognizer.load("own.rules").recognize_many(judged("a", 2, seed=9))
    assert [result.label for result in results] == ["typical", "atypical"]


def test_the_study_writes_a_table_and_a_plot_of_each_experiment(run, tmp_path):
    found = records(
        run("study ink.jsonl -o out --most-samples 8 --folds 2 --evaluations 60 --json")
    )
    assert [each["experiment"] for each in found] == list(EXPERIMENTS)
    summary = (tmp_path / "out" / "study.md").read_text()
    for each in found:
        name = each["experiment"]
        lines = (tmp_path / "out" / f"{name}.csv").read_text().splitlines()
        assert len(lines) == len(each["rows"]) + 1 > 1
        assert f"({name}.png)" in summary
        assert (tmp_path / "out" / f"{name}.png").stat().st_size > 5000
    assert {row["ink"] for row in found[-1]["rows"]} == {"synthetic"}
