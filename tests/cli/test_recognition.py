import json

import pytest

from edge import Ink, write_ink
from tests.own_ink import letters


@pytest.fixture
def digits(tmp_path):
    write_ink(tmp_path / "digits.jsonl", letters("digits", each=2))
    return tmp_path / "digits.jsonl"


def records(run):
    assert run.exit_code == 0, run.stderr
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_recognize_prints_a_line_a_sample(inkedge, digits):
    results = records(inkedge("recognize", digits, "--alphabet", "digits", "--json"))
    assert [result["label"] for result in results] == [*"0123456789"] * 2
    assert results[0].keys() == {"label", "accepted", "confidence", "candidates"}
    narrowed = inkedge("recognize", digits, "-a", "digits", "--only", "17").stdout.splitlines()
    assert [line.split("\t")[0] for line in narrowed[:2]] == ["not sure", "1"]


def test_evaluate_counts_every_sample(inkedge, tmp_path):
    zero, one = letters("digits")[:2]
    empty = Ink.from_strokes([], label="0", writer="other")
    write_ink(tmp_path / "a.jsonl", [zero, one, one.replace(label="[red]"), empty])

    (report,) = records(inkedge("evaluate", tmp_path / "a.jsonl", "-a", "digits", "--json"))
    table = inkedge("evaluate", tmp_path / "a.jsonl", "-a", "digits")

    assert (report["accuracy"], report["samples"]) == (0.5, 4)
    assert report["confusion"] == {"0": {"0": 1, "": 1}, "1": {"1": 1}, "[red]": {"1": 1}}
    assert report["per_writer"]["other"] == {"samples": 1, "accuracy": 0}
    assert report["calibration_error"] == pytest.approx(0.25, abs=0.03)
    assert "[red]" in table.stdout
    assert "counted as wrong: [red]" in table.stderr


def test_a_trained_file_is_an_alphabet(inkedge, digits, tmp_path):
    assert inkedge("train", digits, "-o", tmp_path / "my.rules", "--steps", 40).exit_code == 0
    (report,) = records(inkedge("evaluate", digits, "-a", tmp_path / "my.rules", "--json"))
    assert report["accuracy"] == 1


def test_explain_gives_words_and_a_picture(inkedge, digits, tmp_path):
    run = inkedge("explain", digits, "-a", "digits", "--sample", 8, "-o", tmp_path / "why.png")
    assert "most like '7'" in run.stdout
    assert (tmp_path / "why.png").read_bytes().startswith(b"\x89PNG")
    assert len(records(inkedge("explain", digits, "-a", "digits", "--json"))) == 20


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("recognize missing.jsonl", "missing.jsonl: No such file"),
        ("recognize digits.txt", "unknown kind of file"),
        ("recognize digits.jsonl -a greek", 'no alphabet "greek"'),
        ("recognize digits.jsonl -a digits.jsonl", "digits.jsonl: it is not a"),
        ("evaluate unlabelled.jsonl", 'unlabelled.jsonl, sample 1: no "label"'),
        ("train digits.jsonl -o no/folder.rules", "no/folder.rules"),
        ("train digits.jsonl -o digits.jsonl", "would be lost"),
        ("tune digits.jsonl -o digits.jsonl", "would be lost"),
        ("explain digits.jsonl --sample 99", "no sample 99"),
        ("explain digits.jsonl -o why.doc", "kind of picture"),
    ],
)
def test_bad_input_is_named(inkedge, digits, monkeypatch, words, message):
    monkeypatch.chdir(digits.parent)
    write_ink("unlabelled.jsonl", [Ink.from_strokes([[[0, 0]]])])
    run = inkedge(*words.split())
    assert run.exit_code == 2
    assert message in run.stderr


def test_training_leaves_out_a_sample_with_no_ink(tmp_path, inkedge):
    lines = ('{"label": "l", "strokes": [[[0, 0], [0, 9]]]}', '{"label": "x", "strokes": []}')
    (tmp_path / "a.jsonl").write_text("\n".join(lines))

    run = inkedge("train", tmp_path / "a.jsonl", "-o", tmp_path / "a.rules", "--steps", 1)

    assert "from 1 samples" in run.stdout
    assert "never touched: 1." in run.stderr
