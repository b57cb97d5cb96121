import random
import sqlite3

import pygame
import pytest

from edge.forms.synthetic import write
from edge.kiosk.screens.pupil.pictures import PICTURE_COUNT, _files, draw_picture
from edge.kiosk.toolkit import Canvas
from edge.records import database
from edge.records.database import Problem, StoreError
from edge.records.store import Store
from tests.kiosk.pupil.classroom import set_up_class
from tests.records.school import INK, lesson_try


def test_a_newcomer_writes_after_one_touch(start, size):
    room = start(size)
    room.check_screen()
    room.tap("guest")
    room.write(write("s"))
    room.wait(5)

    room.check_screen()
    (attempt,) = room.stored(room.app.store.guest())
    assert (attempt.stage, attempt.result["label"]) == ("free", "s")


def test_live_writing_is_printed_once_it_is_stored(start):
    printed = []
    room = start(print_result=printed.append)
    room.tap("guest")
    room.write(write("s"))
    room.wait(5)
    room.wait_for_worker(lambda: printed)

    (attempt,) = room.app.store.tries(room.app.store.guest().id)
    assert [result.label for result in printed] == [attempt.result["label"]]


def test_a_kiosk_left_alone_stops_offering_its_pin(start):
    room = start()
    home = room.screen
    room.wait(601)
    room.tap("lock")

    assert room.screen is home


def test_records_brought_in_by_a_command_are_not_open_to_whoever_comes_first(start, tmp_path):
    with Store.open(tmp_path) as store:
        store.add_pupil("Anna")
    room = start()

    assert "Anna" not in room.texts
    assert not room.button("lock").enabled
    assert any("inkedge pin --reset" in text for text in room.texts)


def test_each_of_300_pupils_is_two_touches_from_the_first_page(start, tmp_path, size):
    pupils = set_up_class(tmp_path, [f"Pupil {number}" for number in range(300)])
    room = start(size)
    room.check_screen()
    room.tap("grid")
    room.check_screen()
    seen = set()
    for page in [button.name for button in room.buttons if "page" in (button.name or "")]:
        room.tap(page)
        seen |= {button.name for button in room.buttons}
        room.tap("grid")

    assert seen >= {pupil.id for pupil in pupils}
    room.tap("page 1")
    room.tap("back")
    assert "Pupil 299" in room.texts


def test_an_idle_pupil_is_asked_and_then_signed_out(start, tmp_path):
    set_up_class(tmp_path)
    room = start()
    room.begin_lesson()
    lesson = room.screen
    room.wait(46)
    assert "Are you still there?" in room.texts
    room.tap("Yes")
    room.wait(40)
    assert room.screen is lesson
    room.wait(25)

    assert "Who is writing?" in room.texts


def test_random_touches_reach_nothing_past_the_pin_and_never_stop_the_kiosk(start, tmp_path):
    set_up_class(tmp_path)
    room, rng, reached = start((480, 320)), random.Random(1), set()
    for _ in range(500):
        places = [(rng.randrange(480), rng.randrange(320)) for _ in range(rng.choice([1, 1, 4]))]
        if rng.random() < 0.4:
            places = [rng.choice(room.buttons).rect.center]
        room.drag(places)
        room.kiosk.skip_to(room.kiosk.clock() + rng.choice([0, 0, 0, 1, 7]))
        reached.add(type(room.screen))

    assert room.kiosk.running
    adults = {s.__name__ for s in reached if s.__module__.split(".")[3] != "pupil"}
    assert adults <= {"AskPin", "FreeWritingScreen", "AlphabetScreen"}
    assert {"AskPin", "LessonScreen", "FreeWritingScreen"} <= {s.__name__ for s in reached}


def test_a_try_is_acknowledged_only_once_it_is_in_the_store(start, tmp_path):
    anna, _ben = set_up_class(tmp_path)
    room, acknowledged = start(), []
    other = sqlite3.connect(room.app.store.path, isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    room.app.save(lesson_try(anna), INK, then=lambda: acknowledged.append(room.stored(anna)))
    room.wait(5)
    assert not acknowledged
    other.close()

    room.wait_for_worker(lambda: acknowledged)
    assert len(acknowledged[0]) == 1


def test_a_full_disk_is_announced_and_practice_goes_on(start, tmp_path, size, monkeypatch):
    def refuse(store, attempt, ink):
        raise StoreError(Problem.FULL, store.path)

    anna, _ben = set_up_class(tmp_path)
    room = start(size)
    room.begin_lesson()
    with monkeypatch.context() as full:
        full.setattr("edge.records.saver.RETRY_S", 0.01)
        full.setattr(Store, "save", refuse)
        assert room.answer(room.on_the_lines("c")).good
        room.wait_for_worker(lambda: Problem.FULL.message in room.texts)
        room.tap("forward")
        assert room.answer(room.on_the_lines("c")).good

    room.wait_for_worker(lambda: not room.app.keeper.problem)
    assert Problem.FULL.message not in room.texts
    assert len(room.stored(anna)) == 2


def test_a_read_only_store_still_gives_lessons(start, tmp_path, monkeypatch):
    set_up_class(tmp_path)
    monkeypatch.setattr(database.os, "access", lambda path, mode: False)
    room = start()
    room.begin_lesson()

    assert room.answer(room.on_the_lines("c")).good
    assert Problem.READ_ONLY.message in room.texts


def test_a_damaged_store_is_set_aside_and_the_home_screen_says_so(start, tmp_path):
    set_up_class(tmp_path)
    (tmp_path / "records.sqlite").write_bytes(b"rubbish" * 999)
    room = start()

    assert any("set aside" in text for text in room.texts)
    room.tap("guest")
    assert room.pad


def test_damage_met_during_the_day_is_announced(start, tmp_path):
    set_up_class(tmp_path)
    room = start()
    room.app.store.rows("UPDATE settings SET value = '{broken'")
    room.begin_lesson()

    assert Problem.DAMAGED.message in room.texts


@pytest.mark.parametrize("harness", [(800, 480)], indirect=True)
def test_pictures_differ_without_their_colours(harness):
    def outline(number):
        canvas = Canvas(pygame.Surface((48, 48)), harness.kiosk.theme)
        canvas.surface.fill("white")
        draw_picture(canvas, number, canvas.surface.get_rect())
        return pygame.surfarray.array3d(canvas.surface).max(axis=2) < 140

    outlines = [outline(number) for number in range(2 * PICTURE_COUNT)]

    assert len(_files()) == PICTURE_COUNT
    assert min((a != b).sum() for n, a in enumerate(outlines) for b in outlines[:n]) > 80


def test_free_writing_tells_capitals_by_the_ruling_and_keeps_them_for_the_pupil(
    start, tmp_path, size
):
    anna, _ben = set_up_class(tmp_path)
    room = start(size, "mixed")
    room.tap("Anna")
    room.tap("Free writing")
    room.write(room.on_the_lines("CcsS"), place=False)
    room.wait(5)

    assert "CcsS" in room.texts
    room.check_screen()
    assert [attempt.result["label"] for attempt in room.stored(anna)] == list("CcsS")
