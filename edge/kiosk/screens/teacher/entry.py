"""The way in to the adults' screens."""

from functools import partial
from typing import TYPE_CHECKING

from edge.kiosk.screens.teacher.desk import Desk
from edge.kiosk.screens.teacher.menu import Menu
from edge.kiosk.screens.teacher.pin import AskPin, AskSum, ChoosePin

if TYPE_CHECKING:
    from edge.kiosk.app import App


def open_adults(app: "App") -> None:
    """Ask for the PIN, or have one chosen, and open the menu. Leaving comes back to this screen."""
    desk = Desk(app)
    enter = partial(open_menu, desk)
    if app.pin.is_set:
        desk.open(AskPin(desk, enter))
    else:
        desk.open(AskSum(desk, partial(desk.open, ChoosePin(desk, enter))))


def open_menu(desk: Desk) -> None:
    desk.open(Menu(desk))
