"""What a pupil is asked to do: its model, how it is judged, and how long to wait for it."""

import numpy as np

from edge.assessment import exercises
from edge.assessment.assessor import Assessor
from edge.assessment.exercises import LEVELS, Exercise
from edge.forms.book import letters_of
from edge.forms.form import RULING, Stroke
from edge.forms.synthetic import lay_out
from edge.ink import Ink, Points, Ruling
from edge.kiosk.pupil.attempt import Outcome
from edge.recognition.splitting import COMPLETE_WAIT_SHARE, end_of_letter_wait_s
from edge.records.model import Pupil, Stage
from edge.records.store import Store

# Seconds for which the pen must stay up.
COMPLETE_WAIT_S = 1.0
DOUBTFUL_WAIT_S = 2.5
UNFINISHED_WAIT_S = 6.0
UNFINISHED_WORD_WAIT_S = 9.0  # a child stops to think of the next letter

_X_HEIGHT = RULING.baseline - RULING.x_height
_HARDER_FROM, _EASIER_BELOW = 0.85, 0.4


class WritingTask:
    """A letter or a word, in the school's forms."""

    def __init__(self, prompt: str, assessor: Assessor, pupil: Pupil) -> None:
        self.prompt, self._assessor, self._pupil = prompt, assessor, pupil
        forms = [assessor.book.forms(letter, assessor.style) for letter in letters_of(prompt)]
        self.is_word = len(forms) > 1
        strokes = lay_out([ways[0] if ways else None for ways in forms])
        self._model = [_as_drawn_by(pupil.hand, stroke) / _X_HEIGHT for stroke in strokes]
        self._most_strokes = sum(max(len(form.strokes) for form in ways) for ways in forms if ways)
        # In x-heights: the model's width, and how far an accent rises over the top line.
        points = np.concatenate(self._model)
        self.width, self.rise = float(points[:, 0].max()), max(-float(points[:, 1].min()), 0.0)

    def model(self, ruling: Ruling, middle: float) -> list[Points]:
        """The strokes to show, on a ruling and centred across on `middle`."""
        anchor = np.array([self.width / 2, RULING.baseline / _X_HEIGHT])
        size = ruling.baseline - ruling.x_height
        return [(s - anchor) * size + np.array([middle, ruling.baseline]) for s in self._model]

    def examine(self, ink: Ink) -> Outcome:
        verdict = self._assessor.assess(ink, self.prompt, self._pupil.strictness)
        wait_s = end_of_letter_wait_s(ink.strokes)
        room_for_more = len(ink.strokes) < self._most_strokes
        if verdict.well_formed and not room_for_more:
            wait_s = max(COMPLETE_WAIT_SHARE * wait_s, COMPLETE_WAIT_S)
        elif verdict.well_formed or (
            verdict.legible and not room_for_more and "missing-stroke" not in verdict.faults
        ):
            wait_s = max(wait_s, DOUBTFUL_WAIT_S)
        else:
            wait_s = UNFINISHED_WORD_WAIT_S if self.is_word else UNFINISHED_WAIT_S
        return Outcome(verdict.well_formed, verdict.tip, verdict.place, verdict.as_json(), wait_s)


def can_be_taught(prompt: str, assessor: Assessor) -> bool:
    letters = letters_of("".join(prompt.split()))
    return bool(letters) and all(assessor.book.forms(letter, assessor.style) for letter in letters)


def _as_drawn_by(hand: str, stroke: Stroke) -> Points:
    """A left hand pulls a bar from right to left."""
    points = stroke.points
    turned = hand == "left" and stroke.kind == "bar" and points[0, 0] < points[-1, 0]
    return points[::-1] if turned else points


class ExerciseTask:
    def __init__(self, exercise: Exercise, assessor: Assessor) -> None:
        self.exercise, self._assessor = exercise, assessor
        self.time_is_up = False

    def examine(self, ink: Ink) -> Outcome:
        exercise, assessor = self.exercise, self._assessor
        score = exercises.score(
            exercise, ink, book=assessor.book, assessor=assessor, time_is_up=self.time_is_up
        )
        if self.time_is_up:
            wait_s = 0.0
        elif exercise.seconds:
            wait_s = UNFINISHED_WORD_WAIT_S if score.complete else exercise.seconds
            wait_s = DOUBTFUL_WAIT_S if score.score == 1 else wait_s
        else:
            wait_s = DOUBTFUL_WAIT_S if score.complete else UNFINISHED_WAIT_S
            wait_s = COMPLETE_WAIT_S if score.complete and score.passed else wait_s
        result = score.as_json() | {"level": exercise.level}
        return Outcome(score.passed, score.tip, score.place, result, wait_s)


def level_after(level: int, score: float) -> int:
    step = (score >= _HARDER_FROM) - (score < _EASIER_BELOW)
    return min(max(level + step, LEVELS[0]), LEVELS[-1])


def level_reached(store: Store, pupil: Pupil, kind: str) -> int:
    latest = "WHERE pupil_id = ? AND prompt = ? AND stage = ? ORDER BY turn DESC LIMIT 1"
    results = [t.result for t in store.select_tries(latest, pupil.id, kind, Stage.EXERCISE)]
    last = results[0] if results else {}
    return level_after(last.get("level", LEVELS[0]), last.get("score", 0))
