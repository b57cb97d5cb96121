import threading
import time
import weakref

import numpy as np
import pygame
import pytest
from pygame import Rect

from edge.devices.pen import Area, PenSample
from edge.ink import Ink
from edge.kiosk import memory
from edge.kiosk.pointer import Projection
from edge.kiosk.toolkit import (
    Button,
    InkPicture,
    Label,
    Screen,
    WritingPad,
    columns,
    grid,
    theme,
)

LABEL, BUTTON, PAPER = Rect(10, 10, 200, 60), Rect(300, 10, 80, 80), Rect(10, 100, 400, 200)


class Counter(Screen):
    def arrange(self):
        self.count, self.strokes, self.text = 0, [], "Taps"
        self.pad = WritingPad(self.kiosk, PAPER, on_stroke=self.strokes.append, record=True)

    def add(self):
        self.count += 1

    def widgets(self):
        yield Label(LABEL, f"{self.text} {self.count}")
        yield Button(BUTTON, self.add, icon="tick")
        yield self.pad


@pytest.fixture
def screen(harness):
    harness.kiosk.push(Counter(harness.kiosk))
    harness.settle()
    harness.presented.clear()
    return harness.kiosk.screen


def test_only_what_changed_is_redrawn(harness, screen):
    harness.wait(60)
    assert harness.presented == []

    harness.kiosk.post(screen.add)
    harness.settle()

    assert harness.presented == [[LABEL]]


def test_live_ink_redraws_only_round_the_nib(harness, screen):
    for x in range(50, 300, 10):
        harness.pen((x, 150 + x % 20), touching=True)

    assert max(rect.w * rect.h for (rect,) in harness.presented) < 30 * 30
    assert tuple(harness.pixels()[100, 150]) == theme.INK
    harness.check_screen()


def test_a_lift_that_went_to_a_listener_does_not_cost_the_next_stroke(harness, screen):
    harness.pen((500, 400), touching=True)
    harness.kiosk.pen_listener = lambda sample: None  # as when a finger starts a calibration
    harness.pen((500, 400))
    harness.kiosk.pen_listener = None

    harness.pen(PAPER.center, touching=True)
    harness.pen(PAPER.center)

    assert len(screen.strokes) == 1


def test_a_press_acts_only_if_it_begins_and_ends_on_the_button(harness, screen):
    harness.drag([BUTTON.center, (20, 20)])
    harness.drag([(20, 20), BUTTON.center])
    assert screen.count == 0

    harness.tap("tick")
    harness.pen(BUTTON.center, touching=True)
    harness.pen(BUTTON.center)

    assert harness.texts == ["Taps 2"]


def test_a_press_does_not_reach_the_next_screen(harness, screen):
    harness.finger(pygame.FINGERDOWN, BUTTON.center)
    harness.kiosk.push(second := Counter(harness.kiosk))
    harness.finger(pygame.FINGERUP, BUTTON.center)

    assert (screen.count, second.count) == (0, 0)


def test_the_mouse_writes_but_its_echo_of_a_finger_does_not(harness, screen):
    for touch in (False, True):
        for kind, x in ((pygame.MOUSEBUTTONDOWN, 50), (pygame.MOUSEMOTION, 90)):
            details = {"button": 1, "buttons": (1, 0, 0), "rel": (1, 0)}
            pygame.event.post(pygame.Event(kind, pos=(x, 150), touch=touch, **details))
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=(90, 150), touch=touch, button=1))
    harness.settle()

    (stroke,) = screen.strokes
    assert screen.pad.projection.stroke_px(stroke).round().tolist() == [[50, 150], [90, 150]]
    assert (screen.pad.ink().unit, screen.pad.ink().channels) == (None, ("x", "y", "t"))


def test_touch_works_again_after_the_panel_is_unplugged_under_a_finger(harness, screen):
    harness.finger(pygame.FINGERDOWN, BUTTON.center, finger=7)
    harness.kiosk.post_tablet(harness.kiosk.tablet)
    harness.settle()
    assert screen.count == 0

    harness.drag([BUTTON.center], finger=8)

    assert screen.count == 1


def test_a_closed_screens_paper_is_freed_once_the_next_is_shown(harness, screen):
    harness.kiosk.clear_up = memory.give_back
    harness.kiosk.push(closing := Counter(harness.kiosk))
    closing.itself = closing  # as a pad's callbacks make it
    paper = weakref.ref(closing.pad)
    del closing

    harness.kiosk.pop()
    harness.settle()

    assert paper() is None


def test_a_palm_leaves_the_pens_stroke_alone(harness, screen):
    harness.pen((50, 150))
    harness.pen((50, 150), touching=True)
    harness.drag([(300, 250), (310, 250)])
    harness.pen((60, 150), touching=True)
    harness.pen((60, 150))

    assert [len(stroke) for stroke in screen.strokes] == [2]
    assert len(screen.pad.ink().hover) == 2


