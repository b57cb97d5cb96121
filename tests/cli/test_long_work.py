"""Progress and Ctrl-C, on a terminal. The ink comes through a pipe, so the work cannot finish."""

import os
import pty
import select
import signal
import subprocess
import sys
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from edge import write_ink
from edge.cli import main
from edge.forms.synthetic import write
from edge.records import backup


@pytest.mark.parametrize(
    "words",
    ["recognize ink.jsonl", "convert ink.jsonl out.inkml", "train ink.jsonl -o out.rules"],
)
def test_long_work_shows_progress_and_stops_cleanly(tmp_path, words):
    write_ink(pipe := tmp_path / "ink.jsonl", [write("a")] * 40)
    lines = pipe.read_bytes()
    pipe.unlink()
    os.mkfifo(pipe)
    terminal, its_end = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "edge", *words.split()],
        cwd=tmp_path,
        env={**os.environ, "TERM": "xterm"},
        stdout=subprocess.DEVNULL,
        stderr=its_end,
        # A shell ignores Ctrl-C for a job in the background, and its children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(its_end)
        with pipe.open("wb", buffering=0) as ink, os.fdopen(terminal, "rb", 0) as screen:
            ink.write(lines)
            _read_until(screen, b"Sample ")
            process.send_signal(signal.SIGINT)
            assert b"Traceback" not in _read_until(screen, b"Stopped.")
            process.wait()

    assert process.returncode == 130
    assert [*tmp_path.iterdir()] == [pipe]


def test_an_interrupted_restore_says_how_to_finish(tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "merge_backup", Mock(side_effect=KeyboardInterrupt))
    (file := tmp_path / "backup.zip").touch()

    run = CliRunner().invoke(main, ["restore", str(file), "--data", str(tmp_path / "data")])

    assert run.exit_code == 130
    assert "Run this again to finish." in run.stderr


def test_running_out_of_memory_is_told_plainly(tmp_path, monkeypatch, inkedge):
    monkeypatch.setattr("edge.formats.write_ink", Mock(side_effect=MemoryError))

    run = inkedge("convert", tmp_path / "a.jsonl", tmp_path / "a.png")

    assert (run.exit_code, "out of memory" in run.stderr) == (2, True)


def _read_until(screen, words):
    shown = b""
    while words not in shown:
        assert select.select([screen], [], [], 60)[0], shown
        shown += screen.read(4096)  # raises if the command has ended
    return shown
