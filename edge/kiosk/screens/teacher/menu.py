"""The adults' menu. To add to it, add to ENTRIES."""

from functools import partial
from pkgutil import resolve_name
from typing import NamedTuple

from edge.kiosk.screens.teacher.desk import Choice, Desk, ListPage
from edge.kiosk.toolkit import Tone, theme
from edge.translation import N_, _


class Entry(NamedTuple):
    title: str  # marked with N_
    icon: str
    tone: Tone
    screen: str  # under edge.kiosk.screens; by name, so that only what is opened takes memory


ENTRIES = [
    Entry(N_("Who needs help"), "grid", theme.CORAL, "teacher.class_grid:ClassGrid"),
    Entry(N_("Set the week"), "calendar", theme.VIOLET, "teacher.week:WeekPage"),
    Entry(N_("Pupils"), "people", theme.GREEN, "teacher.pupils:Pupils"),
    Entry(N_("Letter forms"), "pen", theme.BLUE, "teacher.forms:style_list"),
    Entry(N_("USB stick"), "usb", theme.TEAL, "teacher.stick:stick_menu"),
    Entry(N_("Therapist"), "clipboard", theme.AMBER, "therapist.children:Children"),
    Entry(N_("Settings"), "globe", theme.PLAIN, "teacher.settings:Settings"),
    Entry(N_("Shut down"), "power", theme.PLAIN, "teacher.settings:ask_to_shut_down"),
    Entry(N_("Teach"), "plus", theme.PLAIN, "teach.alphabets:Teach"),
    Entry(N_("Calibrate"), "ruler", theme.PLAIN, "calibration.menu:Calibration"),
    Entry(N_("Perceptron lab"), "bulb", theme.PLAIN, "lab.lab:Lab"),
]


class Menu(ListPage):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "")

    def load(self) -> None:
        self.title = _("For adults")
        self.choices = [
            Choice(_(entry.title), partial(self._open, entry), entry.icon, entry.tone)
            for entry in ENTRIES
        ]

    def _open(self, entry: Entry) -> None:
        self.desk.open(resolve_name(f"edge.kiosk.screens.{entry.screen}")(self.desk))
