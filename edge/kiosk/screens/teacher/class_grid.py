"""The class by letter: who needs help with what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from edge.kiosk.screens.pupil.pictures import Picture
from edge.kiosk.screens.teacher.desk import Choice, Desk, Page, Pager
from edge.kiosk.screens.teacher.tries import TriesPage
from edge.kiosk.toolkit import Button, Canvas, Icon, Label, Widget, columns, inset, rows, theme
from edge.records.model import Level, Pupil, Standing
from edge.reports.words import LEVELS
from edge.translation import _

_LOOKS = {
    Level.NEEDS_HELP: ("warning", theme.CORAL),
    Level.LEARNING: ("dots", theme.AMBER),
    Level.SECURE: ("tick", theme.GREEN),
}


@dataclass
class _Cell(Button):
    def draw(self, canvas: Canvas, pressed: bool) -> None:
        front, back = self.tone[::-1] if self.selected != pressed else self.tone
        canvas.box(self.rect, back, canvas.theme.px(8))
        if self.icon:
            canvas.icon(self.icon, inset(self.rect, min(self.rect.size) // 5), front)


class ClassGrid(Page):
    """Those who need the most help come first, and keep their place while a verdict is changed."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._whole_year = False
        self._prompts: list[str] = []
        self._rows: list[tuple[Pupil, dict[str, Standing]]] = []
        self._opened: tuple[Pupil, dict[str, Standing]] | None = None
        self._down, self._across = Pager(), Pager()

    def load(self) -> None:
        if self._opened:
            pupil, standings = self._opened
            standings.update(self.store.standings(pupil.id))
            self._opened = None
            return
        week = self.store.week()
        self._prompts = [*week.letters, *week.words]
        if self._whole_year:
            self._prompts = self.store.prompts_tried()
        self.title = _("All work") if self._whole_year else _("This week")
        standings_of = self.store.class_standings(self._prompts)
        self._rows = [(pupil, standings_of.get(pupil.id, {})) for pupil in self.store.pupils()]
        self._rows.sort(key=lambda row: -sum(s.level is Level.NEEDS_HELP for s in row[1].values()))

    def tools(self) -> Sequence[Choice]:
        switch = Choice("", self._switch, "calendar", theme.VIOLET, selected=not self._whole_year)
        return [*self._across.arrows(), switch]

    def body(self, rect: Rect) -> Iterator[Widget]:
        if not self._rows:
            yield Label(rect, _("There are no pupils yet. Add them under Pupils."))
            return
        sizes, space = self.theme, self.theme.px(4, least=2)
        side, line = sizes.px(44, least=38), sizes.small + sizes.px(10)
        table, key = rows(rect, [None, line - space], space)
        table, margin = columns(table, [None, sizes.target], sizes.gap)
        count = (table.h - line) // (side + space)
        heads, *lines = rows(table, [line, *[None] * count], space)
        name_width = sizes.px(210)
        longest = max(map(len, self._prompts), default=1)
        width = max(side, min(longest * sizes.small * 3 // 5, 2 * side))
        room = min((table.w - name_width) // (width + space), max(len(self._prompts), 1))
        prompts = self._prompts[self._across.part(len(self._prompts), room)]
        widths = [name_width, *[None] * room]
        for prompt, place in zip(prompts, columns(heads, widths, space)[1:], strict=False):
            yield Label(place, prompt, bold=True)
        for row, place in self._down.place(self._rows, lines):
            yield from self._row(row, prompts, columns(place, widths, space))
        up, page, down = rows(margin, [None, line, None], space)
        if arrows := self._down.arrows("up", "down"):
            yield from map(Choice.button, arrows, (up, down))
            yield Label(page, f"{self._down.page + 1}/{self._down.pages}", sizes.small)
        yield from self._key(key)

    def _row(
        self, row: tuple[Pupil, dict[str, Standing]], prompts: list[str], places: list[Rect]
    ) -> Iterator[Widget]:
        pupil, standings = row
        picture, name = columns(places[0], [places[0].h * 3 // 4, None], self.theme.px(6))
        yield Picture(picture, pupil.picture)
        yield Label(name, pupil.name, self.theme.px(20, least=14), align="left")
        for prompt, place in zip(prompts, places[1:], strict=False):
            level = standings[prompt].level if prompt in standings else None
            icon, tone = _LOOKS[level] if level else (None, theme.PLAIN)
            yield _Cell(
                place,
                partial(self._open, row, prompt),
                icon=icon,
                tone=tone,
                selected=level is Level.NEEDS_HELP,
                enabled=level is not None,
                name=f"{pupil.name}: {prompt}",
            )

    def _key(self, rect: Rect) -> Iterator[Widget]:
        for (level, (icon, tone)), place in zip(
            _LOOKS.items(), columns(rect, [None] * 3), strict=True
        ):
            mark, words = columns(place, [rect.h, None], self.theme.px(6))
            yield Icon(mark, icon, tone.strong)
            yield Label(words, _(LEVELS[level][1]), self.theme.small, tone.strong, align="left")

    def _open(self, row: tuple[Pupil, dict[str, Standing]], prompt: str) -> None:
        self._opened = row
        self.desk.open(TriesPage(self.desk, row[0], prompt))

    def _switch(self) -> None:
        self._whole_year = not self._whole_year
        self._down, self._across = Pager(), Pager()
        self.desk.changed()
