from types import SimpleNamespace

import pytest
from pygame import Rect

from edge.assessment.assessor import Assessor
from edge.devices.pen import Area
from edge.devices.reader import Link, TabletStatus
from edge.kiosk.paper import lesson_ruling, sheet_pages
from edge.kiosk.pointer import Projection
from edge.kiosk.pupil.tasks import WritingTask
from edge.records.model import Week
from tests.kiosk.pupil.classroom import set_up_class

AREA = Area(152, 95)


def with_pen_alone(room):
    def tap(name):
        at = room.button(name).rect.center
        x_mm, y_mm = room.kiosk.projection.to_mm(*at)
        assert 0 < x_mm < AREA.width_mm
        assert 0 < y_mm < AREA.height_mm
        room.pen(at, touching=True)
        room.pen(at)

    room.kiosk.post_tablet(TabletStatus(Link.READY, "", None, AREA))
    room.tap, room.finger = tap, None
    return room


def on_show(room):
    pad, to_mm = room.pad, room.kiosk.projection.to_mm
    return (*to_mm(*pad.rect.topleft), *to_mm(*pad.rect.bottomright)), pad.ruling


@pytest.mark.parametrize("hand", ["Right", "Left"])
def test_the_pen_alone_works_a_lesson_on_the_sheets_lines(start, tmp_path, size, hand):
    set_up_class(tmp_path, week=Week(("m",), ("cat",)), hand=hand.lower())
    pages = {name: (paper, lines) for name, paper, lines in sheet_pages(size, AREA)}
    room = with_pen_alone(start(size))

    room.begin_lesson()
    for prompt, kind in (("m", "Letters"), ("cat", "Words")):
        room.wait_until(lambda: not room.screen.lesson.watching)
        assert on_show(room) == pages[f"{kind} · {hand}-handed"]
        for _stage in range(3):
            assert room.answer(room.on_the_lines(prompt)).good
            room.wait(3)
    room.tap("Goodbye")

    room.app.write_as_guest()
    assert on_show(room) == pages["Free writing"]


@pytest.mark.parametrize("paper", [Rect(0, 0, 400, 370), Rect(0, 0, 400, 600)])
def test_no_letter_moves_the_sheets_lines_and_no_word_its_baseline(paper):
    projection = Projection.onto((800, 480), AREA)
    sheet = lesson_ruling(paper, projection)

    def lines(prompt, style):
        task = WritingTask(prompt, Assessor(style), SimpleNamespace(hand="right"))
        return lesson_ruling(paper, projection, task.width, task.rise)

    for letter in (("m", "cursive"), ("Ő", "upper"), ("Й", "ukrainian"), ("Щ", "ukrainian")):
        assert lines(*letter).ascender == pytest.approx(sheet.ascender)
    word = lines("handwriting", "cursive")
    assert word.baseline == sheet.baseline
    assert word.ascender > sheet.ascender
