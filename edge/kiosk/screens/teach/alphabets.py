"""Make an alphabet, or add to a shipped one, from a few examples of each symbol."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from edge.errors import InkedgeError
from edge.ink import Ink
from edge.kiosk.alphabets import title_of
from edge.kiosk.screens.lab.widgets import ExampleButton
from edge.kiosk.screens.teach.hands import Hands
from edge.kiosk.screens.teacher.desk import Choice, Desk, ListPage, Notice, Page
from edge.kiosk.screens.teacher.dialogs import JobPage, TextPage
from edge.kiosk.toolkit import Card, Label, Widget, WritingPad, columns, grid, inset, rows, theme
from edge.learning.taught import Taught, erase, taught_paths, tidy_name
from edge.recognition.alphabets import SUFFIX, shipped_alphabets
from edge.recognition.recognizer import Recognizer
from edge.translation import _

_PAIRS_NAMED = 4


class Teach(ListPage):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Teach"))

    def load(self) -> None:
        desk = self.desk
        self.choices = [
            Choice(_("New alphabet"), partial(self._ask_name, None), "plus", theme.GREEN),
            Choice(_("Add to an alphabet"), self._ask_base, "plus", theme.GREEN),
            Choice(_("Pupils' own writing"), lambda: desk.open(Hands(desk)), "people", theme.TEAL),
            *(
                Choice(path.stem, partial(desk.open, _Symbols(desk, path)), "pen", theme.BLUE)
                for path in taught_paths(desk.data_dir)
            ),
        ]

    def _ask_base(self) -> None:
        choices = [
            Choice(title_of(name), partial(self._ask_name, name), tone=theme.BLUE)
            for name in shipped_alphabets()
        ]
        self.desk.open(ListPage(self.desk, _("Add to an alphabet"), choices))

    def _ask_name(self, base: str | None) -> None:
        create = partial(self._create, base)
        self.desk.open(TextPage(self.desk, _("A name for the new alphabet"), create, names=True))

    def _create(self, base: str | None, name: str) -> None:
        taught = Taught.create(self.desk.data_dir, name, base)
        self.kiosk.pop_to(self)
        self.desk.open(_Symbols(self.desk, taught.path))


class _Symbols(ListPage):
    across = 4

    def __init__(self, desk: Desk, path: Path) -> None:
        super().__init__(desk, path.stem)
        self._path, self._taught = path, Taught(path)

    def load(self) -> None:
        try:
            self._taught = taught = Taught.load(self._path)
        except InkedgeError as error:  # the bin has to stay in reach
            self.empty = str(error)
            return
        self.empty = _("Touch + to name a symbol, and write it a few times.")
        self.choices = [
            Choice(symbol, partial(self._show, symbol), tone=theme.BLUE, detail=f"×{count}")
            for symbol in taught.symbols
            for count in [len(taught.examples_of(symbol))]
        ]

    def tools(self) -> Sequence[Choice]:
        add = Choice("", self._ask_symbol, "plus", theme.GREEN)
        return [add, Choice("", self._ask_to_erase, "bin", theme.CORAL), *super().tools()]

    def body(self, rect: Rect) -> Iterator[Widget]:
        top, bottom = rows(rect, [None, self.theme.target], self.theme.gap)
        yield from super().body(top)
        taught = self._taught
        train = self._train if taught.examples and not taught.trained else None
        actions = [
            Choice(_("Try it"), self._try if taught.trained else None, "pen", theme.BLUE),
            Choice(_("Train"), train, "bulb", theme.GREEN, selected=bool(train)),
        ]
        yield from self.button_row(bottom, actions)

    def _ask_symbol(self) -> None:
        self.desk.open(TextPage(self.desk, _("The symbol, or a name for it"), self._show))

    def _show(self, symbol: str) -> None:
        self.desk.open(_Examples(self.desk, Taught.load(self._path), tidy_name(symbol)))

    def _ask_to_erase(self) -> None:
        question = _("Erase the alphabet {name} and its examples?").format(name=self.title)
        answer = Choice(_("Erase"), self._erase, "bin", theme.CORAL)
        self.desk.open(Notice(self.desk, question, [answer]))

    def _erase(self) -> None:
        erase(self._path)
        self.kiosk.pop()

    def _train(self) -> None:
        job, words = self._taught.train, _("Learning…")
        self.desk.open(JobPage(self.desk, words, job, self._trained, counted=True, can_stop=True))

    def _trained(self, alike: list[tuple[str, str]]) -> None:
        words = _("{name} is ready. Pupils will find it in free writing.").format(name=self.title)
        if alike:
            warning = _("These are too alike, and will be mixed up: {pairs}. Change one of each.")
            pairs = ", ".join(map(" – ".join, alike[:_PAIRS_NAMED]))
            words = f"{words} {warning.format(pairs=pairs)}"
        self.desk.open(Notice(self.desk, words, good=not alike))

    def _try(self) -> None:
        self.desk.open(_Trial(self.desk, Recognizer.load(self._path.with_suffix(SUFFIX))))


class _Drawing(Page):
    """Paper on the left, and room beside it."""

    def arrange(self) -> None:
        _bar, body = rows(self.rect, [self.theme.target, None], self.theme.gap)
        paper, self.side = columns(body, [None, None], self.theme.gap)
        self.pad = WritingPad(self.kiosk, paper, ruled=False)

    def tools(self) -> Sequence[Choice]:
        return [Choice("", self.pad.clear if self.pad.strokes else None, "backspace", theme.AMBER)]

    def drawn(self) -> Ink:
        return Ink.from_strokes(stroke[:, :2] for stroke in self.pad.strokes)


class _Examples(_Drawing):
    def __init__(self, desk: Desk, taught: Taught, symbol: str) -> None:
        super().__init__(desk)
        self.title = _("Write {letter}").format(letter=symbol)
        self._taught, self._symbol = taught, symbol

    def tools(self) -> Sequence[Choice]:
        keep = self._keep if self.pad.strokes else None
        return [*super().tools(), Choice("", keep, "tick", theme.GREEN, selected=True)]

    def body(self, rect: Rect) -> Iterator[Widget]:
        yield self.pad
        sizes = self.theme
        shelf, hint = rows(self.side, [2 * sizes.target + sizes.gap, None], sizes.gap)
        cells = grid(shelf, 2, 2, sizes.gap)
        numbered = [*enumerate(self._taught.examples_of(self._symbol), 1)][-len(cells) :]
        for (number, ink), cell in zip(numbered, cells, strict=False):
            yield ExampleButton(cell, partial(self._ask_to_remove, ink), str(number), ink=ink)
        words = _("Touch the tick after each example. Three people's writing works best.")
        yield Label(hint if numbered else self.side, words, sizes.small, theme.MUTED)

    def _keep(self) -> None:
        self._taught.add(self.drawn(), self._symbol)
        self.pad.clear()

    def _ask_to_remove(self, example: Ink) -> None:
        answer = Choice(_("Erase"), partial(self._taught.remove, example), "bin", theme.CORAL)
        self.desk.open(Notice(self.desk, _("Erase this example?"), [answer]))


class _Trial(_Drawing):
    def __init__(self, desk: Desk, recognizer: Recognizer) -> None:
        super().__init__(desk)
        self.title, self._recognizer = _("Try it"), recognizer

    def body(self, rect: Rect) -> Iterator[Widget]:
        answer = self._recognizer.recognize(self.drawn())
        words, tone, size = _("Write a symbol."), theme.BLUE, self.theme.body
        if answer.accepted:
            words, tone, size = str(answer.label), theme.GREEN, self.theme.huge
        elif answer.label:
            words, tone = _("Not sure"), theme.AMBER
        yield self.pad
        yield Card(self.side, tone.soft)
        yield Label(inset(self.side, self.theme.gap), words, size, tone.strong, bold=True)
