"""The first screen: the class to choose from or, until there is a PIN, a welcome."""

import math
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from edge.kiosk.screens.pupil.menu import TONES, Tile
from edge.kiosk.screens.pupil.pictures import PICTURE_COUNT, Picture, PictureButton
from edge.kiosk.toolkit import Button, Label, Screen, Tone, Widget, columns, grid, rows, theme
from edge.records.model import Kind, Pupil
from edge.records.store import Store
from edge.translation import _

if TYPE_CHECKING:
    from edge.kiosk.app import App

PIN_OFFER_S = 600.0  # after the start: a kiosk left alone must not stay open to any taker
_GRIDS = ((4, 2), (5, 3), (6, 3), (8, 4))  # across and down; the last is too fine for 480x320
_DISCREET = Tone(theme.MUTED, theme.BACKDROP)


class HomeScreen(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app.kiosk)
        self._app = app
        self._page = 0
        self._shows_index = False
        self._is_newly_started = True
        self.after(PIN_OFFER_S, self._withdraw_offer)

    def widgets(self) -> Iterator[Widget]:
        body = self.rect
        if self._app.store.set_aside:
            body, note = rows(body, [None, self.theme.px(40, least=30)])
            said = _("The records were damaged, and have been set aside. New work is being saved.")
            yield Label(note, said, self.theme.small, theme.AMBER.strong, bold=True)
        yield from self._class(body) if self._app.pin.is_set else self._welcome(body)

    def _withdraw_offer(self) -> None:
        self._is_newly_started = False

    def _welcome(self, rect: Rect) -> Iterator[Widget]:
        sizes, gap = self.theme, self.theme.gap
        top, body = rows(rect, [sizes.target, None], gap)
        title, *friends = columns(top, [None, *[sizes.px(64)] * 4], gap)
        yield Label(title, _("Welcome!"), sizes.px(44), bold=True, align="left")
        yield from map(Picture, friends, range(PICTURE_COUNT))
        write, side = columns(body, [body.w * 5 // 9, None], gap)
        pin, note = rows(side, [None, side.h * 2 // 5], gap)
        yield self._guest_tile(write)
        offers_pin, said = False, _("To choose the PIN, switch the kiosk off and on again.")
        if self._app.keeper.read(_holds_children, False):  # put there by a command
            said = _("Records are here already. To choose the PIN, run: {command}")
            said = said.format(command="inkedge pin --reset")
        elif self._is_newly_started:
            offers_pin = True
            said = _("Choose it before pupils use the kiosk. Then add your class.")
        choose, caption = self._app.open_adults, _("Teacher: choose a PIN")
        yield Tile(pin, choose, caption, icon="lock", tone=theme.AMBER, enabled=offers_pin)
        yield Label(note, said, sizes.small, theme.MUTED)

    def _guest_tile(self, rect: Rect) -> Widget:
        write, said = self._app.write_as_guest, _("Start writing")
        return Tile(rect, write, said, icon="pen", tone=theme.BLUE, selected=True, name="guest")

    def _class(self, rect: Rect) -> Iterator[Widget]:
        target, gap = self.theme.target, self.theme.gap
        top, body = rows(rect, [target, None], gap)
        title, guest, lock = columns(top, [None, self.theme.px(170, least=112), target], gap)
        yield Button(lock, self._app.open_adults, icon="lock", tone=_DISCREET)
        if not (pupils := self._app.keeper.read(Store.pupils, list[Pupil]())):
            said = _("Teacher: touch the lock to add your class.")
            yield Label(title.union(guest), said, colour=theme.MUTED, align="left")
            yield self._guest_tile(body)
            return
        write = self._app.write_as_guest
        yield Button(guest, write, _("Guest"), icon="pen", tone=theme.VIOLET, name="guest")
        grids = _GRIDS[:-1] if self.theme.compact else _GRIDS
        across, down = next((g for g in grids if g[0] * g[1] >= len(pupils)), grids[-1])
        cells = grid(body, across, down, self.theme.px(8))
        pages = [pupils[at : at + len(cells)] for at in range(0, len(pupils), len(cells))]
        self._page %= len(pages)
        if len(pages) == 1:
            yield Label(title, _("Who is writing?"), self.theme.title, bold=True, align="left")
        else:
            yield from self._pager(title, pages[self._page])
        if self._shows_index:
            yield from self._index(cells, pages)
            return
        size = self.theme.body if across == grids[0][0] else self.theme.small
        for pupil, cell in zip(pages[self._page], cells, strict=False):
            sign_in = partial(self._app.sign_in, pupil)
            yield PictureButton(
                cell, sign_in, _short(pupil.name), pupil.picture, size=size, name=pupil.id
            )

    def _pager(self, rect: Rect, page: list[Pupil]) -> Iterator[Widget]:
        back, index, forward = columns(
            rect, [self.theme.target, None, self.theme.target], self.theme.gap
        )
        span = f"{page[0].name[:3]} \N{EN DASH} {page[-1].name[:3]}"
        yield Button(back, partial(self._turn_to, self._page - 1), icon="back")
        yield Button(index, self._toggle_index, span, icon="grid", selected=self._shows_index)
        yield Button(forward, partial(self._turn_to, self._page + 1), icon="forward")

    def _index(self, cells: list[Rect], pages: list[list[Pupil]]) -> Iterator[Widget]:
        """Each page by its first pupil, so that a large school is two touches from anyone."""
        numbers = range(0, len(pages), math.ceil(len(pages) / len(cells)))
        for number, cell in zip(numbers, cells, strict=False):
            turn, tone = partial(self._turn_to, number), TONES[number % len(TONES)]
            start = f"{pages[number][0].name[:3]}…"
            yield Button(cell, turn, start, tone=tone, name=f"page {number + 1}")

    def _toggle_index(self) -> None:
        self._shows_index = not self._shows_index

    def _turn_to(self, page: int) -> None:
        self._page, self._shows_index = page, False


def _holds_children(store: Store) -> bool:
    return any(pupil.kind is not Kind.GUEST for pupil in store.pupils(None))


def _short(name: str) -> str:
    """At most two words, each short enough for the smallest button."""
    words = name.split()[:2]
    return " ".join(word if len(word) <= 10 else f"{word[:8]}…" for word in words)
