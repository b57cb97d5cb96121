"""A signed-in pupil's choice of work. It stays under that work, and signs out when all is idle."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from pygame import Rect

from edge.errors import InkedgeError
from edge.kiosk.screens.pupil.pictures import badge
from edge.kiosk.toolkit import Button, Canvas, Label, Screen, Widget, columns, inset, rows, theme
from edge.kiosk.toolkit.theme import Colour
from edge.records.model import Kind, Pupil, Standing, Week
from edge.records.store import Store
from edge.translation import _

if TYPE_CHECKING:
    from edge.assessment.assessor import Assessor
    from edge.kiosk.app import App

IDLE_S = 45.0
ASKING_S = 15.0
TONES = (theme.BLUE, theme.GREEN, theme.VIOLET, theme.TEAL, theme.AMBER)


@dataclass
class Tile(Button):
    """A large icon, or a `sample` of writing, over a caption."""

    sample: str = ""

    def draw_face(self, canvas: Canvas, face: Rect, colour: Colour) -> None:
        sizes = canvas.theme
        picture, caption = rows(face, [None, max(face.h // 3, 2 * sizes.small)])
        if self.icon:
            side = min(*picture.size, sizes.px(130))
            canvas.icon(self.icon, inset(picture, (min(picture.size) - side) // 2), colour)
        else:
            canvas.text(self.sample, picture, sizes.px(76), colour, bold=True)
        canvas.text(self.text, caption, sizes.body, colour, bold=True)


class MenuScreen(Screen):
    def __init__(self, app: "App", pupil: Pupil) -> None:
        super().__init__(app.kiosk)
        self._app, self.pupil = app, pupil
        self._week = app.keeper.read(Store.week, Week())
        self._trouble = ""
        self.after(IDLE_S, self._look_for_life)

    def greet(self) -> None:
        self._app.say(self._greeting)
        self.kiosk.after_paint(self._get_ready)

    def closed(self) -> None:
        self._app.speaker.hush()

    def widgets(self) -> Iterator[Widget]:
        target, gap = self.theme.target, self.theme.gap
        top, body = rows(self.rect, [self.theme.px(96, least=target), None], gap)
        home, picture, title = columns(top, [top.h, top.h, None], gap)
        yield Button(home, self._app.go_home, icon="home")
        yield badge(picture, self.pupil)
        yield Label(
            title, self._trouble or self._greeting, self.theme.title, bold=True, align="left"
        )
        lesson, games, free = columns(body, [body.w * 2 // 5, None, None], gap)
        sample = "\n".join([" ".join(self._week.letters[:4]), *self._week.words[:1]]).strip()
        blue = theme.BLUE
        yield Tile(
            lesson, self._learn, _("Lesson"), sample, tone=blue, selected=True, name="lesson"
        )
        yield Tile(games, self._play, _("Pen games"), icon="exercise-spiral", tone=theme.GREEN)
        yield Tile(free, self._write_freely, _("Free writing"), icon="pen", tone=theme.VIOLET)

    def _write_freely(self) -> None:
        self._app.write_freely(self.pupil, self._week.alphabet)

    @property
    def _greeting(self) -> str:
        is_guest = self.pupil.kind is Kind.GUEST
        return _("Hello!") if is_guest else _("Hello, {name}!").format(name=self.pupil.name)

    @cached_property
    def _assessor(self) -> "Assessor | None":
        """Made for each turn, so that it has the forms as the teacher last left them."""
        from edge.assessment.assessor import Assessor

        try:
            assessor = Assessor.load(self._week.alphabet, data_dir=self._app.options.data_dir)
            assessor.book.read_school_files()  # so that a bad one is not met in mid-lesson
        except InkedgeError as error:
            self._app.tell_owner(str(error))
            self._trouble = _("The letter forms cannot be read. Tell your teacher.")
            return None
        return assessor

    def _get_ready(self) -> None:
        """Load what a lesson needs while the child is still choosing."""
        import edge.kiosk.screens.pupil.exercises
        import edge.kiosk.screens.pupil.lesson  # noqa: F401

        self._assessor  # noqa: B018

    def _learn(self) -> None:
        from edge.kiosk.pupil.lesson import Lesson, plan
        from edge.kiosk.pupil.tasks import can_be_taught
        from edge.kiosk.screens.pupil.lesson import LessonScreen

        if not (assessor := self._assessor):
            return
        pupil, standings, weak = self.pupil, dict[str, Standing](), list[str]()
        if pupil.kind is not Kind.GUEST:  # who is many children
            read = self._app.keeper.read
            standings = read(lambda store: store.standings(pupil.id), standings)
            weak = read(lambda store: store.weak_letters(pupil.id, limit=8), weak)
        week, weak = (
            [prompt for prompt in prompts if can_be_taught(prompt, assessor)]
            for prompts in ((*self._week.letters, *self._week.words), weak)
        )
        if prompts := plan(week, standings, weak):
            self.kiosk.push(LessonScreen(self._app, pupil, Lesson(prompts), assessor))
        else:
            self._trouble = _("There are no letters for this week yet. Tell your teacher.")

    def _play(self) -> None:
        from edge.kiosk.screens.pupil.exercises import ExerciseChoiceScreen

        if self._assessor:
            self.kiosk.push(ExerciseChoiceScreen(self._app, self.pupil, self._assessor))

    def _look_for_life(self) -> None:
        idle_s = self.kiosk.now_s - self.kiosk.last_input_s
        if idle_s >= IDLE_S and not isinstance(self.kiosk.screen, StillThereScreen):
            self.kiosk.push(StillThereScreen(self._app, self.pupil))
        self.after(max(IDLE_S - idle_s, 1), self._look_for_life)


class StillThereScreen(Screen):
    """So that the next child does not write under this one's name."""

    def __init__(self, app: "App", pupil: Pupil) -> None:
        super().__init__(app.kiosk)
        self._app, self._pupil = app, pupil
        self.after(ASKING_S, app.go_home)
        app.say(_("Are you still there?"))

    def widgets(self) -> Iterator[Widget]:
        gap = self.theme.gap
        title, picture, bottom = rows(self.rect, [self.theme.target, None, self.theme.px(110)], gap)
        leave, stay = columns(bottom, [None, None], gap)
        yield Label(title, _("Are you still there?"), self.theme.title, bold=True)
        yield badge(picture, self._pupil)
        yield Button(leave, self._app.go_home, _("Goodbye"), icon="home", tone=theme.BLUE)
        yield Button(stay, self.kiosk.pop, _("Yes"), icon="tick", tone=theme.GREEN, selected=True)
