import gzip
import json
import os
import resource
import subprocess
import sys

import pytest

from edge import InkedgeError, read_ink, write_ink

FULL = {
    "label": "á",
    "writer": "w7",
    "unit": "mm",
    "channels": ["x", "y", "t"],
    "strokes": [[[1.0, 2.5, 0.0], [1.2, 2.9, 0.008]]],
    "hover": [[[2.0, 2.0, 0.1]]],
    "ruling": {"ascender": 0, "x_height": 1, "baseline": 2, "descender": 3},
    "hand": "left",
}
GOOD = b'{"strokes": [[[0, 0]]]}\n'


@pytest.mark.parametrize("name", ["copy.jsonl", "COPY.JSONL.GZ"])
def test_a_round_trip_keeps_everything(tmp_path, name):
    (tmp_path / "a.jsonl").write_text(json.dumps(FULL))
    write_ink(tmp_path / name, read_ink(tmp_path / "a.jsonl"))
    write_ink(tmp_path / "b.jsonl", read_ink(tmp_path / name))
    assert json.loads((tmp_path / "b.jsonl").read_text()) == FULL


def test_a_file_as_windows_saves_it_reads_like_a_clean_one(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(b'\xef\xbb\xbf\r\n{"label": 7, "strokes": []}\r\n \r\n')
    assert [ink.label for ink in read_ink(tmp_path / "a.jsonl")] == ["7"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"strokes": [[[0, NaN]]]}', "NaN"),
        (b'{"strokes": [[[0, null]]]}', "stroke 1"),
        (b'{"strokes": 3}', '"strokes" must be a list'),
        (b"[1]", 'object with "strokes"'),
        (b'{"strokes": [], "label": [1]}', '"label" must be text'),
        (b'{"strokes": [], "ruling": {"baseline": 1}}', "four numbers"),
        (b'{"strokes": [], "channels": ["x"]}', "x and y"),
        (b"[" * 100_000, "not JSON"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    (tmp_path / "a.jsonl").write_bytes(GOOD + line)
    with pytest.raises(InkedgeError, match=f"a.jsonl, line 2: .*{cause}"):
        list(read_ink(tmp_path / "a.jsonl"))


def test_a_sample_within_the_limits_but_not_the_memory_is_refused(tmp_path):
    (tmp_path / "a.jsonl").write_text(f'{{"strokes": [[{"[1.5,2.5]," * 1_500_000}[0,0]]]}}')
    cap = (400 * 2**20,) * 2

    run = subprocess.run(
        [sys.executable, "-m", "edge", "convert", "a.jsonl", "b.jsonl"],
        cwd=tmp_path,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, cap),
    )

    assert (run.returncode, b"too large for this memory" in run.stderr) == (2, True)


def test_a_failed_conversion_leaves_the_old_file(tmp_path, inkedge):
    (tmp_path / "cut.jsonl.gz").write_bytes(gzip.compress(GOOD * 1000)[:-20])
    (tmp_path / "old.jsonl").write_bytes(GOOD)

    run = inkedge("convert", tmp_path / "cut.jsonl.gz", tmp_path / "old.jsonl")

    assert run.exit_code == 2
    assert "damaged gzip" in run.stderr
    assert (tmp_path / "old.jsonl").read_bytes() == GOOD
    assert len(list(tmp_path.iterdir())) == 2
