"""A pupil's tries, one at a time: the replay, the verdict, and confirming or overruling it."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from pygame import Rect

from edge.ink import Ink, Points
from edge.kiosk.screens.teacher.desk import Choice, Desk, ListPage, Page
from edge.kiosk.screens.teacher.dialogs import JobPage
from edge.kiosk.timers import Timer
from edge.kiosk.toolkit import Card, Icon, Label, Widget, columns, inset, rows, theme
from edge.kiosk.toolkit.ink_view import InkView
from edge.learning.hand import Hand
from edge.records.model import Pupil, Stage, Try
from edge.reports import jobs
from edge.reports.words import fault_name, task_name
from edge.translation import N_, _

_FRAME_S = 0.04
_LONGEST_PAUSE_S = 0.5
_NAMED_STAGES = (Stage.EXERCISE, Stage.PRACTICE, Stage.TASK)  # whose prompt is a name, not a text
_STAGES = {
    Stage.TRACE: N_("Traced"),
    Stage.COPY: N_("Copied"),
    Stage.MEMORY: N_("From memory"),
    Stage.FREE: N_("Free writing"),
    Stage.EXERCISE: N_("Exercise"),
    Stage.PRACTICE: N_("Practice"),
    Stage.TASK: N_("Task"),
}


class TriesPage(Page):
    """The newest first; with `prompt`, only the tries behind one cell of the grid."""

    def __init__(self, desk: Desk, pupil: Pupil, prompt: str | None = None) -> None:
        super().__init__(desk)
        self._pupil, self._prompt = pupil, prompt
        self._newer = 0  # how many come before the one shown
        self._found: list[Try] = []  # that one, and the next older
        self._ink: Ink | None = None
        self._written: int | None = None
        self._frame: Timer | None = None

    def load(self) -> None:
        shown = [attempt.id for attempt in self._found[:1]]
        self._found = self.store.tries(self._pupil.id, self._prompt, limit=2, offset=self._newer)
        prompt = self._found[0].prompt if self._found else self._prompt
        if prompt and self._found and self._found[0].stage in _NAMED_STAGES:
            prompt = task_name(prompt)
        self.title = f"{self._pupil.name}: {prompt}" if prompt else self._pupil.name
        if self._found and shown != [self._found[0].id]:
            self._ink = self.store.ink(self._found[0].id)
            self._replay()

    def tools(self) -> Sequence[Choice]:
        older = partial(self._move, 1) if len(self._found) > 1 else None
        newer = partial(self._move, -1) if self._newer else None
        return [Choice("", older, "previous", theme.BLUE), Choice("", newer, "next", theme.BLUE)]

    def body(self, rect: Rect) -> Iterator[Widget]:
        if not self._found:
            yield Label(rect, _("Nothing has been written yet."), colour=theme.MUTED)
            return
        attempt, gap = self._found[0], self.theme.gap
        top, bottom = rows(rect, [None, self.theme.target], gap)
        paper, facts = columns(top, [None, rect.w * 2 // 5], gap)
        yield InkView(paper, self._ink, self._written) if self._ink else Label(paper, _("No ink"))
        yield from self._verdict(facts, attempt)
        replay = Choice(_("Replay"), self._replay, "play", theme.BLUE)
        yield from self.button_row(bottom, [replay, *self._judgements(attempt)])

    def _verdict(self, rect: Rect, attempt: Try) -> Iterator[Widget]:
        icon, tone, words = "pen", theme.GREY, str(attempt.result.get("label") or "")
        remark = str(attempt.result.get("tip") or "")
        if attempt.good is not None:
            icon, tone = ("tick", theme.GREEN) if attempt.good else ("cross", theme.CORAL)
            words = _("Well formed") if attempt.good else fault_name(attempt.fault)
        if attempt.overruled is not None:
            agreed = attempt.overruled == attempt.passed
            remark = _("The teacher agreed.") if agreed else _("The teacher overruled the kiosk.")
        if attempt.redo_reason:
            icon, words, remark = "again", _("Done again"), _(attempt.redo_reason)
        sizes = self.theme
        heights = [sizes.px(64, least=44), None, sizes.px(50, least=36)]
        head, middle, foot = rows(inset(rect, sizes.gap, sizes.px(6)), heights)
        mark, name = columns(head, [sizes.px(36, least=24), None], sizes.px(8))
        yield Card(rect, tone.soft)
        yield Icon(mark, icon, tone.strong)
        yield Label(name, words or _("Not judged"), colour=tone.strong, bold=True, align="left")
        yield Label(middle, remark, sizes.small, align="left")
        when = f"{_(_STAGES[attempt.stage])}\n{attempt.clock[:16].replace('T', ' ')}"
        yield Label(foot, when, sizes.small, theme.MUTED, align="left")

    def _judgements(self, attempt: Try) -> list[Choice]:
        overrule = partial(self._overrule, attempt)
        if attempt.passed is None:
            return [Choice(_("Measures"), partial(self._measure, attempt), "ruler", theme.TEAL)]
        if attempt.overruled is not None:
            return [Choice(_("Undo"), partial(overrule, None), "again", theme.AMBER)]
        confirm = Choice(_("Confirm"), partial(overrule, attempt.passed), "eye", theme.VIOLET)
        if attempt.passed:
            return [
                confirm,
                Choice(_("Mark as a miss"), partial(overrule, False), "cross", theme.CORAL),
            ]
        return [confirm, Choice(_("Mark as good"), partial(overrule, True), "tick", theme.GREEN)]

    def _overrule(self, attempt: Try, good: bool | None) -> None:
        self.store.overrule(attempt.id, good)
        self.desk.changed()
        if good is False and self._ink:
            Hand(self.store.pupil_folder(self._pupil.id)).unlearn(self._ink)

    def _measure(self, attempt: Try) -> None:
        job = partial(jobs.measures_in_words, self.desk.data_dir, attempt.id)
        self.desk.open(JobPage(self.desk, _("Measuring…"), job, self._show_measures))

    def _show_measures(self, figures: list[tuple[str, str | None]]) -> None:
        lines = [Choice(figure or _("Not measurable"), None, detail=t) for t, figure in figures]
        self.desk.open(_Figures(self.desk, _("Measures"), lines))

    def _move(self, by: int) -> None:
        self._newer += by
        self.desk.changed()

    def _replay(self) -> None:
        self.kiosk.timers.cancel(self._frame)
        self._written = None
        if self._ink and self._ink.strokes:
            self._play(self.kiosk.now_s + _replay_times_s(self._ink))

    def _play(self, due_s: Points) -> None:
        passed = int(np.searchsorted(due_s, self.kiosk.clock(), "right"))
        self._written = max(passed, 1) if passed < len(due_s) else None
        if self._written:
            next_s = self.kiosk.clock() + _FRAME_S
            self._frame = self.kiosk.timers.at(next_s, partial(self._play, due_s), owner=self)


class _Figures(ListPage):
    def body(self, rect: Rect) -> Iterator[Widget]:
        for line, cell in self.pager.place(self.choices, self.cells(rect)):
            title, figure = rows(inset(cell, self.theme.gap, self.theme.px(3)), [None, None])
            yield Card(cell)
            yield Label(title, line.detail, self.theme.small, theme.MUTED)
            yield Label(figure, line.text, bold=True)


def _replay_times_s(ink: Ink) -> Points:
    """When each point is drawn: at the child's own pace, but with long pauses cut short."""
    times_s = ink.channel("t")
    if times_s is None:
        return np.arange(len(ink.xy)) * _FRAME_S / 2
    return np.cumsum(np.clip(np.diff(times_s, prepend=times_s[0]), 0, _LONGEST_PAUSE_S))
