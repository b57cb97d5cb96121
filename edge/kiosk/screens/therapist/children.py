"""The coded children, and each one's sittings."""

from collections.abc import Iterator
from functools import partial

from pygame import Rect

from edge.kiosk.screens.teacher.desk import Choice, Desk, Notice
from edge.kiosk.screens.teacher.dialogs import TextPage
from edge.kiosk.screens.teacher.pupils import PupilPage, Pupils
from edge.kiosk.screens.therapist.preparing import Preparation
from edge.kiosk.screens.therapist.sitting import hand_over
from edge.kiosk.toolkit import Widget, rows, theme
from edge.records import sittings
from edge.records.model import Kind, Pupil
from edge.records.sittings import Sitting
from edge.translation import N_, _


class Children(Pupils):
    """Those with a sitting to resume come first."""

    kind = Kind.CODED
    how_to_add = N_("Touch + to add a child by a code. Keep the list of names elsewhere.")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.title = _("Therapist")
        self._interrupted: set[str] = set()

    def load(self) -> None:
        super().load()
        self._interrupted = {s.pupil_id for s in sittings.interrupted_sittings(self.store)}
        self.pupils.sort(key=lambda child: child.id not in self._interrupted)

    def tile(self, pupil: Pupil, rect: Rect) -> Widget:
        show = partial(self._show, pupil)
        if pupil.id in self._interrupted:
            return Choice(pupil.name, show, "play", theme.AMBER, _("Not finished")).button(rect)
        return Choice(pupil.name, show).button(rect)

    def add(self) -> None:
        taken = {child.name for child in self.store.pupils(self.kind)}
        free = next(code for n in range(len(taken) + 1) if (code := f"C{n + 1:03}") not in taken)
        self.desk.open(TextPage(self.desk, _("The child's code"), self._add_coded, free))

    def _add_coded(self, code: str) -> None:
        self._show(self.store.add_pupil(code, kind=self.kind))

    def _show(self, child: Pupil) -> None:
        self.desk.open(ChildPage(self.desk, child))


class ChildPage(PupilPage):
    def __init__(self, desk: Desk, child: Pupil) -> None:
        super().__init__(desk, child)
        self._sittings: list[Sitting] = []

    def load(self) -> None:
        self._sittings = sittings.sittings_of(self.store, self.pupil.id)

    def body(self, rect: Rect) -> Iterator[Widget]:
        top, hands, bottom = rows(rect, [None] * 3, self.theme.gap)
        yield from self.button_row(top, self._next())
        yield from self.hands(hands)
        yield from self.button_row(bottom, self.work())

    def _next(self) -> list[Choice]:
        if unfinished := next((s for s in reversed(self._sittings) if not s.ended), None):
            resume, end = partial(self._resume, unfinished), partial(self._ask_to_end, unfinished)
            return [
                Choice(_("Resume"), resume, "play", theme.GREEN, str(unfinished.date), True),
                Choice(_("End the sitting"), end, "cross", theme.AMBER),
            ]
        latest = self._sittings[-1] if self._sittings else None
        detail = (
            _("The first")
            if not latest
            else _("Sittings so far: {count}. The last was on {date}.").format(
                count=len(self._sittings), date=latest.date
            )
        )
        prepare = partial(self._prepare, latest)
        return [Choice(_("New sitting"), prepare, "play", theme.GREEN, detail, selected=True)]

    def _prepare(self, latest: Sitting | None) -> None:
        self.desk.open(Preparation(self.desk, self.pupil, latest))

    def _resume(self, sitting: Sitting) -> None:
        hand_over(self.desk, self.pupil, sitting)

    def _ask_to_end(self, sitting: Sitting) -> None:
        question = _("End this sitting unfinished? What was written is kept.")
        end = partial(sittings.end_sitting, self.store, sitting.id)
        self.desk.open(Notice(self.desk, question, [Choice(_("End it"), end, tone=theme.AMBER)]))
