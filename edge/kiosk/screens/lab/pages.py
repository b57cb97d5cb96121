"""The lab's side pages: its letters, its examples and its weights."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pygame import Rect

from edge.ink import Ink
from edge.kiosk.screens.lab.bench import ALPHABET, FEW, Bench
from edge.kiosk.screens.lab.widgets import Board, ExampleButton
from edge.kiosk.screens.teacher.desk import Choice, Desk, ListPage, Notice, Page, Pager
from edge.kiosk.toolkit import Label, Widget, columns, rows, theme
from edge.recognition.published.perceptron import Perceptron
from edge.translation import _


class LetterList(ListPage):
    across = 7


class Letters(LetterList):
    """Three letters, or all."""

    def __init__(self, desk: Desk, bench: Bench) -> None:
        super().__init__(desk, _("Choose three letters"))
        self._bench = bench

    def tools(self) -> Sequence[Choice]:
        whole = self._bench.letters == ALPHABET
        every = Choice(_("All"), self._bench.choose_all, tone=theme.BLUE, selected=whole)
        return [every, *super().tools()]

    def body(self, rect: Rect) -> Iterator[Widget]:
        choose, chosen = self._bench.choose, self._bench.letters
        self.choices = [
            Choice(letter, partial(choose, letter), tone=theme.BLUE, selected=letter in chosen)
            for letter in ALPHABET
        ]
        return super().body(rect)


class Examples(ListPage):
    across = 4

    def __init__(self, desk: Desk, bench: Bench, on_pick: Callable[[Ink], object]) -> None:
        super().__init__(desk, _("Examples"))
        self._bench, self._on_pick = bench, on_pick
        self.empty = _("No examples yet. Draw your own, or press + for ready-made ones.")

    def tools(self) -> Sequence[Choice]:
        ask = self._ask_to_clear if self._bench.examples else None
        fill = self._fill if self._lacking() else None
        own = [Choice("", fill, "plus", theme.GREEN), Choice("", ask, "bin", theme.CORAL)]
        return [*own, *super().tools()]

    def body(self, rect: Rect) -> Iterator[Widget]:
        return self.listed(rect, self._bench.examples, self._tile)

    def _tile(self, ink: Ink, cell: Rect) -> Widget:
        return ExampleButton(cell, partial(self._pick, ink), str(ink.label), ink=ink)

    def _lacking(self) -> list[str]:
        return [letter for letter in self._bench.letters if self._bench.count(letter) < FEW]

    def _fill(self) -> None:
        for letter in self._lacking():
            self._bench.fill(letter)

    def _ask_to_clear(self) -> None:
        erase = Choice(_("Erase"), self._bench.clear, "bin", theme.CORAL)
        self.desk.open(Notice(self.desk, _("Erase all the lab's examples?"), [erase]))

    def _pick(self, ink: Ink) -> None:
        self.kiosk.pop()
        self._on_pick(ink)


class Weights(Page):
    def __init__(self, desk: Desk, model: Perceptron) -> None:
        super().__init__(desk)
        self.title, self._model, self._pager = _("Weights"), model, Pager()

    def tools(self) -> Sequence[Choice]:
        return self._pager.arrows()

    def body(self, rect: Rect) -> Iterator[Widget]:
        sizes, symbols = self.theme, self._model.symbols
        boards, key = rows(rect, [None, 2 * sizes.small])
        places = columns(boards, [None] * FEW, sizes.gap)
        for number, place in self._pager.place(range(len(symbols)), places):
            name, board, foot = rows(place, [sizes.title + sizes.gap, None, 2 * sizes.small])
            weights, bias = self._model.weights_of(number)
            yield Label(name, symbols[number], sizes.title, bold=True)
            yield Board.of(board, weights)
            yield Label(foot, _("Bias {value}").format(value=f"{bias:+.2f}"), sizes.small)
        words = _("Ink in a blue cell speaks for the letter; in a dashed cell, against it.")
        yield Label(key, words, sizes.small, theme.MUTED)
