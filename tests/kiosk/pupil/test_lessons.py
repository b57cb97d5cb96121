import numpy as np
import pytest

from edge.devices.pen import Area
from edge.devices.reader import Link, TabletStatus
from edge.forms.school import record_form
from edge.forms.synthetic import write
from edge.kiosk.pupil.lesson import Lesson, plan
from edge.kiosk.screens.pupil.marks import Ring, TrailPicture
from edge.records.model import Standing, Week
from edge.records.store import Store
from tests.kiosk.pupil.classroom import along, backwards, set_up_class
from tests.records.school import practise


def trails(room):
    return [widget for widget in room.widgets if isinstance(widget, TrailPicture)]


def test_a_whole_lesson_is_watched_traced_copied_remembered_and_stored(start, tmp_path, size):
    anna, ben = set_up_class(tmp_path, week=Week(("c",), ("at",)))
    room = start(size)
    room.begin_lesson()
    for prompt in ("c", "at"):
        room.wait_until(lambda: not room.screen.lesson.watching)
        for model_shown in (True, True, False):
            room.check_screen()
            assert bool(trails(room)) == model_shown
            assert prompt in room.said[-1]
            assert room.answer(room.on_the_lines(prompt)).good
            room.wait(3)  # praise goes on by itself

    assert "You have finished. Good work!" in room.texts
    room.check_screen()
    assert [(t.prompt, t.stage, t.passed) for t in room.stored(anna)] == [
        (prompt, stage, True) for prompt in ("c", "at") for stage in ("trace", "copy", "memory")
    ]
    ink = room.app.store.ink(room.stored(anna)[0].id)
    assert ink.ruling
    assert ink.annotations["hand"] == "right"
    assert not room.stored(ben)
    room.tap("Goodbye")
    assert "Who is writing?" in room.texts


def test_a_miss_earns_one_tip_on_the_ink_and_can_be_replayed(start, tmp_path, size):
    set_up_class(tmp_path)
    room = start(size)
    room.begin_lesson()

    outcome = room.answer(backwards(room.on_the_lines("c")))

    assert outcome.result["faults"][0] == "direction"
    assert outcome.tip in room.texts
    assert room.said[-1] == outcome.tip
    (ring,) = (widget for widget in room.widgets if isinstance(widget, Ring))
    assert ring.rect.collidepoint(room.pad.projection.to_px(*outcome.place))
    room.wait(8)
    room.check_screen()
    room.tap("play")
    room.wait(0.6)
    assert [0 < t.time_s < t.trail.duration_s for t in trails(room)] == [True, True]
    room.wait(8)
    assert room.answer(room.on_the_lines("c")).good  # writing again needs no button


def test_three_misses_move_on_and_the_letter_comes_back_once(start, tmp_path):
    set_up_class(tmp_path, week=Week(("c", "l")))
    room = start()
    room.begin_lesson()
    asked = []
    while hasattr(room.screen, "lesson"):
        asked.append(room.screen.lesson.prompt)
        ink = room.on_the_lines(asked[-1])
        room.answer(backwards(ink) if asked[-1] == "c" else ink)
        room.tap("again" if room.screen.repeats else "forward")

    assert "".join(asked) == "ccclllccc"


@pytest.mark.parametrize("prompt", ["i", "t", "E", "4", "é", "lit"])
def test_nothing_is_judged_in_the_long_pauses_between_strokes(start, tmp_path, prompt):
    (anna,) = set_up_class(tmp_path, ["Anna"], Week((prompt,)))
    room = start()
    room.begin_lesson()
    ink = room.on_the_lines(prompt)
    for stroke in ink.strokes:
        room.wait(4)
        assert not room.screen.outcome
        room.write(ink.with_strokes([stroke]), place=False)
    room.wait(4.1)

    assert [attempt.passed for attempt in room.stored(anna)] == [True]


def test_an_unfinished_letter_is_judged_in_the_end_or_when_the_child_says(start, tmp_path):
    set_up_class(tmp_path, week=Week(("t",)))
    room = start()
    room.begin_lesson()
    ink = room.on_the_lines("t")
    stem = ink.with_strokes(ink.strokes[:1])

    assert not room.answer(stem).good
    room.tap("again")
    room.write(stem, place=False)
    room.tap("tick")
    assert not room.screen.outcome.good


def test_a_stray_tap_and_wiped_ink_are_no_tries(start, tmp_path):
    anna, _ben = set_up_class(tmp_path)
    room = start()
    room.begin_lesson()
    room.drag([room.pad.rect.center])
    room.wait(10)
    assert not room.pad.strokes
    room.write(backwards(room.on_the_lines("c")), place=False)
    room.tap("bin")
    room.wait(10)

    assert not room.stored(anna)


