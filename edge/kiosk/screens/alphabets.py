"""Choosing among all the alphabets."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from edge.kiosk.alphabets import title_of
from edge.kiosk.loop import Kiosk
from edge.kiosk.toolkit import Button, Screen, Widget, grid, theme
from edge.translation import _

_A_PAGE = 9


class AlphabetScreen(Screen):
    def __init__(
        self, kiosk: Kiosk, names: Sequence[str], current: str, on_choice: Callable[[str], object]
    ) -> None:
        super().__init__(kiosk)
        self._names, self._current, self._on_choice = names, current, on_choice
        self._first = 0

    def widgets(self) -> Iterator[Widget]:
        bar, more, body = self.under_title(_("What will you write?"))
        yield from bar
        if len(self._names) > _A_PAGE:
            yield Button(more, self._turn, icon="next", tone=theme.BLUE)
        cells = grid(body, 3, math.ceil(min(len(self._names), _A_PAGE) / 3), self.theme.gap)
        for name, cell in zip(self._names[self._first :], cells, strict=False):
            choose, chosen = partial(self._choose, name), name == self._current
            yield Button(cell, choose, title_of(name), tone=theme.BLUE, selected=chosen, name=name)

    def _turn(self) -> None:
        self._first += _A_PAGE
        if self._first >= len(self._names):
            self._first = 0

    def _choose(self, name: str) -> None:
        self.kiosk.pop()
        self._on_choice(name)
