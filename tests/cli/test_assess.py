import json

from edge.formats import write_ink
from edge.forms.synthetic import write


def test_each_sample_gets_a_line_and_an_unknown_character_stops_nothing(inkedge, tmp_path):
    inks = [write("b"), write("d").replace(label="b"), write("a").replace(label="§"), write("Ana7")]
    write_ink(tmp_path / "in.jsonl", inks)

    result = inkedge("assess", tmp_path / "in.jsonl", "--alphabet", "lower", "--json")

    verdicts = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 0
    assert [verdict["legible"] for verdict in verdicts] == [True, False, False, True]
    assert [verdict["faults"] for verdict in verdicts[:2]] == [[], ["mirrored"]]
    assert "§" in verdicts[2]["tip"]
    assert verdicts[2]["scores"] == dict.fromkeys(verdicts[0]["scores"])


def test_unlabelled_ink_needs_a_prompt(inkedge, tmp_path):
    write_ink(tmp_path / "in.jsonl", [write("a").replace(label=None)])

    refused = inkedge("assess", tmp_path / "in.jsonl")
    prompted = inkedge("assess", tmp_path / "in.jsonl", "--prompt", "a", "--strictness", "strict")

    assert refused.exit_code == 2
    assert "in.jsonl, sample 1" in refused.stderr
    assert "well formed" in prompted.stdout


def test_an_unknown_alphabet_is_refused(inkedge, tmp_path):
    write_ink(tmp_path / "in.jsonl", [write("a")])

    result = inkedge("assess", tmp_path / "in.jsonl", "--alphabet", "runes")

    assert result.exit_code == 2
    assert "runes" in result.stderr
