import datetime
import sys

import numpy as np
import pytest

from edge.forms.synthetic import write
from edge.ink import Ink
from edge.kiosk.screens.teacher.desk import LOCK_AFTER_S, Page
from edge.kiosk.therapist.device_check import check_device
from edge.records import sittings
from edge.records.model import Kind, Stage
from edge.records.protocol import EXERCISES
from edge.translation import use_language
from tests.kiosk.adults.driver import adult_at, loops

PROTOCOL = """name = "Three steps"
[[practice]]
exercise = "loops"
[[task]]
write = "emem"
[[task]]
exercise = "copying"
write = "a bus"
seconds = 5
"""


def begin(adult, surface="Bare tablet", protocol=PROTOCOL):
    folder = adult.store.data_dir / "protocols"
    folder.mkdir(exist_ok=True)
    (folder / "three.toml").write_text(protocol)
    adult.plug_in_tablet()
    adult.unlock("Therapist")
    adult.tap("plus", "tick", "New sitting", "Surface", surface, "forward", "tick")
    adult.draw_loops()
    adult.tap("forward")
    return adult.store.pupils(Kind.CODED)[0]


def saved(adult, child):
    adult.app.keeper.flush()
    adult.kiosk.post(lambda: None)
    adult.harness.settle()
    return adult.store.tries(child.id)[::-1]


def test_a_whole_sitting(adult):
    child = begin(adult)
    adult.draw_loops(1)
    adult.tap("tick")
    assert saved(adult, child)[0].result["tip"] in adult.said

    adult.tap("forward")
    adult.harness.write(write("eme"))
    adult.tap("tick")
    saved(adult, child)
    assert "Saved | Thank you." in adult.said
    adult.tap("again")
    assert adult.page == "AskPin"  # or a child could set a task aside
    adult.enter_pin()
    adult.tap("Something else")
    adult.type("bell")
    adult.harness.write(write("emem"))
    adult.tap("tick", "forward")

    adult.harness.wait(30)  # the clock waits for the first touch
    adult.draw_loops(8)
    assert "Thank you." in adult.said
    adult.tap("forward")
    tries = saved(adult, child)

    assert "All done" in adult.said
    assert [(t.stage, t.step, t.redo_reason) for t in tries] == [
        (Stage.PRACTICE, 0, None),
        (Stage.TASK, 1, "bell"),
        (Stage.TASK, 1, None),
        (Stage.TASK, 2, None),
    ]
    word, timed = (adult.store.ink(attempt.id) for attempt in tries[2:])
    assert (word.unit, bool(word.hover), bool(word.ruling)) == ("mm", True, True)
    assert (word.label, timed.label) == ("emem", "a bus")
    assert np.ptp(timed.channel("t")) == pytest.approx(5, abs=0.1)
    assert all(tries[2].setup[key] for key in ("device", "pen", "surface", "calibration"))
    assert tries[2].software
    (sitting,) = sittings.sittings_of(adult.store, child.id)
    assert sitting.ended
    assert sitting.device_check["rate_hz"] == pytest.approx(133, abs=1)


def test_reasons_are_stored_in_english_for_a_report_in_any_language(adult):
    child = begin(adult)
    use_language("pt")
    adult.draw_loops(1)
    adult.tap("tick")
    saved(adult, child)
    adult.tap("again", "Ended too soon")
    adult.draw_loops(1)
    adult.kiosk.pop()

    assert [t.redo_reason for t in saved(adult, child)] == ["Ended too soon", "Interrupted"]


def test_the_last_step_is_redone_after_the_end_and_all_goes_to_a_stick(adult, stick):
    child = begin(adult)
    for _step in range(3):
        adult.tap("lock")
        adult.enter_pin()
        adult.tap("Skip this step")
    saved(adult, child)
    adult.tap("lock")
    adult.enter_pin()
    adult.tap("Do the last step again", "Ended too soon")
    assert "Task, 2 of 2" in adult.said
    assert sittings.interrupted_sittings(adult.store)
    adult.draw_loops(1)
    adult.tap("tick", "forward")
    saved(adult, child)
    adult.tap("lock")
    adult.enter_pin()
    adult.tap("Finish", "go back", "go back", "USB stick", "All sittings", "No passphrase")

    (report,) = stick.folder.glob("inkedge/export-001/pupils/C001-*.html")
    for words in ("Ended too soon", "Bare tablet", "133"):
        assert words in report.read_text()
    assert "Not finished" not in report.read_text()


@pytest.mark.parametrize("harness", [(480, 320)], indirect=True)
def test_every_kind_of_step_takes_even_a_single_dot(adult):
    steps = [f'exercise = "{kind}"\nlevel = 5' for kind in EXERCISES]
    steps += ['name = "Blank"', 'exercise = "copying"\nwrite = "水"']
    child = begin(adult, protocol='name = "All"' + "".join(f"\n[[task]]\n{s}" for s in steps))
    for _step in steps:
        for touching in (True, False):
            adult.harness.pen(adult.harness.pad.rect.center, touching=touching)
        adult.harness.check_screen()
        adult.tap("tick", "forward")
    assert [len(adult.store.ink(t.id).xy) for t in saved(adult, child)] == [1] * len(steps)


