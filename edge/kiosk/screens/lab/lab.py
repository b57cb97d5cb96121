"""Draw and name examples, press Train, and try the perceptron on stored and new letters."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from pygame import Rect

from edge.ink import Ink
from edge.kiosk.screens.lab.bench import FEW, Bench
from edge.kiosk.screens.lab.pages import Examples, LetterList, Letters, Weights
from edge.kiosk.screens.lab.widgets import Board, ErrorCurve
from edge.kiosk.screens.teacher.desk import Choice, Desk, Page
from edge.kiosk.timers import Action, Timer
from edge.kiosk.toolkit import (
    Card,
    InkPicture,
    Label,
    Widget,
    WritingPad,
    columns,
    inset,
    rows,
    theme,
)
from edge.recognition.published.perceptron import photocells
from edge.translation import _

_EPOCH_S = 0.15


@cache
def kept_bench() -> Bench:
    """The examples outlast a visit, which locks after two idle minutes. They are never saved."""
    return Bench()


class Lab(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.bench = kept_bench()
        self._stored: Ink | None = None  # an example, shown in place of a drawing
        self._next_epoch: Timer | None = None

    def arrange(self) -> None:
        target, gap = self.theme.target, self.theme.gap
        _bar, middle, self._bottom = rows(self.rect, [target, None, target], gap)
        paper, self._board, side = columns(middle, [None, middle.w // 4, None], gap)
        self._verdict, self._curve = rows(side, [self.theme.px(84, least=56), None], gap)
        self.pad = WritingPad(self.kiosk, paper, on_down=self._put_back, ruled=False)
        self._learn()

    def load(self) -> None:
        letters = self.bench.letters
        self.title = " ".join(letters) if len(letters) == FEW else f"{letters[0]} – {letters[-1]}"

    def tools(self) -> Sequence[Choice]:
        bench, desk, model = self.bench, self.desk, self.bench.model
        weights = (lambda: desk.open(Weights(desk, model))) if model else None
        return [
            Choice("Абв", lambda: desk.open(Letters(desk, bench))),
            Choice("×".join(map(str, bench.board)), bench.next_board),
            Choice("", lambda: desk.open(Examples(desk, bench, self._show)), "clipboard"),
            Choice("", weights, "grid"),
        ]

    def body(self, rect: Rect) -> Iterator[Widget]:
        ink = self._ink()
        yield self.pad
        if self._stored:
            yield InkPicture(inset(self.pad.rect, 2 * self.theme.gap), self._stored)
        yield Board.of(self._board, photocells(ink, self.bench.board))
        words, tone, size = self._verdict_on(ink)
        yield Card(self._verdict, tone.soft)
        yield Label(inset(self._verdict, self.theme.gap, 0), words, size, tone.strong, bold=True)
        yield ErrorCurve(self._curve, tuple(self.bench.errors))
        yield from self._actions(drawn=bool(self.pad.strokes))

    def _ink(self) -> Ink:
        return self._stored or Ink.from_strokes(stroke[:, :2] for stroke in self.pad.strokes)

    def _verdict_on(self, ink: Ink) -> tuple[str, theme.Tone, int]:
        bench, sizes = self.bench, self.theme
        if not (answer := bench.answer(ink)):
            return self._hint(), theme.BLUE, sizes.small
        if answer.accepted:
            return str(answer.label), theme.GREEN, sizes.huge
        if fired := " ".join(label for label, share in answer.candidates if share):
            return _("Several fire: {letters}").format(letters=fired), theme.AMBER, sizes.small
        words = _("None fires. The nearest is {letter}.").format(letter=answer.label)
        return words, theme.AMBER, sizes.small

    def _hint(self) -> str:
        bench = self.bench
        if bench.training:
            return _("Learning…")
        if bench.model and bench.errors[-1]:
            return _("Errors are left. Try a finer board.")
        if bench.model:
            return _("Draw a new letter, or pick an example.")
        if all(bench.count(letter) >= FEW for letter in bench.letters):
            return _("Now press Train.")
        return _("Draw each letter three times, and name it.")

    def _actions(self, drawn: bool) -> Iterator[Widget]:
        bench, sizes = self.bench, self.theme
        widths = [None, sizes.target, self._curve.w]
        names, rub, train = columns(self._bottom, widths, sizes.gap)
        if len(bench.letters) > FEW:
            naming = [Choice(_("Name it"), self._ask_name if drawn else None, tone=theme.BLUE)]
        else:
            naming = [
                self._naming(letter, partial(self._name, letter) if drawn else None)
                for letter in bench.letters
            ]
        yield from self.button_row(names, naming)
        erase = self._erase if drawn or self._stored else None
        yield Choice("", erase, "bin" if self._stored else "backspace", theme.AMBER).button(rub)
        start = self._train if bench.can_train else None
        yield Choice(_("Train"), start, tone=theme.GREEN, selected=True).button(train)

    def _naming(self, letter: str, action: Action | None) -> Choice:
        return Choice(letter, action, tone=theme.BLUE, detail=f"×{self.bench.count(letter)}")

    def _ask_name(self) -> None:
        def name(letter: str) -> None:
            self.kiosk.pop()
            self._name(letter)

        choices = [self._naming(letter, partial(name, letter)) for letter in self.bench.letters]
        self.desk.open(LetterList(self.desk, _("Which letter is it?"), choices))

    def _name(self, letter: str) -> None:
        self.bench.add(self._ink(), letter)
        self.pad.clear()

    def _show(self, example: Ink) -> None:
        self.pad.clear()
        self._stored = example

    def _put_back(self) -> None:
        self._stored = None

    def _erase(self) -> None:
        if self._stored in self.bench.examples:
            self.bench.remove(self._stored)
        self._put_back()
        self.pad.clear()

    def _train(self) -> None:
        self.bench.begin_training()
        self._learn()

    def _learn(self) -> None:
        self.kiosk.timers.cancel(self._next_epoch)
        self.bench.learn()
        if self.bench.training:
            self._next_epoch = self.after(_EPOCH_S, self._learn)
