"""What the kiosk has learnt of each pupil's writing, and taking it back."""

from collections.abc import Iterator, Sequence
from functools import partial

from pygame import Rect

from edge.errors import InkedgeError
from edge.ink import Ink
from edge.kiosk.screens.lab.widgets import ExampleButton
from edge.kiosk.screens.teacher.desk import Choice, Desk, ListPage, Notice
from edge.kiosk.timers import Action
from edge.kiosk.toolkit import Widget, theme
from edge.learning.hand import Hand
from edge.records.model import Pupil
from edge.translation import _


class Hands(ListPage):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Pupils' own writing"))
        self.empty = _("The kiosk learns each pupil's writing from good tries and corrections.")

    def load(self) -> None:
        self.choices = [
            Choice(pupil.name, partial(self._show, pupil, hand), tone=theme.TEAL)
            for pupil in self.store.pupils()
            if (hand := Hand(self.store.pupil_folder(pupil.id))).path.exists()
        ]

    def _show(self, pupil: Pupil, hand: Hand) -> None:
        self.desk.open(_Learnt(self.desk, pupil.name, hand))


class _Learnt(ListPage):
    """The newest first. Touching one takes it back."""

    across = 4

    def __init__(self, desk: Desk, name: str, hand: Hand) -> None:
        super().__init__(desk, name)
        self._hand = hand
        self._examples: list[Ink] = []

    def load(self) -> None:
        try:
            self._examples, self.empty = self._hand.examples()[::-1], ""
        except InkedgeError as error:  # the bin has to stay in reach
            self._examples, self.empty = [], str(error)

    def tools(self) -> Sequence[Choice]:
        question = _("Forget how {name} writes? Their work is kept.").format(name=self.title)
        ask = partial(self._ask, question, self._hand.forget)
        return [Choice("", ask, "bin", theme.CORAL), *super().tools()]

    def body(self, rect: Rect) -> Iterator[Widget]:
        return self.listed(rect, self._examples, self._tile)

    def _tile(self, ink: Ink, cell: Rect) -> Widget:
        ask = partial(self._ask, _("Erase this example?"), partial(self._hand.unlearn, ink))
        return ExampleButton(cell, ask, str(ink.label), ink=ink)

    def _ask(self, question: str, erase: Action) -> None:
        self.desk.open(Notice(self.desk, question, [Choice(_("Erase"), erase, "bin", theme.CORAL)]))
