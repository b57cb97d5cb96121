"""The committee for one letter: its specialist judges, and the recogniser supplies the rival."""

import math
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from edge.assessment.formation import accents, faults, tips
from edge.assessment.formation.evidence import NEAT, PLAUSIBLE, Evidence
from edge.assessment.formation.judgement import Judgement
from edge.assessment.formation.placement import judge_placement, short_stem
from edge.assessment.formation.specialist import Specialist
from edge.assessment.formation.tracing import (
    Path,
    as_ink,
    as_place,
    box_of,
    distances_along,
    downstrokes,
)
from edge.assessment.strictness import STRICTNESS
from edge.assessment.verdict import Finding
from edge.forms.book import FormBook
from edge.ink import Ruling
from edge.recognition.recognizer import Recognizer
from edge.recognition.result import Recognition

# Limits on the elastic cost, for ink that the recogniser does and does not take for the letter.
_AGREED_LIMIT, _DISPUTED_LIMIT = 0.34, 0.22
_BENEFIT_OF_DOUBT = 0.075  # the prompted letter's head start on its rival
_ODDS_COST = 0.02  # of each nat by which the recogniser prefers the rival
_LONGEST_ODDS = math.log(1000)
_LEAST_FIT = 0.5
_PLAIN_FIT = 0.12  # an elastic cost that needs no second opinion from the recogniser
_NEARLY_WHOLE = 0.85  # of a form's length
_UNLIKE_THEIR_CAPITALS = frozenset("abdefghlnqrt")
_EXPLAINS_ILLEGIBILITY = {"mirrored", "missing-stroke", "extra-stroke", "open-loop"}


class _Rival(NamedTuple):
    letter: str | None
    odds: float = _LONGEST_ODDS  # in nats, over the prompted letter


