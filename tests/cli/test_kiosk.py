import json
import os
import signal
import subprocess
import sys
import time

import pygame
import pytest

from edge import Ink, Recognizer, read_ink, write_ink
from edge.devices import display
from edge.forms.synthetic import write
from edge.records.saver import Saver

REPLAY = ("kiosk", "--fast", "--once", "--json", "--alphabet", "upper", "--replay")


def printed(run):
    assert run.exit_code == 0, run.stderr
    return [json.loads(line) for line in run.stdout.splitlines()]


def assert_agrees_with_recognize(inkedge, file):
    expected = Recognizer.load("upper").recognize_many(list(read_ink(file)))
    results = printed(inkedge(*REPLAY, file))
    assert [(r["label"], r["accepted"]) for r in results] == [
        (e.label, e.accepted) for e in expected
    ]


@pytest.mark.parametrize("bare", [False, True], ids=["timed", "no time, unit or label"])
def test_replay_prints_one_result_a_sample_as_recognize_does(inkedge, tmp_path, bare):
    inks = [write(letter, "upper", seed=3) for letter in "EHITAKXO"]
    if bare:
        inks = [Ink.from_strokes([s[:, :2] * 977 - 5e4 for s in ink.strokes]) for ink in inks]
    odd = [Ink.from_strokes([]), Ink.from_strokes([[(1, 1)]]), Ink.from_strokes([[(0, 0), (0, 9)]])]
    write_ink(tmp_path / "a.jsonl", inks[:4] + odd + inks[4:])

    assert_agrees_with_recognize(inkedge, tmp_path / "a.jsonl")


def test_a_fast_replay_waits_for_a_slow_disk(inkedge, tmp_path, monkeypatch):
    batches, next_batch = [], Saver._next_batch

    def slowly(saver):
        time.sleep(0.15)
        batches.append(next_batch(saver))
        return batches[-1]

    monkeypatch.setattr(Saver, "_next_batch", slowly)
    monkeypatch.setattr("edge.kiosk.app._MOST_SAMPLES_AHEAD", 3)
    write_ink(tmp_path / "a.jsonl", [Ink.from_strokes([[(0, 0), (0, 9)]])] * 12)

    assert len(printed(inkedge(*REPLAY, tmp_path / "a.jsonl"))) == 12
    assert max(map(len, batches)) <= 3


@pytest.mark.parametrize("name", ["unipen/upper-dev", "digilets/upper-dev"])
def test_real_letters_replay_as_recognize_reads_them(inkedge, real_data, tmp_path, name):
    write_ink(tmp_path / "a.jsonl", list(read_ink(real_data / f"{name}.jsonl.gz"))[::97])

    assert_agrees_with_recognize(inkedge, tmp_path / "a.jsonl")


def test_a_long_pause_splits_a_sample_unless_its_label_says_one_letter(inkedge, tmp_path):
    strokes = [[(0, 0, 0), (0, 9, 0.1)], [(30, 0, 8), (30, 9, 8.1)]]
    ink = Ink.from_strokes(strokes, channels="xyt")
    write_ink(tmp_path / "a.jsonl", [ink.replace(label="H")])
    write_ink(tmp_path / "b.jsonl", [ink])

    assert [len(printed(inkedge(*REPLAY, tmp_path / f"{n}.jsonl"))) for n in "ab"] == [1, 2]


def test_a_replayed_word_gives_its_letters(inkedge, tmp_path):
    write_ink(tmp_path / "a.jsonl", [write("SUN", "upper", variation=0)])

    assert [r["label"] for r in printed(inkedge(*REPLAY, tmp_path / "a.jsonl"))] == list("SUN")


def test_the_demo_is_read_and_pictured(inkedge, tmp_path):
    shot = tmp_path / "a.png"

    run = inkedge(*REPLAY[:4], "--demo", "--size", "480x320", "--screenshot", shot)

    assert "".join(result["label"] for result in printed(run)).startswith("HELLO2468")
    assert pygame.image.load(shot).size == (480, 320)
    assert "Running unseen" in run.stderr


def test_the_demo_keeps_to_a_named_alphabet(inkedge):
    run = inkedge(*REPLAY[:4], "--demo", "--alphabet", "digits")

    assert [result["label"] for result in printed(run)] == list("012345")


def test_with_no_display_it_says_so_and_plays_the_demo(inkedge, monkeypatch):
    for name in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(display.panels, "find_output", lambda settings, root: None)

    run = inkedge("kiosk")

    assert run.exit_code == 0
    assert "No display" in run.stderr
    assert "█" in run.stdout
    assert "  H\t" in run.stdout


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--replay", "missing.jsonl"], "missing.jsonl"),
        (["--alphabet", "klingon"], "klingon"),
        (["--size", "100x100"], "480x320"),
        (["--demo", "--replay", "a.jsonl"], "not both"),
    ],
)
def test_bad_input_gets_one_message(inkedge, words, said):
    run = inkedge("kiosk", "--once", *words)

    assert (run.exit_code, said in run.stderr) == (2, True)


def test_a_named_driver_that_fails_is_an_error(inkedge, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "nonesuch")

    run = inkedge("kiosk")

    assert (run.exit_code, "nonesuch" in run.stderr) == (2, True)


def test_the_daemon_waits_for_its_tablet_stays_light_and_stops_cleanly():
    command = [sys.executable, "-X", "importtime", "-m", "edge", "kiosk", "--device", "no such pen"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=os.environ) as daemon:
        imported = set()
        for line in daemon.stderr:
            imported.add(line.rpartition("|")[2].strip())
            if "no such pen" in line:
                daemon.send_signal(signal.SIGTERM)

    assert daemon.returncode == 0
    assert "pygame" in imported
    assert not imported & {"scipy", "matplotlib", "jinja2", "rich", "asyncio"}
