import json

from edge.formats import read_ink, write_ink
from edge.forms.synthetic import write


def sevens(inkedge):
    return json.loads(inkedge("forms", "list", "-a", "digits", "--json").stdout.splitlines()[7])[
        "forms"
    ]


def test_switching_recording_and_resetting_show_in_the_list(inkedge, tmp_path):
    shipped = sevens(inkedge)
    write_ink(tmp_path / "seven.jsonl", [write("7")])

    inkedge("forms", "switch", "-a", "digits", "7", "crossed", "off")
    inkedge("forms", "record", "-a", "digits", tmp_path / "seven.jsonl")

    assert sevens(inkedge) == {**shipped, "school": True, "crossed": False}
    inkedge("forms", "reset", "-a", "digits", "7")
    assert sevens(inkedge) == shipped


def test_an_unknown_variant_is_refused_with_the_choices(inkedge):
    result = inkedge("forms", "switch", "-a", "digits", "7", "curly", "off")

    assert result.exit_code == 2
    assert "crossed" in result.stderr


def test_the_sheet_names_every_form_asked_for(inkedge, tmp_path):
    inkedge("forms", "sheet", tmp_path / "sheet.svg", "--letters", "ző")

    drawn = (tmp_path / "sheet.svg").read_text()
    assert all(caption in drawn for caption in ("z model", "z crossed", "ő model"))


def test_written_samples_are_labelled_and_legible(inkedge, tmp_path):
    inkedge("forms", "write", tmp_path / "digits.jsonl", "-a", "digits", "--writers", "2")
    inkedge("forms", "write", tmp_path / "words.jsonl", "cat", "dog", "--writers", "1")

    digits = list(read_ink(tmp_path / "digits.jsonl"))
    verdicts = inkedge("assess", tmp_path / "words.jsonl", "--json").stdout.splitlines()

    assert [ink.label for ink in digits] == list("0123456789" * 2)
    assert len({ink.writer for ink in digits}) == 2
    assert [json.loads(line)["legible"] for line in verdicts] == [True, True]


def test_recording_says_when_a_style_is_new_or_a_file_is_empty(inkedge, tmp_path):
    write_ink(tmp_path / "k.jsonl", [write("k")])
    (tmp_path / "empty.jsonl").touch()

    assert "new style" in inkedge("forms", "record", "-a", "lowr", tmp_path / "k.jsonl").stdout
    assert "new style" not in inkedge("forms", "record", tmp_path / "k.jsonl").stdout
    assert inkedge("forms", "record", tmp_path / "empty.jsonl").exit_code == 2