class Committee:
    """The specialists of one style. Without a recogniser, they supply each other's rivals."""

    def __init__(self, book: FormBook, style: str, recognizer: Recognizer | None) -> None:
        self._book, self._style, self._recognizer = book, book.style(style), recognizer
        self._specialists: dict[str, Specialist] = {}
        self._other_cases: dict[str, Specialist | None] = {}

    def prepare(self, letter: str) -> None:
        self.specialist(letter).build()
        self._other_case(self._parts(letter)[0])

    def specialist(self, letter: str) -> Specialist:
        """For an accented letter, that of the letter under the accent."""
        if letter not in self._specialists:
            base, marks = self._parts(letter)
            self._specialists[letter] = (
                self.specialist(base).undotted if marks else self._hire(base)
            )
        return self._specialists[letter]

    def late_stroke_count(self, letter: str) -> int:
        """The most dots, bars and accents that any form of a letter has."""
        forms = self._book.forms(letter, self._style.name)
        return max(sum(stroke.kind != "line" for stroke in form.strokes) for form in forms)

    def judge(
        self, strokes: Sequence[Path], letter: str, ruling: Ruling | None, strictness: str
    ) -> Judgement:
        base, tolerance = self._parts(letter)[0], STRICTNESS[strictness]
        body, accent_faults = self._without_accents(strokes, letter)
        evidence = Evidence(body, self.specialist(letter)).past_taps()
        # The recogniser knows i only with its dot, so there the accent stands in for it.
        has_lost_dot = evidence.specialist is not self.specialist(base)
        shown = accents.with_dot(body) if has_lost_dot else evidence.strokes
        rival = self._rival(shown, base, evidence)
        evidence.is_recognised = rival.letter == base
        if self._is_mirrored(shown, base, evidence):
            findings = [Finding("mirrored", tips.mirrored(letter), evidence.ink.place(0))]
        else:
            findings = faults.formation_faults(evidence, letter, tolerance)
        legible = self._is_legible(evidence, base, rival, findings)
        seen_as: str | None = base if accent_faults else letter
        if not legible:
            seen_as = None if evidence.is_recognised else rival.letter
        if self._is_other_case(base, evidence):
            seen_as = base.swapcase()
            findings = [faults.unlike(evidence, letter, seen_as)]
        elif not legible and not _EXPLAINS_ILLEGIBILITY & {finding.fault for finding in findings}:
            # How it was drawn is beside the point until it looks like the letter.
            kept = findings if evidence.path_cost < PLAUSIBLE / 2 else []
            findings = [*kept, faults.unlike(evidence, letter, seen_as)]
        elif legible and ruling and (unfinished := short_stem(body, evidence.specialist, ruling)):
            legible, seen_as, findings = False, None, [unfinished, *findings]
        findings = accent_faults + findings if legible else findings + accent_faults
        placement = judge_placement(body, evidence.specialist, ruling, tolerance)
        return Judgement(
            legible and not accent_faults,
            findings + placement.findings,
            {**faults.formation_scores(evidence, findings, tolerance), **placement.scores},
            seen_as,
            evidence.nearest.model.form.name,
            evidence.readable_cost,
        )

    def judge_joined(
        self,
        strokes: Sequence[Path],
        loose: Sequence[Path],
        letter: str,
        ruling: Ruling | None,
        strictness: str,
    ) -> Judgement:
        """What can fairly be said of a letter cut from a joined word, whose ends are uncertain.

        `loose` are those of its strokes that are dots, bars or accents.
        """
        body, findings = self._without_accents(strokes, letter, is_joined=True)
        legible, tolerance = not findings, STRICTNESS[strictness]
        evidence = Evidence(body, self.specialist(letter))
        simplest = min(evidence.specialist.forms, key=lambda form: len(form.strokes))
        late = [stroke.kind for stroke in simplest.strokes if stroke.kind in ("dot", "bar")]
        if late and len(body) == 1 and ("dot" in late or evidence.unfinished):
            left, top, right, _ = box_of(body[0])
            place = as_place(complex((left + right) / 2, top))
            findings.append(Finding("missing-stroke", tips.missing(late[0]), place))
        elif len(loose) > self.late_stroke_count(letter):
            findings.append(Finding("extra-stroke", tips.extra(), as_place(loose[-1].mean())))
        if evidence.path_cost < PLAUSIBLE / 2:
            findings += faults.open_loop(evidence.ink, evidence.path, 1.2 * tolerance)
        placement = judge_placement(body, evidence.specialist, ruling, tolerance, is_joined=True)
        seen_as, form = letter if legible else None, evidence.nearest.model.form.name
        findings += placement.findings
        return Judgement(legible, findings, placement.scores, seen_as, form, evidence.path_cost)

    def _parts(self, letter: str) -> tuple[str, str]:
        """A character's base letter and its accents."""
        if letter in self._style.letters:
            return letter, ""
        spelt = unicodedata.normalize("NFD", letter)
        return spelt[0], spelt[1:]

    def _hire(self, letter: str) -> Specialist:
        accepted = self._style.accepted(letter)
        off = [form for form in self._style.letters[letter].values() if form not in accepted]
        related, is_accepted = self._book.related_forms(letter, self._style.name)
        if is_accepted:
            return Specialist((*accepted, *related), off)
        return Specialist(accepted, (*off, *related))

    def _without_accents(
        self, strokes: Sequence[Path], letter: str, *, is_joined: bool = False
    ) -> tuple[Sequence[Path], list[Finding]]:
        """The strokes of the base letter, and what is wrong with the accents."""
        findings = []
        for accent in self._parts(letter)[1][::-1]:
            above = self._book.marks.accepted(accent)[0].is_above
            shapes = [downstrokes(stroke) for stroke in strokes] if is_joined else strokes
            numbers = accents.outlying(shapes, above=above)
            marks = [strokes[number] for number in numbers]
            strokes = [stroke for number, stroke in enumerate(strokes) if number not in numbers]
            if not (marks or above) and (untailed := self._without_tail(strokes, letter)):
                strokes = untailed
                continue
            base = self.specialist(letter).forms[0]
            findings += accents.judge(letter, accent, strokes, marks, base, self._book.marks)
        return strokes, findings

    def _without_tail(self, strokes: Sequence[Path], letter: str) -> list[Path] | None:
        """The letter alone, where a mark below, such as a cedilla, was drawn without a lift."""
        marked = Evidence(strokes, Specialist(self._book.forms(letter, self._style.name)))
        if (
            not marked.path
            or marked.path_cost > 0.7 * Evidence(strokes, self.specialist(letter)).cost
        ):
            return None
        pieces = marked.path.model.piece_at[marked.path.match.model_point[marked.ink.spans[-1]]]
        kept = np.mean((pieces >= 0) & (pieces < len(marked.path.model.pieces) - 1))
        along = distances_along(strokes[-1])
        return [*strokes[:-1], strokes[-1][along <= kept * along[-1]]]

    @cached_property
    def _everyone(self) -> Specialist:
        letters = self._style.letters.values()
        return Specialist([form for forms in letters for form in forms.values()])

    def _rival(self, strokes: Sequence[Path], letter: str, evidence: Evidence) -> _Rival:
        if not (seen := self._recognized(strokes, letter)):
            nearest = self._everyone.whole.by_path(evidence.ink.trace, PLAUSIBLE * 0.7, 6)
            return _Rival(nearest.model.form.letter if nearest else None, _LONGEST_ODDS / 2)
        if seen.fit < _LEAST_FIT:
            return _Rival(None)
        own = _confidence_in(letter, seen)
        odds = math.log(seen.confidence / own) if own else math.inf
        return _Rival(seen.label, min(odds, _LONGEST_ODDS))

    def _recognized(self, strokes: Sequence[Path], letter: str) -> Recognition | None:
        """None where no recogniser knows the letter."""
        if self._recognizer is None or letter not in self._recognizer.symbols:
            return None
        return self._recognizer.recognize(as_ink(strokes))

    def _belief(self, strokes: Sequence[Path], letter: str) -> float:
        seen = self._recognized(strokes, letter)
        return seen.fit * _confidence_in(letter, seen) if seen else 0.0

    def _is_mirrored(self, strokes: Sequence[Path], letter: str, evidence: Evidence) -> bool:
        """An ornate letter fits no form either way round, so a loose fit needs a second opinion."""
        if (cost := evidence.mirror_cost) is None:
            return False
        if (part := evidence.unfinished) and part.cost + 0.02 < cost:
            return False
        turned = [-stroke.conj() for stroke in strokes]
        return cost < _PLAIN_FIT or self._belief(turned, letter) >= self._belief(strokes, letter)

    def _other_case(self, letter: str) -> Specialist | None:
        if letter not in self._other_cases:
            forms = self._book.forms(letter.swapcase(), self._style.name)
            is_distinct = letter.lower() in _UNLIKE_THEIR_CAPITALS
            self._other_cases[letter] = Specialist(forms) if is_distinct else None
        return self._other_cases[letter]

    def _is_other_case(self, letter: str, evidence: Evidence) -> bool:
        """As D for d, which the recogniser of one case cannot name."""
        if evidence.path_cost < NEAT or not (other := self._other_case(letter)):
            return False
        readings = [evidence.readable_cost / 2, _PLAIN_FIT, evidence.mirror_cost or _PLAIN_FIT]
        if evidence.unfinished:
            readings.append(evidence.unfinished.cost / 2)
        return other.whole.by_path(evidence.ink.trace, min(readings), 3) is not None

    def _is_legible(
        self, evidence: Evidence, letter: str, rival: _Rival, findings: Sequence[Finding]
    ) -> bool:
        cost = evidence.readable_cost
        if findings and findings[0].fault == "mirrored":
            return False
        if part := evidence.unfinished:
            return (
                rival.letter == letter and part.model.share > _NEARLY_WHOLE and part.cost < 2 * NEAT
            )
        if rival.letter == letter:
            return cost < _AGREED_LIMIT
        if cost > _DISPUTED_LIMIT:
            return False
        if rival.letter not in self._style.letters:
            return cost < NEAT
        rival_cost = Evidence(evidence.strokes, self.specialist(rival.letter)).readable_cost
        if cost < min(NEAT, rival_cost / 3):  # a school's own form, new to the recogniser
            return True
        return cost + _ODDS_COST * rival.odds < rival_cost + _BENEFIT_OF_DOUBT


def _confidence_in(letter: str, seen: Recognition) -> float:
    return next((each.confidence for each in seen.candidates if each.label == letter), 0.0)
