import json
import time

import pytest

from edge import Ink, Recognizer, write_ink
from edge.devices.display import Display
from edge.diagnostics import latency
from edge.forms.synthetic import write

QUICK = ("bench", "--glyphs", "3", "--pace", "50", "--idle-s", "0", "--budget-ms", "60000")


@pytest.fixture(autouse=True)
def short_rest(monkeypatch):
    monkeypatch.setattr(latency, "COLD_REST_S", 0.01)


def test_a_run_needs_no_tablet_screen_or_data_and_its_ink_follows_the_seed(inkedge):
    first, again, other = (json.loads(inkedge(*QUICK, "--json", "--seed", s).stdout) for s in "112")

    assert first["ink"] == again["ink"]
    assert first["ink"]["sha256"] != other["ink"]["sha256"]
    assert (first["display"]["driver"], first["accuracy"]) == ("dummy", None)
    for heat in ("cold", "warm"):
        for found in first["latency_ms"][heat].values():
            assert 0 <= found["p50"] <= found["p95"] <= found["p99"] <= found["max"]
    assert first["end_of_letter_wait_ms"]["count"] == 3


def test_every_lift_is_timed_and_labelled_ink_adds_accuracy(inkedge, tmp_path):
    inks = [write(letter, "upper", variation=0) for letter in "EX"]
    wrong = Ink.from_strokes([stroke[:, :2] for stroke in inks[1].strokes], label="O")
    write_ink(tmp_path / "a.jsonl", inks := [*inks, wrong])

    run = json.loads(inkedge(*QUICK, tmp_path / "a.jsonl", "-a", "upper", "--json").stdout)

    assert run["latency_ms"]["all"]["count"] == sum(len(ink.strokes) for ink in inks)
    assert run["accuracy"]["share"] == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("owner", "stage"), [(Recognizer, "recognize"), (Display, "present")], ids=["rules", "display"]
)
def test_a_slow_stage_shows_in_its_own_line_and_breaks_the_budget(
    inkedge, monkeypatch, owner, stage
):
    real = getattr(owner, stage)
    monkeypatch.setattr(owner, stage, lambda *given: (time.sleep(0.03), real(*given))[1])

    done = inkedge(*QUICK, "--budget-ms", "25", "--json")

    cold = json.loads(done.stdout)["latency_ms"]["cold"]
    assert done.exit_code == 1
    assert 30 <= cold[stage]["max"] <= cold["total"]["max"]


def test_the_idle_kiosk_draws_nothing(inkedge):
    run = json.loads(inkedge(*QUICK, "--idle-s", "0.2", "--json").stdout)

    assert run["idle_redraws"] == 0


def test_the_table_states_the_budget_and_the_wait(inkedge):
    done = inkedge(*QUICK)

    assert done.exit_code == 0
    assert "Within the budget" in done.stdout
    assert "end-of-letter wait" in done.stdout


def test_two_runs_are_compared_and_their_conditions_checked(inkedge, tmp_path):
    run = json.loads(inkedge(*QUICK, "--json").stdout)
    files = tmp_path / "a.json", tmp_path / "b.json"
    files[0].write_text(json.dumps(run))
    run["latency_ms"]["all"]["p99"] *= 2
    run["display"]["driver"] = "x11"
    files[1].write_text(json.dumps(run))

    found = json.loads(inkedge("bench", "--compare", *files, "--json").stdout)

    assert found["figures"]["latency_ms.all.p99"]["ratio"] == 2
    assert found["differing_conditions"] == {"display.driver": ["dummy", "x11"]}
    assert "differ in display.driver" in inkedge("bench", "--compare", *files).stdout


@pytest.mark.parametrize(
    "line", ["--rules 3", "--sweep a.png --budget-ms 1", "--compare a b --budget-ms 1"]
)
def test_an_option_that_would_do_nothing_is_refused(inkedge, line):
    done = inkedge("bench", *line.split())

    assert (done.exit_code, line.split()[-2] in done.stderr) == (2, True)


def test_low_voltage_is_shown_on_a_board_without_vcgencmd(inkedge, monkeypatch):
    monkeypatch.setattr("edge.devices.board._throttling", lambda: None)
    monkeypatch.setattr("edge.devices.board.low_voltage", lambda root: True)

    assert "low voltage" in inkedge(*QUICK).stdout


def test_files_that_will_not_do_are_named(inkedge, tmp_path):
    (file := tmp_path / "a.jsonl").write_text('{"strokes": []}')

    for run in (inkedge("bench", "--compare", file, file), inkedge("bench", file)):
        assert (run.exit_code, "a.jsonl" in run.stderr) == (2, True)


def test_the_sweep_trains_each_size_and_tests_on_other_writers(inkedge, tmp_path):
    inks = [write(c, "upper", seed=n).replace(writer=f"w{n % 4}") for c in "OL" for n in range(8)]
    write_ink(file := tmp_path / "a.jsonl", inks)
    sizes = ("--grid-side", "2", "--grid-side", "3", "--rules", "1")

    done = inkedge("bench", file, "--sweep", tmp_path / "a.svg", *sizes, "--json")

    record = json.loads(done.stdout)
    small, large = record["sweep"]
    assert record["ink"]["tested_on"] == "4 samples of writers not trained on"
    assert small["size_bytes"] < large["size_bytes"]
    assert large["accuracy"] == 1
    assert "3 x 3" in (tmp_path / "a.svg").read_text()
