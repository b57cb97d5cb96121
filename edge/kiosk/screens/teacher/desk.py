"""One visit to the adults' screens, and the page that they are all built on."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import starmap
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from pygame import Rect

from edge.errors import InkedgeError
from edge.kiosk.timers import Action
from edge.kiosk.toolkit import (
    Button,
    Canvas,
    Card,
    Icon,
    Label,
    Screen,
    Tone,
    Widget,
    columns,
    grid,
    inset,
    rows,
    theme,
)
from edge.kiosk.toolkit.theme import Colour
from edge.kiosk.worker import words_for
from edge.translation import _

if TYPE_CHECKING:
    from edge.kiosk.app import App

LOCK_AFTER_S = 120.0

Item = TypeVar("Item")


class Desk:
    """Locking, or two minutes with no touch, goes back to the screen that the visit began on."""

    def __init__(self, app: "App") -> None:
        self.app, self.kiosk, self.store = app, app.kiosk, app.store
        self.data_dir = app.store.data_dir
        self.changes = 0  # goes up whenever the records may have changed, so that pages load again
        self.overdue = False  # it would have locked, but for a page that had to stay
        self._base = app.kiosk.screen
        self._watch_from(self.kiosk.now_s)

    def open(self, screen: Screen) -> None:
        self.kiosk.push(screen)

    def lock(self) -> None:
        self.kiosk.pop_to(self._base)

    def changed(self) -> None:
        self.changes += 1

    def attempt(self, action: Action) -> None:
        """Do something that bad input or the disk may refuse, and say so if it does."""
        try:
            action()
        except (InkedgeError, OSError) as error:
            self.open(Notice(self, words_for(error), good=False))

    def _watch_from(self, time_s: float) -> None:
        self.kiosk.timers.at(time_s + LOCK_AFTER_S, partial(self._lock_if_idle, time_s))

    def _lock_if_idle(self, since_s: float) -> None:
        if not any(isinstance(page, Page) and page.desk is self for page in self.kiosk.screens):
            return
        if self.kiosk.last_input_s > since_s:
            self._watch_from(self.kiosk.last_input_s)
        elif getattr(self.kiosk.screen, "outlasts_lock", False):
            self.overdue = True
        else:
            self.lock()


class Choice(NamedTuple):
    """A button, before it has a place. With no `action` it is greyed out."""

    text: str
    action: Action | None
    icon: str | None = None
    tone: Tone = theme.PLAIN
    detail: str = ""  # a smaller second line
    selected: bool = False

    @classmethod
    def option(cls, text: str, action: Action, chosen: bool) -> "Choice":
        """One of several, of which one is in force."""
        return cls(text, action, "tick" if chosen else None, theme.BLUE, selected=chosen)

    def button(self, rect: Rect) -> Button:
        return Tile(
            rect,
            self.action or (lambda: None),
            self.text,
            icon=self.icon,
            tone=self.tone,
            selected=self.selected,
            enabled=self.action is not None,
            detail=self.detail,
        )


@dataclass
class Tile(Button):
    detail: str = ""

    def draw_face(self, canvas: Canvas, face: Rect, colour: Colour) -> None:
        if not self.text:
            super().draw_face(canvas, face, colour)
            return
        sizes = canvas.theme
        if self.icon:
            margin = min(face.w // 30, sizes.gap)
            widths = [margin, sizes.px(34, least=22), None]
            _margin, place, face = columns(face, widths, sizes.px(3))
            canvas.icon(self.icon, place, colour)
        if self.detail:
            roomy = face.h > 3.5 * sizes.body
            face, below = rows(inset(face, 0, face.h // (8 if roomy else 16)), [None, None])
            canvas.text(self.detail, below, sizes.body if roomy else sizes.small, colour)
        canvas.text(self.text, face, sizes.body, colour, bold=True)


class Page(Screen):
    """A title bar over a body. An error from a button or from `load` is shown, not raised."""

    title = ""
    outlasts_lock = False  # true of a page that must be read; it locks when it is left

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.kiosk)
        self.desk, self.store = desk, desk.store
        self._loaded_at = -1
        self._trouble = ""

    def load(self) -> None:
        """Read the records here. Called on opening, on coming back, and after `desk.changed`."""

    def tools(self) -> Sequence[Choice]:
        """Icons for the right of the title bar."""
        return ()

    def body(self, rect: Rect) -> Iterator[Widget]:
        raise NotImplementedError

    def closed(self) -> None:
        self.desk.changed()

    def layout(self) -> Iterator[Widget]:
        target, gap = self.theme.target, self.theme.gap
        top, rest = rows(self.rect, [target, None], gap)
        body = [Label(rest, self._trouble)] if self._trouble else [*self.body(rest)]
        tools = () if self._trouble else self.tools()
        back, title, *places = columns(top, [target, None, *[target] * len(tools)], gap)
        yield Button(back, self.kiosk.pop, icon="back", name="go back")
        yield Label(title, self.title, self.theme.title, bold=True, align="left")
        yield from map(Choice.button, tools, places)
        yield from body

    def widgets(self) -> Iterator[Widget]:
        if self._loaded_at != self.desk.changes:
            self._loaded_at, self._trouble = self.desk.changes, ""
            try:
                self.load()
            except (InkedgeError, OSError) as error:
                self._trouble = words_for(error)
        for widget in self.layout():
            if isinstance(widget, Button):
                widget.on_tap = partial(self.desk.attempt, widget.on_tap)
            yield widget

    def button_row(self, rect: Rect, choices: Sequence[Choice]) -> Iterator[Widget]:
        return map(Choice.button, choices, columns(rect, [None] * len(choices), self.theme.gap))


class Pager:
    """Which part of a list is in view. The arrows go round from the last page to the first."""

    def __init__(self) -> None:
        self.page, self.pages = 0, 1

    def part(self, count: int, room: int) -> slice:
        self.pages = max(math.ceil(count / room), 1)
        self.page = min(self.page, self.pages - 1)
        return slice(self.page * room, (self.page + 1) * room)

    def place(self, items: Sequence[Item], cells: Sequence[Rect]) -> list[tuple[Item, Rect]]:
        """Those in view, each with its cell."""
        return list(zip(items[self.part(len(items), len(cells))], cells, strict=False))

    def arrows(self, before: str = "previous", after: str = "next") -> list[Choice]:
        turns = ((before, -1), (after, 1)) if self.pages > 1 else ()
        return [Choice("", partial(self._turn, by), icon, theme.BLUE) for icon, by in turns]

    def _turn(self, by: int) -> None:
        self.page = (self.page + by) % self.pages


class ListPage(Page):
    """Buttons in pages. Give `choices`, or fill them in `load`."""

    across = 2
    empty = ""  # said when there are none

    def __init__(self, desk: Desk, title: str, choices: Sequence[Choice] = ()) -> None:
        super().__init__(desk)
        self.title, self.choices, self.pager = title, choices, Pager()

    def tools(self) -> Sequence[Choice]:
        return self.pager.arrows()

    def body(self, rect: Rect) -> Iterator[Widget]:
        return self.listed(rect, self.choices, Choice.button)

    def listed(
        self, rect: Rect, items: Sequence[Item], tile: Callable[[Item, Rect], Widget]
    ) -> Iterator[Widget]:
        yield from starmap(tile, self.pager.place(items, self.cells(rect)))
        if not items:
            yield Label(inset(rect, rect.w // 10), self.empty, colour=theme.MUTED)

    def cells(self, rect: Rect) -> list[Rect]:
        down = (rect.h + self.theme.gap) // (self.theme.target + self.theme.gap)
        return grid(rect, self.across, down, self.theme.gap)


class Notice(Page):
    """Something to read, or with `answers` a question. Any answer closes it first."""

    def __init__(
        self, desk: Desk, text: str, answers: Sequence[Choice] = (), *, good: bool = True
    ) -> None:
        super().__init__(desk)
        self.text, self.answers, self.good = text, answers, good

    def layout(self) -> Iterator[Widget]:
        gap = self.theme.gap
        card, bottom = rows(self.rect, [None, self.theme.target], gap)
        picture, words = rows(inset(card, 2 * gap, gap), [self.theme.px(56), None])
        icon, tone = ("question", theme.BLUE) if self.answers else ("tick", theme.GREEN)
        icon, tone = (icon, tone) if self.good else ("warning", theme.CORAL)
        yield Card(card)
        yield Icon(picture, icon, tone.strong)
        yield Label(words, self.text)
        answers = [a._replace(action=partial(self._answer, a.action)) for a in self.answers]
        leave = Choice(_("Cancel") if answers else _("OK"), self.leave)
        yield from self.button_row(bottom, [leave, *answers])

    def leave(self) -> None:
        self.kiosk.pop()

    def _answer(self, action: Action | None) -> None:
        self.kiosk.pop()
        if action:
            action()