def test_a_child_cannot_leave_the_sitting_without_the_pin(adult):
    begin(adult)
    assert not any(isinstance(screen, Page) for screen in adult.kiosk.screens)
    assert {button.icon for button in adult.harness.buttons} == {"lock", "tick"}
    adult.tap("lock")
    adult.enter_pin("1111")
    adult.tap("go back")
    assert adult.page == "SittingScreen"

    adult.tap("lock")
    adult.enter_pin()
    adult.harness.wait(LOCK_AFTER_S + 1)
    assert adult.page == "SittingScreen"


def test_the_pen_writes_over_buttons_and_a_finger_does_not_write(adult):
    child = begin(adult, "Paper over the tablet")
    adult.tap("lock")
    adult.enter_pin()
    adult.tap("Skip this step")
    adult.harness.drag([adult.harness.pad.rect.center] * 2)
    for at in (adult.harness.button("lock").rect.center, (50, -4)):
        for touching in (True, True, False):
            adult.harness.pen(at, touching=touching)
    adult.tap("tick")

    skipped, written = saved(adult, child)
    ink = adult.store.ink(written.id)
    assert skipped.result["skipped"]
    assert (len(ink.strokes), ink.ruling) == (2, None)


def test_an_interrupted_sitting_resumes_after_a_restart(harness, tmp_path):
    with adult_at(harness, tmp_path) as adult:
        child = begin(adult, "Paper over the tablet")
        adult.draw_loops(1)
        adult.tap("tick", "forward")
        adult.draw_loops(1)
    with adult_at(harness, tmp_path) as adult:
        adult.unlock("Therapist")
        assert "Not finished" in adult.said
        adult.tap("C001", "Resume")
        assert "Task, 1 of 2" in adult.said
        adult.draw_loops(1)
        adult.tap("tick", "lock")
        adult.enter_pin()
        tries = saved(adult, child)
        assert [t.redo_reason for t in tries] == [None, "Interrupted", None]
        assert tries[-1].setup["surface"] == "Paper over the tablet"

        adult.tap("Stop for now", "End the sitting", "End it")
        assert not sittings.interrupted_sittings(adult.store)


def test_the_date_is_corrected_and_one_before_the_last_sitting_is_queried(adult):
    adult.store.set_setting("confirmed-date", "2099-01-31")
    adult.unlock("Therapist")
    adult.tap("plus", "tick", "New sitting", "forward", "month up", "day up", "year up", "tick")
    adult.tap("forward", "Begin", "lock")
    (sitting,) = sittings.interrupted_sittings(adult.store)
    assert (sitting.date, sitting.device_check) == (datetime.date(2100, 2, 1), {})

    adult.enter_pin()
    adult.tap("Stop for now", "End the sitting", "End it", "New sitting", "forward", "year down")
    adult.tap("tick")
    assert "before this child's last sitting" in adult.said


def test_protocols_come_from_a_stick_and_a_faulty_one_is_explained(adult, stick):
    (stick.folder / "three.toml").write_text(PROTOCOL)
    adult.unlock("Therapist")
    adult.tap("plus", "tick", "New sitting", "Protocol", "usb", "three.toml")
    (adult.store.data_dir / "protocols" / "bad.toml").write_text("name = 3")
    adult.tap("OK", "bad.toml")
    assert "there are no tasks" in adult.said
    adult.tap("OK", "Three steps")
    assert "Three steps" in adult.said


@pytest.mark.parametrize("harness", [(480, 320)], indirect=True)
def test_measures_come_from_the_worker(adult, monkeypatch):
    for heavy in ("scipy", "matplotlib", "jinja2"):
        for name in [heavy, *(name for name in sys.modules if name.startswith(f"{heavy}."))]:
            monkeypatch.setitem(sys.modules, name, None)
    child = begin(adult)
    adult.draw_loops(2)
    adult.tap("tick", "lock")
    saved(adult, child)
    adult.enter_pin()
    adult.tap("Stop for now", "See the work", "Measures")
    adult.finish_job()
    assert "Pen-down time (s) | 2.0" in adult.said or "Pen-down time (s) | 1.99" in adult.said


def checked(stroke):
    ink = Ink.from_strokes([stroke], channels=("x", "y", "t", "pressure"), hover=[stroke[:2]])
    return check_device(ink.replace(unit="mm"))


def test_the_device_check_finds_each_fault_and_no_other():
    def faults(stroke):
        return [n for n, finding in enumerate(checked(stroke).findings()) if not finding.good]

    assert checked(loops(seconds=1)) is None
    assert faults(loops()) == []
    assert faults(loops(rate_hz=60)) == [0]
    assert faults(loops(pressure=1)) == [2]
    lossy = np.delete(loops(), range(100, 110), axis=0)
    assert (faults(lossy), checked(lossy).longest_gap_ms) == ([1], 83)


def test_a_pen_at_rest_is_no_gap():
    resting = loops()
    resting[200:, 2] += 1
    resting[200, :2] = resting[199, :2]
    assert checked(resting).gaps == 0
