import errno
import os

import pytest

from edge import Ink, write_ink
from edge.errors import in_words
from edge.files import whole_file

DOT = Ink.from_strokes([[[0, 0]]])


def test_a_pipe_or_device_is_not_replaced_by_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")

    with pytest.raises(OSError, match="not a file"), whole_file(pipe):
        pass

    assert pipe.is_fifo()


def test_a_full_disk_names_the_file_and_keeps_the_old_one(tmp_path):
    (path := tmp_path / "a").write_text("old")

    with pytest.raises(OSError, match="Full") as raised, whole_file(path):
        raise OSError(errno.ENOSPC, "Full")

    assert in_words(raised.value) == f"{path}: Full. Free some room."
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["out.jsonl", "out.svc"])
def test_a_missing_folder_is_told_by_the_name_that_was_given(tmp_path, inkedge, name):
    write_ink(tmp_path / "in.jsonl", [DOT, DOT])

    run = inkedge("convert", tmp_path / "in.jsonl", target := tmp_path / "missing" / name)

    assert run.exit_code == 2
    assert run.stderr.startswith(f"inkedge: {target}: No such file or directory. Check")


@pytest.mark.parametrize("source", ["a.inkml", "."])
def test_convert_never_writes_over_its_input(tmp_path, inkedge, source):
    (path := tmp_path / "a.inkml").write_text(original := "<ink><trace>0 0</trace></ink>")

    run = inkedge("convert", tmp_path / source, path)

    assert (run.exit_code, path.read_text()) == (2, original)
