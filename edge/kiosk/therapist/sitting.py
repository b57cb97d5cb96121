"""Working through a protocol: which step is next, and what is kept of each."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from edge.assessment.exercises import Exercise, generate, score
from edge.errors import InkedgeError
from edge.ink import Ink
from edge.records import sittings
from edge.records.database import StoreError
from edge.records.model import Pupil, Stage, Try
from edge.records.protocol import MAX_SECONDS, Step
from edge.records.sittings import Sitting
from edge.records.store import Store
from edge.translation import N_, _

_SEED = 0  # the same every time, so that sittings compare

Save = Callable[[Try, Ink, Callable[[], object]], object]  # calls back once it is on the disk


class SittingFlow:
    """Each step is written, then handed in; then it is done again, or the next one comes."""

    def __init__(
        self,
        store: Store,
        save: Save,
        child: Pupil,
        sitting: Sitting,
    ) -> None:
        self.child, self.sitting = child, sitting
        self.exercise: Exercise | None = None
        self.latest: Try | None = None  # the try that a redo would set aside
        self.device: Mapping[str, Any] = {}  # what the present step is being written with
        self._store, self._save = store, save
        self._to_do = sittings.steps_to_do(store, sitting)
        self._unsaved: set[str] = set()
        self._end_if_complete()

    @property
    def index(self) -> int | None:
        return self._to_do[0] if self._to_do else None

    @property
    def step(self) -> Step | None:
        return self.sitting.protocol.steps[self._to_do[0]] if self._to_do else None

    @property
    def handed_in(self) -> Try | None:
        return self.latest if self.latest and self.latest.step == self.index else None

    @property
    def saved(self) -> bool:
        return not self._unsaved

    @property
    def seconds(self) -> float:
        """From the first touch. Even an untimed step ends before the pad's recording is full."""
        own = self.exercise.seconds if self.exercise else None
        return (self.step.seconds if self.step else None) or own or MAX_SECONDS

    @property
    def instruction(self) -> str:
        step = self.step
        if step and step.instruction:
            return _(step.instruction)  # as written, unless a catalogue has it
        if self.exercise:
            return _(self.exercise.instruction)
        return _("Copy this.") if step and step.write and step.show else _("Write on the page.")

    @property
    def feedback(self) -> str:
        """A task gets the same words however it went."""
        attempt = self.handed_in
        tip = attempt.result.get("tip") if attempt and attempt.stage is Stage.PRACTICE else None
        return tip or _("Thank you.")

    def lay_out(self, area_mm: tuple[float, float, float, float]) -> None:
        """Words that do not fit, or have no forms, are copied onto plain lines instead."""
        self.exercise = None
        if (step := self.step) and step.exercise:
            seconds = step.seconds if step.exercise == "copying" else None
            with suppress(InkedgeError):
                self.exercise = generate(
                    step.exercise, area_mm, step.level, _SEED, text=step.write, seconds=seconds
                )

    def hand_in(self, ink: Ink, *, time_is_up: bool = False) -> None:
        result: dict[str, Any] = {"time_is_up": time_is_up}
        if exercise := self.exercise:
            result |= score(exercise, ink, time_is_up=time_is_up).as_json()
            result |= {"level": exercise.level, "seed": exercise.seed, "area": [*exercise.area]}
        self.latest = self._keep(replace(self._new_try(), result=result), ink)

    def break_off(self, ink: Ink) -> None:
        """Keep what was written of an unfinished step, which stays to be done."""
        if self.step and not self.handed_in and ink.strokes:
            self._keep(replace(self._new_try(), redo_reason=N_("Interrupted")), ink)

    def skip(self) -> None:
        """A try with no ink, so that the step is not offered again."""
        skipped = replace(self._new_try(), result={"skipped": True})
        self.latest = self._keep(skipped, Ink.from_strokes([]))

    def redo(self, reason: str, unfinished: Ink) -> None:
        """Go back to the latest try's step, keeping whatever is written of the present one."""
        assert self.latest
        assert self.latest.step is not None
        sittings.redo(self._store, self.latest.id, reason)
        self.break_off(unfinished)
        self._to_do = sorted({self.latest.step, *self._to_do})
        self.latest = None

    def go_on(self) -> None:
        self._to_do = self._to_do[1:]
        self._end_if_complete()

    def _new_try(self) -> Try:
        assert self.step
        return Try(
            pupil_id=self.child.id,
            stage=Stage.PRACTICE if self.step.practice else Stage.TASK,
            prompt=self.step.name,
            setup={**self.device, **self.sitting.kit},
            sitting_id=self.sitting.id,
            step=self.index,
        )

    def _keep(self, attempt: Try, ink: Ink) -> Try:
        self._unsaved.add(attempt.id)
        written = self.step.write if self.step else None  # the prompt is only the step's name
        noted = ink.replace(label=written, annotations={"hand": self.child.hand})
        self._save(attempt, noted, partial(self._acknowledged, attempt.id))
        return attempt

    def _acknowledged(self, try_id: str) -> None:
        self._unsaved.remove(try_id)
        self._end_if_complete()

    def _end_if_complete(self) -> None:
        if not self._to_do and self.saved:
            with suppress(StoreError):  # it is then offered for resuming, and ends at once
                sittings.end_sitting(self._store, self.sitting.id)