def test_a_finger_can_write_without_waiting_for_the_demonstration(start, tmp_path):
    set_up_class(tmp_path)
    room = start()
    room.tap("Anna")
    room.tap("lesson")

    room.drag(room.pad.projection.stroke_px(room.on_the_lines("c").strokes[0])[::3].tolist())
    room.wait_until(lambda: room.screen.outcome)

    assert room.screen.outcome.good


def test_a_left_hander_has_the_model_on_the_right_and_pulls_bars_leftward(start, tmp_path):
    set_up_class(tmp_path, week=Week(("t",)), hand="left", strictness="gentle")
    room = start()
    room.begin_lesson()
    (model,) = trails(room)
    bar = model.trail.strokes[-1]

    assert model.rect.left > room.pad.rect.right
    assert bar[0, 0] > bar[-1, 0]
    shift = np.array(room.pad.rect.center) - model.rect.center
    to_mm = room.pad.projection.to_mm
    outcome = room.answer(along([to_mm(*p) for p in s[:, :2] + shift] for s in model.trail.strokes))
    assert (outcome.good, outcome.result["strictness"]) == (True, "gentle")


def test_the_schools_own_form_is_shown_and_required(start, tmp_path):
    set_up_class(tmp_path, week=Week(("l",)))
    record_form("lower", "l", backwards(write("l", variation=0)), only=True, data_dir=tmp_path)
    room = start()
    room.begin_lesson()
    stroke = trails(room)[0].trail.strokes[0]

    assert stroke[0, 1] > stroke[-1, 1]
    assert room.answer(room.on_the_lines("l")).good


@pytest.mark.parametrize("trouble", ["broken forms", "no letters"])
def test_a_lesson_that_cannot_be_given_says_so(start, tmp_path, trouble):
    set_up_class(tmp_path, week=Week(("☃",)) if trouble == "no letters" else None)
    if trouble == "broken forms":
        (tmp_path / "forms").mkdir()
        (tmp_path / "forms" / "upper.toml").write_text("not toml")
    room = start()
    room.tap("Anna")
    room.tap("lesson")

    assert any("Tell your teacher" in text for text in room.texts)


def test_a_weak_letter_from_an_earlier_week_comes_back(start, tmp_path):
    anna, _ben = set_up_class(tmp_path)
    with Store.open(tmp_path) as store:
        practise(store, anna, "b", "mirrored", "mirrored")
    room = start()
    room.begin_lesson()

    assert list(room.screen.lesson.stars) == ["c", "b", "t"]


def test_the_plan_takes_the_least_practised_and_leaves_the_secure_till_last():
    standings = {"a": Standing(3, 3, 3, None), "b": Standing(9, 5, 2, "shape")}

    assert plan([*"abcd"], standings, ["b"]) == [*"cdba"]
    assert plan([*"abcdefg"], standings, ["b", "z", "y"]) == [*"cbdzef"]


def test_misses_count_across_a_letters_stages():
    lesson = Lesson("a")
    for good in (False, True, False, True, False):
        assert not lesson.finished
        lesson.judge(good)
        lesson.go_on()

    assert (lesson.finished, lesson.stars) == (True, {"a": 2})


@pytest.mark.parametrize("kind", ["dots", "path", "loops", "spiral"])
def test_a_good_exercise_is_stored_and_the_next_is_harder(start, tmp_path, kind):
    anna, _ben = set_up_class(tmp_path)
    room = start((480, 320))
    for touch in ("Anna", "Pen games", kind):
        room.tap(touch)

    assert room.answer(along(room.screen.task.exercise.guide)).good
    (attempt,) = room.stored(anna)
    assert (attempt.stage, attempt.prompt, attempt.result["level"]) == ("exercise", kind, 1)
    room.tap("back")
    room.tap(kind)
    assert room.screen.task.exercise.level == 2


def test_timed_copying_ends_by_its_clock(start, tmp_path):
    set_up_class(tmp_path)
    room = start()
    for touch in ("Anna", "Pen games", "copying"):
        room.tap(touch)
    blank = room.screen.task.exercise.blanks[0]
    room.write(write(blank.word, ruling=blank.ruling, left_mm=blank.left, variation=0), place=False)
    room.wait(50)
    assert not room.screen.outcome
    room.wait(10)

    assert room.screen.outcome.result["figures"]["letters_per_minute"] == len(blank.word)


def test_another_tablet_at_the_last_verdict_asks_for_no_further_try(start, tmp_path):
    set_up_class(tmp_path, week=Week(("c",)))
    room = start()
    room.begin_lesson()
    for stage in range(3):
        if stage:
            room.tap("forward")
        assert room.answer(room.on_the_lines("c")).good
    room.kiosk.post_tablet(TabletStatus(Link.READY, "", area=Area(200, 120)))

    assert "You have finished. Good work!" in room.texts
