"""Asking for the PIN, and choosing one."""

import math
import random
from collections.abc import Iterator

from edge.kiosk.screens.teacher.desk import Desk, Notice, Page
from edge.kiosk.screens.teacher.languages import Languages
from edge.kiosk.timers import Action
from edge.kiosk.toolkit import Button, Card, Label, Widget, columns, inset, rows, theme
from edge.kiosk.toolkit.keyboard import number_pad
from edge.records.database import StoreError
from edge.records.pin import MAX_DIGITS, MIN_DIGITS
from edge.translation import _


class _PinPad(Page):
    is_secret = True  # else any number is taken, and shown

    def __init__(self, desk: Desk, then: Action) -> None:
        super().__init__(desk)
        self.pin, self.then = desk.app.pin, then
        self.digits = self.remark = ""
        self.listening = True

    def submit(self, digits: str) -> None:
        raise NotImplementedError

    def layout(self) -> Iterator[Widget]:
        target, gap = self.theme.target, self.theme.gap
        side, keys = columns(self.rect, [None, None], 2 * gap)
        top, title, field, remark = rows(side, [target, None, target, None], gap)
        back, _space, globe = columns(top, [target, None, target])
        if not self.pin.is_set:  # the first thing that a new teacher sees
            yield Button(globe, lambda: self.desk.open(Languages(self.desk)), icon="globe")
        yield Button(back, self.kiosk.pop, icon="back", name="go back")
        yield Label(title, self.title, self.theme.title, bold=True)
        yield Card(field)
        shown = "•" * len(self.digits) if self.is_secret else self.digits
        yield Label(inset(field, gap, 0), shown, self.theme.huge)
        yield Label(remark, self.remark, self.theme.small, theme.MUTED, bold=True)
        yield from number_pad(
            keys, self.theme, self._add, self._rub_out, self._finish, enabled=self.listening
        )

    def _add(self, digit: str) -> None:
        self.digits = (self.digits + digit)[:MAX_DIGITS]

    def _rub_out(self) -> None:
        self.digits = self.digits[:-1]

    def _finish(self) -> None:
        if self.is_secret and len(self.digits) < MIN_DIGITS:
            self.remark = _length_rule()
        else:
            digits, self.digits = self.digits, ""
            self.submit(digits)


class AskPin(_PinPad):
    def __init__(self, desk: Desk, then: Action) -> None:
        super().__init__(desk, then)
        self.title = _("Enter the PIN")
        self._count_down("")

    def submit(self, digits: str) -> None:
        if self.pin.check(digits):
            self.kiosk.pop()
            self.then()
        else:
            self._count_down(_("That is not the PIN."))

    def _count_down(self, otherwise: str = "") -> None:
        wait_s = math.ceil(self.pin.wait_s)
        self.listening, self.remark = not wait_s, otherwise
        if wait_s:
            self.remark = _("Too many wrong tries. Wait {seconds} s.").format(seconds=wait_s)
            self.after(1.0, self._count_down)


class AskSum(_PinPad):
    """Before the first PIN, so that a child who finds the kiosk new cannot make it their own."""

    is_secret = False

    def load(self) -> None:
        self.remark = _("To show that you are an adult, type the answer.")
        self._set_sum()

    def submit(self, digits: str) -> None:
        if digits == self._answer:
            self.kiosk.pop()
            self.then()
        else:
            self._set_sum()
            self.remark = _("That is not the answer. Try this one.")

    def _set_sum(self) -> None:
        tens, units, few = (random.randint(least, 9) for least in (3, 3, 6))
        many = 10 * tens + units
        self.title, self._answer = f"{many} \N{MULTIPLICATION SIGN} {few} = ?", str(many * few)


class ChoosePin(_PinPad):
    _first = ""

    def load(self) -> None:
        self._begin(_length_rule())

    def submit(self, digits: str) -> None:
        if not self._first:
            self._first, self.title, self.remark = digits, _("Enter it again"), ""
        elif digits != self._first:
            self._begin(_("The two were not the same. Start again."))
        else:
            self.kiosk.pop()
            was_set = self.pin.is_set
            try:
                self.pin.choose(digits)
            except StoreError:
                if was_set:
                    raise
                self.then()
                words = _("The PIN could not be saved, so it lasts only until the kiosk restarts.")
                self.desk.open(Notice(self.desk, words, good=False))
            else:
                self.then()

    def _begin(self, remark: str) -> None:
        self._first, self.title, self.remark = "", _("Choose a PIN for adults"), remark


def _length_rule() -> str:
    return _("A PIN has {least} to {most} digits.").format(least=MIN_DIGITS, most=MAX_DIGITS)
