"""The class list, and each pupil's own page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from pygame import Rect

from edge.kiosk.screens.pupil.pictures import PICTURE_COUNT, PictureButton, draw_picture
from edge.kiosk.screens.teacher import stick
from edge.kiosk.screens.teacher.desk import Choice, Desk, ListPage, Notice, Page, Pager, Tile
from edge.kiosk.screens.teacher.dialogs import JobPage, TextPage
from edge.kiosk.screens.teacher.tries import TriesPage
from edge.kiosk.toolkit import Canvas, Widget, columns, grid, rows, theme
from edge.kiosk.toolkit.theme import Colour
from edge.records.model import Kind, Pupil, fold_name, tidy_name
from edge.reports import jobs
from edge.translation import N_, _

_HANDS = {"left": N_("Left-handed"), "right": N_("Right-handed")}
_STRICTNESSES = {"gentle": N_("Gentle"), "normal": N_("Normal"), "strict": N_("Strict")}


@dataclass
class _PupilTile(Tile):
    picture: int = 0

    def draw_face(self, canvas: Canvas, face: Rect, colour: Colour) -> None:
        picture, name = columns(face, [face.h, None], canvas.theme.gap)
        draw_picture(canvas, self.picture, picture)
        canvas.text(self.text, name, canvas.theme.body, colour, bold=True, align="left")


class Pupils(ListPage):
    kind = Kind.PUPIL
    how_to_add = N_("Touch + to add a pupil, or bring in a class list from a USB stick.")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Pupils"))
        self.pupils: list[Pupil] = []
        self._sought = ""

    def load(self) -> None:
        self.empty = _("Nobody was found.") if self._sought else _(self.how_to_add)
        everyone = self.store.pupils(self.kind)
        self.pupils = [pupil for pupil in everyone if fold_name(self._sought) in pupil.folded_name]

    def tools(self) -> Sequence[Choice]:
        tools = [Choice("", self.add, "plus", theme.GREEN, selected=True), *self.pager.arrows()]
        if self._sought:
            return [
                Choice("", partial(self._seek, ""), "search", theme.BLUE, selected=True),
                *tools,
            ]
        return [Choice("", self._search, "search"), *tools] if self.pager.pages > 2 else tools

    def body(self, rect: Rect) -> Iterator[Widget]:
        return self.listed(rect, self.pupils, self.tile)

    def tile(self, pupil: Pupil, rect: Rect) -> Widget:
        show = partial(self.desk.open, PupilPage(self.desk, pupil))
        return _PupilTile(rect, show, pupil.name, picture=pupil.picture)

    def add(self) -> None:
        self.desk.open(TextPage(self.desk, _("The pupil's name"), self._add_named, names=True))

    def _add_named(self, name: str) -> None:
        name = tidy_name(name)
        if fold_name(name) not in {pupil.folded_name for pupil in self.store.pupils()}:
            self._add_anyway(name)
            return
        question = _("There is already a pupil called {name}. Add another?").format(name=name)
        answer = Choice(_("Add"), partial(self._add_anyway, name), "plus", theme.GREEN)
        self.desk.open(Notice(self.desk, question, [answer]))

    def _add_anyway(self, name: str) -> None:
        self.desk.open(PupilPage(self.desk, self.store.add_pupil(name)))

    def _search(self) -> None:
        self.desk.open(TextPage(self.desk, _("Type a part of the name"), self._seek))

    def _seek(self, text: str) -> None:
        self._sought, self.pager = text.strip(), Pager()
        self.desk.changed()


class PupilPage(Page):
    def __init__(self, desk: Desk, pupil: Pupil) -> None:
        super().__init__(desk)
        self.pupil, self.title = pupil, pupil.name

    def tools(self) -> Sequence[Choice]:
        return [Choice("", self._rename, "pen"), Choice("", self._ask_to_erase, "bin", theme.CORAL)]

    def body(self, rect: Rect) -> Iterator[Widget]:
        gap = self.theme.gap
        top, strictness, bottom = rows(rect, [None] * 3, gap)
        picture, hands = columns(top, [top.h, None], gap)
        choose = partial(self.desk.open, _Pictures(self))
        yield PictureButton(picture, choose, number=self.pupil.picture, name="picture")
        yield from self.hands(hands)
        yield from self.button_row(strictness, self._options("strictness", _STRICTNESSES))
        yield from self.button_row(bottom, self.work())

    def hands(self, rect: Rect) -> Iterator[Widget]:
        return self.button_row(rect, self._options("hand", _HANDS))

    def work(self) -> list[Choice]:
        show = partial(self.desk.open, TriesPage(self.desk, self.pupil))
        export = partial(stick.export, self.desk, [self.pupil.id])
        return [
            Choice(_("See the work"), show, "play", theme.TEAL),
            Choice(_("Save to a USB stick"), export, "usb", theme.TEAL),
        ]

    def change(self, **changes: Any) -> None:
        self.pupil = self.store.update_pupil(self.pupil._replace(**changes))
        self.title = self.pupil.name

    def _options(self, field: str, titles: dict[str, str]) -> list[Choice]:
        now = getattr(self.pupil, field)
        return [
            Choice.option(_(title), partial(self.change, **{field: value}), value == now)
            for value, title in titles.items()
        ]

    def _rename(self) -> None:
        named = self.pupil.kind is Kind.PUPIL
        title = _("The pupil's name") if named else _("The child's code")
        page = TextPage(
            self.desk, title, lambda name: self.change(name=name), self.pupil.name, names=named
        )
        self.desk.open(page)

    def _ask_to_erase(self) -> None:
        question = _("Erase {name} and all their work, for good? This cannot be undone.")
        answer = Choice(_("Erase"), self._erase, "bin", theme.CORAL, selected=True)
        self.desk.open(
            Notice(self.desk, question.format(name=self.pupil.name), [answer], good=False)
        )

    def _erase(self) -> None:
        self.kiosk.pop()
        job = partial(jobs.erase_pupils, self.desk.data_dir, [self.pupil.id])
        self.desk.open(JobPage(self.desk, _("Erasing. This can take some minutes."), job))


class _Pictures(Page):
    """Each drawing once, with a badge where a classmate already has it."""

    def __init__(self, owner: PupilPage) -> None:
        super().__init__(owner.desk)
        self.title, self._owner, self._pager = _("Choose a picture"), owner, Pager()
        self._numbers: list[int] = []

    def load(self) -> None:
        taken = {p.picture for p in self.store.pupils() if p.id != self._owner.pupil.id}
        self._numbers = sorted(
            next(number for number in count(drawing, PICTURE_COUNT) if number not in taken)
            for drawing in range(PICTURE_COUNT)
        )

    def tools(self) -> Sequence[Choice]:
        return self._pager.arrows()

    def body(self, rect: Rect) -> Iterator[Widget]:
        for number, cell in self._pager.place(self._numbers, grid(rect, 6, 3, self.theme.gap)):
            choose = partial(self._choose, number)
            yield PictureButton(cell, choose, number=number, name=f"picture {number}")

    def _choose(self, number: int) -> None:
        self._owner.change(picture=number)
        self.kiosk.pop()
