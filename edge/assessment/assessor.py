"""Check ink against the letter or word that was asked for."""

import os
from typing import Self

from edge.assessment.formation import tips
from edge.assessment.formation.committee import Committee
from edge.assessment.formation.judgement import Judgement
from edge.assessment.formation.tracing import as_path
from edge.assessment.strictness import DEFAULT_STRICTNESS, STRICTNESS
from edge.assessment.verdict import Finding, Verdict
from edge.assessment.words.reader import shipped_reader
from edge.assessment.words.word import WordCheck
from edge.errors import InkedgeError
from edge.forms.book import FormBook, letters_of, shipped_forms
from edge.ink import Ink
from edge.recognition.alphabets import shipped_alphabets
from edge.recognition.recognizer import Recognizer

MAX_PROMPT_LENGTH = 200
_MOST_STROKES_A_LETTER = 40


class Assessor:
    """Make one and keep it: each letter's models are built the first time it is asked for.

    `alphabet` is a style of letter forms, or a rule base's path. It sets the style of the small
    letters; capitals and digits may be mixed in. `book` defaults to the forms as shipped.
    """

    def __init__(
        self,
        alphabet: str | os.PathLike[str] = "lower",
        strictness: str = DEFAULT_STRICTNESS,
        book: FormBook | None = None,
    ) -> None:
        self.book = book or shipped_forms()
        self.strictness = _checked(strictness)
        self.style = os.fspath(alphabet)
        self._committees: dict[str, Committee] = {}
        self._own_rules = None
        if self.style not in self.book.style_names():
            self._own_rules = Recognizer.load(alphabet)
            has_forms = self._own_rules.name in self.book.style_names()
            self.style = self._own_rules.name if has_forms else "lower"

    @classmethod
    def load(
        cls,
        alphabet: str | os.PathLike[str] = "lower",
        strictness: str = DEFAULT_STRICTNESS,
        data_dir: str | os.PathLike[str] | None = None,
    ) -> Self:
        """An assessor with the school's forms from a data folder, by default the user's."""
        return cls(alphabet, strictness, FormBook.load(data_dir))

    def prepare(self, prompt: str) -> None:
        """Build the models for a prompt now, so that its first verdict is as quick as the rest."""
        letters = _letters(prompt)
        for letter in letters:
            if self.book.forms(letter, self.style):
                self._committee(letter).prepare(letter)
        if len(letters) > 1:
            shipped_reader()

    def assess(self, ink: Ink, prompt: str | None = None, strictness: str | None = None) -> Verdict:
        """The verdict on `ink` as an attempt at `prompt`, by default its label."""
        prompt = (ink.label or "") if prompt is None else prompt
        strictness = _checked(strictness or self.strictness)
        letters = _letters(prompt)
        strokes = [as_path(stroke) for stroke in ink.strokes]
        unknown = tuple(dict.fromkeys(c for c in letters if not self.book.forms(c, self.style)))
        if unknown:
            tip = tips.no_form(" ".join(unknown))
            return Verdict(prompt, False, ("shape",), tip, unknown=unknown, strictness=strictness)
        if not strokes:
            judgement = Judgement(False, [Finding("missing-stroke", tips.no_ink(prompt), None)])
        elif len(strokes) > _MOST_STROKES_A_LETTER * len(letters):
            judgement = Judgement(False, [Finding("extra-stroke", tips.too_much(prompt), None)])
        elif len(letters) == 1:
            committee = self._committee(letters[0])
            judgement = committee.judge(strokes, letters[0], ink.ruling, strictness)
        else:
            committees = [self._committee(letter) for letter in letters]
            return WordCheck(strokes, letters, committees, ink.ruling, strictness).verdict(prompt)
        return judgement.verdict(prompt, strokes, strictness)

    def _committee(self, letter: str) -> Committee:
        style = self.book.home_of(letter, self.style) or self.style
        if style not in self._committees:
            self._committees[style] = Committee(self.book, style, self._recognizer(style))
        return self._committees[style]

    def _recognizer(self, style: str) -> Recognizer | None:
        own = self._own_rules
        if own and set(own.symbols) & set(self.book.style(style).letters):
            # A capital O or a zero is no rival to a small o.
            homes = {symbol: self.book.home_of(symbol, style) for symbol in own.symbols}
            return own.narrowed([symbol for symbol in homes if homes[symbol] in (style, None)])
        return Recognizer.load(style) if style in shipped_alphabets() else None


def _letters(prompt: str) -> list[str]:
    if len(prompt) > MAX_PROMPT_LENGTH:
        raise InkedgeError(
            f"the prompt has {len(prompt):,} characters, over the limit of {MAX_PROMPT_LENGTH}; "
            "check a line at a time"
        )
    if not (letters := [letter for letter in letters_of(prompt) if not letter.isspace()]):
        raise InkedgeError("there is no label to check it against; label it, or give a prompt")
    return letters


def _checked(strictness: str) -> str:
    if strictness not in STRICTNESS:
        raise InkedgeError(f'"{strictness}" is not a strictness. Use {", ".join(STRICTNESS)}.')
    return strictness
