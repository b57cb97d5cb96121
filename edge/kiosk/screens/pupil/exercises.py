"""The pen-control exercises: choosing one, and doing it."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from edge.assessment.assessor import Assessor
from edge.assessment.exercises import KINDS, LEVELS, TITLES, Exercise, generate
from edge.errors import InkedgeError
from edge.ink import Ink
from edge.kiosk.pupil.attempt import Outcome
from edge.kiosk.pupil.lesson import MAX_MISSES
from edge.kiosk.pupil.tasks import ExerciseTask, level_after, level_reached
from edge.kiosk.pupil.trail import Trail
from edge.kiosk.screens.pupil.marks import TrailPicture, numbered_dot, square_at
from edge.kiosk.screens.pupil.menu import TONES, Tile
from edge.kiosk.screens.pupil.pictures import badge
from edge.kiosk.screens.pupil.trying import TryScreen
from edge.kiosk.timers import Timer
from edge.kiosk.toolkit import (
    Icon,
    Label,
    Screen,
    Widget,
    grid,
    inset,
    rows,
    theme,
)
from edge.records.model import Kind, Pupil, Stage
from edge.translation import _

if TYPE_CHECKING:
    from edge.kiosk.app import App

_WIDTHS_A_SECOND = 0.6  # the pace of the demonstration


class ExerciseChoiceScreen(Screen):
    def __init__(self, app: "App", pupil: Pupil, assessor: Assessor) -> None:
        super().__init__(app.kiosk)
        self._app, self._pupil, self._assessor = app, pupil, assessor
        app.say(_("Choose a game."))

    def widgets(self) -> Iterator[Widget]:
        bar, picture, body = self.under_title(_("Choose a game."))
        yield from bar
        yield badge(picture, self._pupil)
        for kind, cell, tone in zip(KINDS, grid(body, 3, 2, self.theme.gap), TONES, strict=False):
            begin, title_text = partial(self._begin, kind), _(TITLES[kind])
            yield Tile(cell, begin, title_text, icon=f"exercise-{kind}", tone=tone, name=kind)

    def _begin(self, kind: str) -> None:
        app, pupil, level = self._app, self._pupil, LEVELS[0]
        if pupil.kind is not Kind.GUEST:
            level = app.keeper.read(lambda store: level_reached(store, pupil, kind), level)
        self.kiosk.push(ExerciseScreen(app, pupil, kind, level, self._assessor))


class ExerciseScreen(TryScreen):
    """A pass, or three misses, brings a new one, at the level that the last score calls for."""

    def __init__(self, app: "App", pupil: Pupil, kind: str, level: int, assessor: Assessor) -> None:
        super().__init__(app, pupil)
        self._kind, self._level, self._assessor = kind, level, assessor
        self._clock: Timer | None = None

    def arrange(self) -> None:
        self.make_pad(self.make_room(), None)
        self._misses = 0
        exercise = self._generate()
        self.task = ExerciseTask(exercise, self._assessor)
        self.pad.show_exercise(exercise)
        paths = map(self.to_px, exercise.guide)
        self._demonstration = Trail.paced(paths, _WIDTHS_A_SECOND * self.pad.rect.w)
        self.wipe()
        self.speak()
        self.play()

    def _generate(self) -> Exercise:
        area = self.kiosk.projection.area_mm(inset(self.pad.rect, self.theme.gap))
        style, book = self._assessor.style, self._assessor.book
        try:
            return generate(self._kind, area, self._level, seed=None, style=style, book=book)
        except InkedgeError:  # the words do not fit a small tablet, or the forms lack a letter
            return generate(self._kind, area, LEVELS[0], seed=None, text="a b", book=book)

    def wipe(self) -> None:
        super().wipe()
        self.kiosk.timers.cancel(self._clock)
        self._clock, self.task.time_is_up = None, False

    def pen_down(self) -> None:
        super().pen_down()
        self.stop_playing()
        if (seconds := self.task.exercise.seconds) and not self._clock:
            self._seconds_left = round(seconds)
            self._clock = self.after(1, self._tick)

    def _tick(self) -> None:
        self._seconds_left -= 1
        self.kiosk.last_input_s = self.kiosk.now_s  # thinking against the clock is not idling
        if self._seconds_left > 0:
            self._clock = self.after(1, self._tick)
            return
        self.task.time_is_up = True
        if not self.pad.writing:
            self.finish()

    def examine(self, ink: Ink) -> Outcome:
        return self.task.examine(ink)

    def judged(self, outcome: Outcome, ink: Ink) -> None:
        self.kiosk.timers.cancel(self._clock)
        self.save(Stage.EXERCISE, self._kind, None, ink)
        self._misses += not outcome.good

    def go_on(self) -> None:
        assert self.outcome
        if self.repeats:
            self.wipe()
            self.speak()
        else:
            self._level = level_after(self._level, self.outcome.result["score"])
            self.arrange()

    @property
    def repeats(self) -> bool:
        return not (self.outcome and self.outcome.good) and self._misses < MAX_MISSES

    @property
    def instruction(self) -> tuple[str, str]:
        return f"exercise-{self._kind}", _(self.task.exercise.instruction)

    @property
    def model(self) -> Trail | None:
        return None if self.task.exercise.seconds else self._demonstration

    def widgets(self) -> Iterator[Widget]:
        yield self.pad
        if self.model and self.played_s < self.model.duration_s:
            yield TrailPicture(self.pad.rect, self.model, self.played_s, theme.TEAL.strong)
        yield from self._dots()
        yield from self.feedback()
        timed = self.task.exercise.seconds and not self.outcome
        clock, frame = self.frame(self.theme.px(56) if timed else 0)
        yield from frame
        if timed:
            left = self._seconds_left if self._clock else round(self.task.exercise.seconds or 0)
            picture, number = rows(clock, [None, None])
            yield Icon(picture, "exercise-copying", theme.MUTED)
            yield Label(number, str(left), bold=True)

    def _dots(self) -> Iterator[Widget]:
        exercise, projection = self.task.exercise, self.pad.projection
        side = self.theme.px(30, least=20)
        for number, dot in enumerate(exercise.dots, 1):
            if self._kind == "dots" or number == 1:
                yield from numbered_dot(projection.to_px(*dot), side, str(number))
            else:
                yield Icon(square_at(projection.to_px(*dot), side), "flag", theme.CORAL.strong)
