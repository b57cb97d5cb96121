import json

from edge.formats import read_ink, write_ink
from edge.ink import Ink


def test_an_exercise_is_made_as_ink_and_as_a_sheet_and_then_scored(inkedge, tmp_path):
    made, sheet, tries = (tmp_path / name for name in ("spiral.jsonl", "spiral.pdf", "tries.jsonl"))
    write_ink(tries, [Ink.from_strokes([[(0, 0), (150, 90)]], unit="mm")])

    assert inkedge("exercise", "make", "spiral", made, sheet, "--level", 3).exit_code == 0

    assert sheet.read_bytes().startswith(b"%PDF")
    assert "100%  Well done!" in inkedge("exercise", "score", made, made).stdout
    assert not json.loads(inkedge("exercise", "score", made, tries, "--json").stdout)["passed"]


def test_ordinary_ink_is_not_an_exercise(inkedge, tmp_path):
    write_ink(path := tmp_path / "ink.jsonl", [Ink.from_strokes([[(0, 0), (1, 1)]])])

    result = inkedge("exercise", "score", path, path)

    assert result.exit_code == 2
    assert "ink.jsonl: this is not an exercise" in result.stderr


def test_a_format_that_would_lose_the_exercise_is_refused(inkedge, tmp_path):
    result = inkedge("exercise", "make", "dots", tmp_path / "dots.svc")

    assert result.exit_code == 2
    assert not list(tmp_path.iterdir())


def test_ink_in_tablet_units_is_refused_and_not_scored_as_a_miss(inkedge, tmp_path):
    made, tries = tmp_path / "spiral.jsonl", tmp_path / "tries.jsonl"
    inkedge("exercise", "make", "spiral", made)
    (guide,) = next(read_ink(made)).strokes
    write_ink(tries, [Ink.from_strokes([guide]), Ink.from_strokes([guide * 200])])

    result = inkedge("exercise", "score", made, tries)

    assert (result.exit_code, result.stdout) == (2, "1: 100%  Well done!\n")
    assert "sample 2: the ink has no unit" in result.stderr
