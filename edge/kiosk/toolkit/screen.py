"""One page of the kiosk."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pygame import Rect

from edge.kiosk.timers import Action, Timer
from edge.kiosk.toolkit.layout import columns, inset, rows
from edge.kiosk.toolkit.theme import Theme
from edge.kiosk.toolkit.widgets import Button, Label, Widget

if TYPE_CHECKING:
    from edge.kiosk.loop import Kiosk


class Screen:
    def __init__(self, kiosk: "Kiosk") -> None:
        self.kiosk = kiosk

    @property
    def theme(self) -> Theme:
        return self.kiosk.theme

    @property
    def rect(self) -> Rect:
        """The display, less its margin."""
        return inset(self.kiosk.rect, self.theme.gap)

    def arrange(self) -> None:
        """Make any writing pad here. Called on opening, and when another tablet is plugged in."""

    def widgets(self) -> Iterable[Widget]:
        """What to show now, back to front. Asked again after every press, lift, timer and post."""
        raise NotImplementedError

    def closed(self) -> None:
        """Called on leaving the stack, also when the kiosk stops."""

    def under_title(self, title: str) -> tuple[list[Widget], Rect, Rect]:
        """A bar with the way back and a title; then its free corner, and the room below."""
        target, gap = self.theme.target, self.theme.gap
        top, body = rows(self.rect, [target, None], gap)
        back, middle, corner = columns(top, [target, None, target], gap)
        heading = Label(middle, title, self.theme.title, bold=True)
        return [Button(back, self.kiosk.pop, icon="back"), heading], corner, body

    def after(self, delay_s: float, action: Action) -> Timer:
        """A timer that ends with the screen."""
        return self.kiosk.timers.at(self.kiosk.now_s + delay_s, action, owner=self)
