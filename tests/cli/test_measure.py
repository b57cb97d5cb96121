import json

import pytest

from edge.assessment.measures import METHOD
from edge.formats import write_ink
from edge.ink import Ink
from tests.assessment.measures.movements import steady_line


@pytest.fixture
def today(tmp_path):
    path = tmp_path / "today.jsonl"
    write_ink(path, [steady_line(40, writer="w1"), Ink.from_strokes([[(0, 0), (3, 4)]])])
    return path


def records(result):
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_has_a_line_a_sample_and_null_with_a_reason(inkedge, today):
    timed, bare = records(inkedge("measure", today, "--json", "--per", "stroke"))

    assert timed["mean_speed_mm_s"] == timed["parts"][0]["mean_speed"] == pytest.approx(40)
    assert (timed["method"], timed["in_air_s"], timed["mean_pressure"]) == (METHOD, 0, 0.5)
    assert (bare["length"], bare["length_mm"], bare["pen_down_s"]) == (5, None, None)
    assert bare["reasons"]["pen_down_s"] == "The ink has no timestamps."


def test_the_same_speed_is_fast_for_the_writer_and_normal_for_the_class(inkedge, today, tmp_path):
    earlier = tmp_path / "earlier.jsonl"
    write_ink(earlier, [steady_line(v, writer=f"w{v // 30 + 1}") for v in range(10, 70, 2)])
    command = ("measure", today, "--reference", earlier)

    own = records(inkedge(*command, "--against", "own", "--json"))[0]["grades"]["speed"]

    assert (own["level"], own["reference"]) == ("fast", "own: earlier.jsonl")
    assert "normal (100%) [class: earlier.jsonl]" in inkedge(*command).stdout


def test_grading_needs_a_reference(inkedge, today):
    result = inkedge("measure", today, "--against", "own")

    assert result.exit_code == 2
    assert "--reference" in result.stderr