def test_the_hover_cursor_follows_the_pen_and_goes_when_it_falls_silent(harness, screen):
    clean = harness.pixels()
    harness.pen((100, 200))
    harness.pen((250, 50))

    changed = np.argwhere((harness.pixels() != clean).any(axis=2))
    assert changed.mean(axis=0) == pytest.approx([250, 50], abs=1)
    harness.wait(2)
    assert (harness.pixels() == clean).all()


def test_timers_run_in_order_and_end_with_their_screen(harness, screen):
    fired = []
    screen.after(2, lambda: fired.append("late"))
    screen.after(1, lambda: fired.append("early"))
    harness.kiosk.push(second := Counter(harness.kiosk))
    second.after(1, lambda: fired.append("never"))
    harness.kiosk.pop_to(screen)

    harness.wait(3)

    assert fired == ["early", "late"]


def test_samples_read_late_still_precede_a_timer_due_after_them(harness, screen):
    start_s, seen = harness.kiosk.clock(), []
    screen.after(1, lambda: seen.append(screen.pad.writing))
    x_mm, y_mm = harness.kiosk.projection.to_mm(*PAPER.center)
    harness.kiosk.post_samples([PenSample(x_mm, y_mm, start_s + 0.5, 0.5, touching=True)])

    harness.kiosk.skip_to(start_s + 5)
    harness.settle()

    assert seen == [True]


def test_a_worker_wakes_the_sleeping_loop(harness, screen):
    threading.Timer(0.02, harness.kiosk.post, [screen.add]).start()
    start_s = time.monotonic()

    harness.wait_for_worker(lambda: screen.count)

    assert time.monotonic() - start_s < 5
    assert harness.texts == ["Taps 1"]


@pytest.mark.parametrize("text", ["", "Пишіть на лініях, árvíztűrő " * 3, "W" * 300, "a\0\n\nb"])
def test_any_text_stays_inside_its_label(harness, screen, text):
    screen.text = text
    harness.kiosk.post(screen.add)

    outside = harness.pixels()[LABEL.right : BUTTON.left, : PAPER.top]

    assert (outside == theme.BACKDROP).all()


def test_guides_and_pictures_of_ink_are_drawn_and_cleared(harness, screen):
    clean = harness.pixels()
    ink = Ink.from_strokes([[harness.kiosk.projection.to_mm(x, 200) for x in (50, 150)]])
    screen.pad.show_guide(ink.strokes)
    screen.widgets = lambda: [screen.pad, InkPicture(LABEL, ink)]
    harness.kiosk.post(screen.add)

    assert tuple(harness.pixels()[100, 200]) == theme.GUIDE
    assert tuple(harness.pixels()[LABEL.center]) == theme.INK
    screen.pad.show_guide(())
    assert (harness.pixels()[:, PAPER.top :] == clean[:, PAPER.top :]).all()


@pytest.mark.parametrize("area", [Area(100, 75), Area(200, 100)])
def test_the_pen_reaches_every_pixel(area):
    projection = Projection.onto((800, 480), area)

    assert min(projection.to_mm(0, 0)) == 0
    assert (np.array(projection.to_mm(800, 480)) <= (area.width_mm, area.height_mm)).all()


def test_layout_shares_out_what_is_left():
    assert [(r.x, r.w) for r in columns(Rect(0, 0, 100, 9), [20, None, None], 10)] == [
        (0, 20),
        (30, 30),
        (70, 30),
    ]
    assert grid(Rect(0, 0, 20, 20), 2, 2)[2] == Rect(0, 10, 10, 10)


def luminance(colour):
    share = np.array(colour) / 255
    linear = np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


def test_every_tone_has_the_contrast_for_small_text():
    tones = [value for value in vars(theme).values() if isinstance(value, theme.Tone)]

    assert min((luminance(t.soft) + 0.05) / (luminance(t.strong) + 0.05) for t in tones) >= 4.5


def test_a_palm_that_lands_first_gives_way_to_the_pen(harness, screen):
    harness.finger(pygame.FINGERDOWN, (300, 250))
    harness.pen((50, 150), touching=True)
    harness.pen((50, 150))
    harness.finger(pygame.FINGERMOTION, (310, 250))
    harness.finger(pygame.FINGERUP, (310, 250))

    assert len(screen.strokes) == len(screen.pad.ink().points) == 1
    assert tuple(harness.pixels()[300, 250]) != theme.INK


def test_a_stroke_ends_when_its_screen_is_covered(harness, screen):
    harness.pen((50, 150), touching=True)

    harness.kiosk.push(Counter(harness.kiosk))

    assert (len(screen.strokes), screen.pad.writing) == (1, False)
