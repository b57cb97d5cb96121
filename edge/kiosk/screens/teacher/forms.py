"""Which ways of writing each letter count, and recording the school's own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from edge.errors import InkedgeError
from edge.forms import school
from edge.forms.book import SCHOOL, FormBook, letters_of
from edge.forms.form import RULING, Form
from edge.ink import Ink
from edge.kiosk.alphabets import title_of
from edge.kiosk.screens.teacher.desk import Choice, Desk, ListPage, Notice, Page, Pager, Tile
from edge.kiosk.screens.teacher.dialogs import TextPage
from edge.kiosk.toolkit import Canvas, Widget, WritingPad, grid, inset, rows, theme
from edge.kiosk.toolkit.ink_view import draw_ink
from edge.kiosk.toolkit.theme import Colour
from edge.translation import _


def style_list(desk: Desk) -> ListPage:
    choices = [
        Choice(title_of(style), partial(desk.open, _Letters(desk, style)), tone=theme.BLUE)
        for style in FormBook.load(desk.data_dir).style_names()
    ]
    return ListPage(desk, _("Letter forms"), choices)


class _Letters(ListPage):
    across = 7

    def __init__(self, desk: Desk, style: str) -> None:
        super().__init__(desk, title_of(style))
        self._style = style

    def load(self) -> None:
        style = FormBook.load(self.desk.data_dir).style(self._style)
        changed = {letter for letter, _name in style.off}
        self.choices = [
            Choice(letter, partial(self._show, letter), tone=theme.BLUE, selected=own)
            for letter, forms in style.letters.items()
            for own in [letter in changed or SCHOOL in forms]
        ]

    def tools(self) -> Sequence[Choice]:
        ask = TextPage(self.desk, _("The letter to add"), self._add)
        return [Choice("", partial(self.desk.open, ask), "plus", theme.GREEN), *self.pager.arrows()]

    def _show(self, letter: str) -> None:
        self.desk.open(_Variants(self.desk, self._style, letter))

    def _add(self, text: str) -> None:
        if len(letters := letters_of(text.strip())) != 1:
            raise InkedgeError(_("Type just one letter."))
        self._show(letters[0])
        self.desk.open(_Recording(self.desk, self._style, letters[0]))


@dataclass
class _FormTile(Tile):
    ink: Ink | None = None

    def draw_face(self, canvas: Canvas, face: Rect, colour: Colour) -> None:
        paper, words = rows(inset(face, 0, canvas.theme.px(4)), [None, canvas.theme.target])
        canvas.box(paper, theme.PAPER, canvas.theme.px(12))
        if self.ink:
            draw_ink(canvas, self.ink, paper)
        mark, words = rows(inset(words, 0, canvas.theme.px(4)), [None, None])
        canvas.icon(self.icon or "", mark, colour)
        canvas.text(self.text, words, canvas.theme.small, colour, bold=True)


class _Variants(Page):
    """Touching a form switches it on or off. The first that is on is the one pupils are shown."""

    def __init__(self, desk: Desk, style: str, letter: str) -> None:
        super().__init__(desk)
        self.title = _("Forms of {letter}").format(letter=letter)
        self._style, self._letter, self._pager = style, letter, Pager()
        self._forms: list[tuple[Form, bool]] = []
        self._related: str | None = None
        self._own: list[str] = []  # the names of those that are on, less the related script's

    def load(self) -> None:
        book = FormBook.load(self.desk.data_dir)
        style, letter = book.style(self._style), self._letter
        related = book.related_forms(letter, self._style)[0][:1]
        forms = {form.name: form for form in related} | style.letters.get(letter, {})
        variants = book.variants(letter, self._style)
        self._forms = [(forms[name], is_on) for name, is_on in variants.items()]
        self._related = style.related
        self._own = [form.name for form in style.accepted(letter)]

    def tools(self) -> Sequence[Choice]:
        return self._pager.arrows()

    def body(self, rect: Rect) -> Iterator[Widget]:
        top, bottom = rows(rect, [None, self.theme.target], self.theme.gap)
        for (form, is_on), cell in self._pager.place(self._forms, grid(top, 4, 1, self.theme.gap)):
            icon, tone, words = "cross", theme.GREY, _("Off")
            if is_on:
                icon, tone = "tick", theme.GREEN
                words = _("Taught") if self._own[:1] == [form.name] else _("Accepted")
            ink = Ink.from_strokes([stroke.points for stroke in form.strokes], ruling=RULING)
            switch = partial(self._switch, form.name, not is_on)
            yield _FormTile(cell, switch, words, icon=icon, tone=tone, name=form.name, ink=ink)
        record = Choice(_("Write our own"), self._record, "pen", theme.BLUE)
        yield from self.button_row(bottom, [record, Choice(_("Reset"), self._ask_reset, "again")])

    def _switch(self, name: str, on: bool) -> None:
        if not on and self._own == [name]:
            raise InkedgeError(_("One form has to stay on. Switch another on first."))
        if (
            on
            and name == self._related
            and not all(is_on for form, is_on in self._forms if form.name != name)
        ):
            raise InkedgeError(_("The other script counts only while all the other forms are on."))
        school.switch_variant(self._style, self._letter, name, on=on, data_dir=self.desk.data_dir)
        self.desk.changed()

    def _record(self) -> None:
        self.desk.open(_Recording(self.desk, self._style, self._letter))

    def _ask_reset(self) -> None:
        question = _("Forget the school's changes to {letter}?").format(letter=self._letter)
        reset = partial(school.reset_letter, self._style, self._letter, self.desk.data_dir)
        self.desk.open(
            Notice(self.desk, question, [Choice(_("Reset"), reset, "again", theme.CORAL)])
        )


class _Recording(Page):
    def __init__(self, desk: Desk, style: str, letter: str) -> None:
        super().__init__(desk)
        self.title = _("Write {letter} as you teach it").format(letter=letter)
        self._style, self._letter = style, letter

    def arrange(self) -> None:
        paper = rows(self.rect, [self.theme.target, None], self.theme.gap)[1]
        self.pad = WritingPad(self.kiosk, paper, record=True)

    def tools(self) -> Sequence[Choice]:
        written = bool(self.pad.strokes)
        return [
            Choice("", self.pad.clear if written else None, "bin", theme.CORAL),
            Choice("", self._keep if written else None, "tick", theme.GREEN, selected=True),
        ]

    def body(self, rect: Rect) -> Iterator[Widget]:
        yield self.pad

    def _keep(self) -> None:
        school.record_form(self._style, self._letter, self.pad.ink(), data_dir=self.desk.data_dir)
        self.kiosk.pop()
