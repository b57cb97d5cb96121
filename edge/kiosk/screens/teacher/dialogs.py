"""Pages that ask for text, or wait for the worker."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from edge.errors import InkedgeError
from edge.kiosk.screens.teacher.desk import Choice, Desk, ListPage, Notice, Page
from edge.kiosk.toolkit import (
    Button,
    Card,
    Icon,
    Label,
    TypedLine,
    Widget,
    columns,
    inset,
    rows,
    theme,
)
from edge.kiosk.toolkit.keyboard import Keyboard
from edge.kiosk.toolkit.widgets import ProgressBar
from edge.kiosk.worker import Job
from edge.translation import _


class TextPage(Page):
    """If `on_done` raises InkedgeError, the page stays with its text, to be corrected."""

    def __init__(
        self,
        desk: Desk,
        title: str,
        on_done: Callable[[str], object],
        text: str = "",
        *,
        names: bool = False,
    ) -> None:
        super().__init__(desk)
        self.title, self._on_done = title, on_done
        first_page = "абв" if desk.app.worker.language == "uk" else "abc"
        self.keyboard = Keyboard(text, page=first_page, names=names)

    def layout(self) -> Iterator[Widget]:
        sizes, keyboard = self.theme, self.keyboard
        heading, top, keys = rows(
            self.rect, [sizes.small + sizes.px(8), sizes.target, None], sizes.px(6)
        )
        back, field, rub, done = columns(top, [sizes.target, None, *[sizes.target] * 2], sizes.gap)
        yield Label(heading, self.title, sizes.small, bold=True)
        yield Button(back, self.kiosk.pop, icon="back", name="go back")
        yield Card(field)
        yield TypedLine(inset(field, sizes.gap, 0), f"{keyboard.text}|", sizes.title)
        yield Button(rub, keyboard.backspace, icon="backspace", tone=theme.AMBER)
        yield Button(done, self._finish, icon="tick", tone=theme.GREEN, selected=True)
        yield from keyboard.keys(keys, sizes)

    def _finish(self) -> None:
        self.kiosk.pop()
        try:
            self._on_done(self.keyboard.text)
        except Exception:
            self.desk.open(self)
            raise


def pick_or_type(
    desk: Desk, title: str, options: Sequence[str], on_done: Callable[[str], object]
) -> None:
    """Offer the usual answers, shown translated, and the keyboard for any other."""

    def answer(text: str) -> None:
        if not text.strip():
            raise InkedgeError(_("Type something, or go back."))
        on_done(text.strip())
        desk.kiosk.pop()

    choices = [Choice(_(option), partial(answer, option)) for option in options]
    other = Choice(_("Something else"), lambda: desk.open(TextPage(desk, title, answer)), "pen")
    desk.open(ListPage(desk, title, [*choices, other]))


class JobPage(Notice):
    """Waits for a job of the worker's, then shows the words it returns or gives `then` its result.

    With `counted`, the job is given `progress`, which takes how many are done and of how many.
    """

    outlasts_lock = True

    def __init__(
        self,
        desk: Desk,
        text: str,
        call: Callable[..., Any],
        then: Callable[[Any], object] | None = None,
        *,
        counted: bool = False,
        can_stop: bool = False,
    ) -> None:
        super().__init__(desk, text)
        self._then, self._can_stop = then, can_stop
        self._share: float | None = None
        self._beats = 0
        self.job: Job | None = Job(call, self._done, self._failed, self._count if counted else None)
        desk.app.worker.start(self.job)
        self._beat()

    def layout(self) -> Iterator[Widget]:
        if not self.job:
            yield from super().layout()
            return
        gap = self.theme.gap
        card, bottom = rows(self.rect, [None, self.theme.target], gap)
        heights = [self.theme.px(56), None, self.theme.px(20), gap]
        picture, words, track, _margin = rows(inset(card, 4 * gap, gap), heights)
        yield Card(card)
        yield Icon(picture, "dots", theme.BLUE.strong)
        yield Label(words, self.text)
        yield ProgressBar(track, self._share or 0)
        if self._share is None:
            yield Card(columns(track, [None] * 8)[self._beats % 8], theme.BLUE.strong)
        if self._can_stop:
            yield Choice(_("Stop"), self._stop, tone=theme.CORAL).button(bottom)

    def leave(self) -> None:
        if self.desk.overdue:
            self.desk.lock()
        else:
            self.kiosk.pop()

    def _beat(self) -> None:
        self._beats += 1
        if self.job:
            self.after(0.5, self._beat)

    def _stop(self) -> None:
        if self.job:
            self.desk.app.worker.stop(self.job)

    def _count(self, done: int, total: int) -> None:
        self._share = done / max(total, 1)

    def _done(self, result: Any) -> None:
        self.job = None
        if self._then is None:
            self.text = result
            return
        self.leave()
        if not self.desk.overdue:
            then = self._then
            self.desk.attempt(lambda: then(result))

    def _failed(self, words: str) -> None:
        self.job, self.text, self.good = None, words, False
