"""A lesson: watch, trace, copy and write from memory, with the model beside the paper."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from edge.assessment.assessor import Assessor
from edge.ink import Ink, Points, Ruling
from edge.kiosk.adapting import Adapter
from edge.kiosk.paper import lesson_places, lesson_ruling
from edge.kiosk.pupil.attempt import Outcome
from edge.kiosk.pupil.lesson import Lesson
from edge.kiosk.pupil.tasks import WritingTask
from edge.kiosk.pupil.trail import Trail
from edge.kiosk.screens.pupil.marks import TrailPicture, signpost, square_at
from edge.kiosk.screens.pupil.pictures import STAR, Picture, badge
from edge.kiosk.screens.pupil.trying import TryScreen
from edge.kiosk.toolkit import (
    Button,
    Card,
    Icon,
    Label,
    Screen,
    Widget,
    WritingPad,
    columns,
    inset,
    rows,
    theme,
)
from edge.kiosk.toolkit.ruled import RuledCard
from edge.records.model import LESSON_STAGES, Pupil, Stage
from edge.translation import N_, _

if TYPE_CHECKING:
    from edge.kiosk.app import App

_X_HEIGHTS_A_SECOND = 1.8
_LOOK_S = 0.8  # at the finished model, before tracing it
_WATCH = ("eye", N_("Watch how it is written."), N_("Watch how we write: {text}."))
_STEPS = {  # an icon, what is shown, and what is said
    Stage.TRACE: (
        "trace",
        N_("Trace it. Start at the dot."),
        N_("Start at the dot. Trace: {text}."),
    ),
    Stage.COPY: ("copy", N_("Now copy it."), N_("Now copy: {text}.")),
    Stage.MEMORY: ("cloud", N_("Now write it from memory."), N_("From memory, write: {text}.")),
}


class LessonScreen(TryScreen):
    def __init__(self, app: "App", pupil: Pupil, lesson: Lesson, assessor: Assessor) -> None:
        super().__init__(app, pupil)
        self.lesson, self._assessor = lesson, assessor

    def arrange(self) -> None:
        if self.outcome:  # another tablet came while a try was on show
            self.outcome = None
            self.lesson.go_on()
        if self.lesson.finished:  # not at once, since the kiosk is going through its screens
            self.pad.enabled = False
            self.later(0, self._show_stars)
            return
        self._task = task = WritingTask(self.lesson.prompt, self._assessor, self.pupil)
        card, paper = lesson_places(self.make_room(), self.theme, self.pupil.hand, task.is_word)
        self.make_pad(paper, self._ruling(paper))
        # The same lines as the paper's where they stand side by side, so that sizes compare.
        ruling = self._ruling(card) if task.is_word else self.pad.ruling
        self._card = RuledCard(card, ruling, self.kiosk.projection)
        self._guide = self._model_on(self.pad)
        self._on_paper, self._on_card = self._trail(self.pad), self._trail(self._card)
        self._ask()
        self.kiosk.after_paint(lambda: self._assessor.prepare(task.prompt))

    def _ruling(self, rect: Rect) -> Ruling:
        return lesson_ruling(rect, self.kiosk.projection, self._task.width, self._task.rise)

    def _model_on(self, pad: WritingPad | RuledCard) -> list[Points]:
        return self._task.model(pad.ruling, pad.projection.to_mm(*pad.rect.center)[0])

    def _trail(self, pad: WritingPad | RuledCard) -> Trail:
        size_px = (pad.ruling.baseline - pad.ruling.x_height) * pad.projection.px_per_mm
        return Trail.paced(map(self.to_px, self._model_on(pad)), _X_HEIGHTS_A_SECOND * size_px)

    def _ask(self) -> None:
        self.wipe()
        self.pad.show_guide(self._guide if self.lesson.stage is Stage.TRACE else ())
        self.speak()
        if self.lesson.watching:
            self.play()

    def play(self) -> None:
        super().play()
        if self.lesson.watching:
            self.later(self._on_paper.duration_s + _LOOK_S, self._end_watching)

    def _end_watching(self) -> None:
        self.lesson.watching = False
        self._ask()

    def pen_down(self) -> None:
        if self.lesson.watching:  # an eager child need not wait
            self._end_watching()
        super().pen_down()

    def examine(self, ink: Ink) -> Outcome:
        return self._task.examine(ink)

    def judged(self, outcome: Outcome, ink: Ink) -> None:
        self.save(self.lesson.stage, self.lesson.prompt, self._assessor.style, ink)
        # Traced ink has the model's shape, not the pupil's.
        if outcome.good and self.lesson.stage is not Stage.TRACE and not self._task.is_word:
            learn = Adapter(self.app, self.pupil).learn
            self.kiosk.after_paint(partial(learn, self._assessor.style, ink, self.lesson.prompt))
        self.lesson.judge(outcome.good)

    def go_on(self) -> None:
        self.outcome = None
        self.lesson.go_on()
        if self.lesson.finished:
            self._show_stars()
        elif self.lesson.watching:
            self.arrange()
        else:
            self._ask()

    def _show_stars(self) -> None:
        self.kiosk.pop_to(self)
        self.kiosk.replace(StarsScreen(self.app, self.pupil, self.lesson.stars))

    @property
    def repeats(self) -> bool:
        return self.lesson.repeats

    @property
    def _step(self) -> tuple[str, str, str]:
        return _WATCH if self.lesson.watching else _STEPS[self.lesson.stage]

    @property
    def instruction(self) -> tuple[str, str]:
        return self._step[0], _(self._step[1])

    @property
    def spoken(self) -> str:
        return _(self._step[2]).format(text=self.lesson.prompt)

    @property
    def model(self) -> Trail | None:
        hidden = self.lesson.stage is Stage.MEMORY and not self.outcome
        return None if hidden else self._on_card

    def widgets(self) -> Iterator[Widget]:
        yield self.pad
        yield from self._model()
        yield from self.feedback()
        crowded = self.theme.compact and self.outcome  # the tip needs the room
        progress, frame = self.frame(0 if crowded else 4 * self.theme.px(44, least=27))
        yield from frame
        if progress:
            yield from self._progress(progress)

    def _model(self) -> Iterator[Widget]:
        card, blue, width = self._card.rect, theme.BLUE.strong, 1.4 * self.theme.ink_width
        if not self.model:
            yield Card(card, theme.VIOLET.soft)
            yield Icon(inset(card, min(card.size) // 5), "cloud", theme.VIOLET.strong)
            return
        yield self._card
        if self.lesson.watching:
            yield TrailPicture(card, self._on_card, self._on_card.duration_s, blue, width)
            yield TrailPicture(self.pad.rect, self._on_paper, self.played_s, blue, width)
            return
        yield TrailPicture(card, self._on_card, self.played_s, blue, width)
        done = len(self.pad.strokes)
        if self.lesson.stage is not Stage.TRACE or self.outcome:
            if not self._task.is_word:  # whose letters are too small to carry it
                yield from signpost(self._on_card.strokes[0], 1, self.theme)
        elif done < len(self._guide) and not self.pad.writing:
            yield from signpost(self._on_paper.strokes[done], done + 1, self.theme)

    def _progress(self, rect: Rect) -> Iterator[Widget]:
        """The four steps: a tick for those done, and the present one filled."""
        now = 0 if self.lesson.watching else 1 + LESSON_STAGES.index(self.lesson.stage)
        steps = zip((_WATCH, *_STEPS.values()), columns(rect, [None] * 4), strict=True)
        for number, ((icon, *_words), cell) in enumerate(steps):
            disc = square_at(cell.center, cell.w - 2)
            front, back = theme.GREEN if number < now else theme.GREY
            if number == now:
                front, back = theme.PAPER, theme.BLUE.strong
            yield Card(disc, back, disc.w // 2)
            yield Icon(inset(disc, disc.w // 6), "tick" if number < now else icon, front)


class StarsScreen(Screen):
    """The end of a lesson: a star for each stage passed."""

    def __init__(self, app: "App", pupil: Pupil, stars: dict[str, int]) -> None:
        super().__init__(app.kiosk)
        self._app, self._pupil, self._stars = app, pupil, stars

    def arrange(self) -> None:
        self._app.say(_("You have finished. Good work!"))

    def widgets(self) -> Iterator[Widget]:
        sizes, gap = self.theme, self.theme.gap
        top, body, bottom = rows(self.rect, [sizes.px(110), None, sizes.target], gap)
        picture, title = columns(top, [top.h, None], gap)
        yield badge(picture, self._pupil)
        yield Label(title, _("You have finished. Good work!"), sizes.title, bold=True, align="left")
        cards = columns(body, [None] * len(self._stars), gap)
        for (prompt, count), card in zip(self._stars.items(), cards, strict=True):
            word, stars = rows(inset(card, sizes.px(6), gap), [None, sizes.px(60)])
            yield Card(card)
            yield Label(word, prompt, sizes.px(84), theme.BLUE.strong, bold=True)
            for number, place in enumerate(columns(stars, [None] * len(LESSON_STAGES))):
                dot = Card(square_at(place.center, sizes.px(12)), theme.EDGE)
                yield Picture(place, STAR) if number < count else dot
        more, leave = columns(bottom, [None, None], gap)
        yield Button(more, self.kiosk.pop, _("More"), icon="pen", tone=theme.VIOLET)
        yield Button(
            leave, self._app.go_home, _("Goodbye"), icon="home", tone=theme.BLUE, selected=True
        )
