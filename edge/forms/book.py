"""The letter forms in use: the shipped styles, overlaid with a school's own files."""

import os
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, Self

from edge.errors import InkedgeError
from edge.forms.form import Form
from edge.settings import default_data_dir, read_toml

FORMAT_VERSION = 1
SCHOOL = "school"  # the name of a school's own form, which takes the place of the model
_MARKS = "marks"
_COMPANIONS = ("upper", "digits", "lower")  # supply the characters that a style lacks
_SHIPPED = resources.files("edge") / "data" / "forms"


@dataclass
class Style:
    """Every form of one alphabet, those switched off included. The first of each is shown."""

    name: str
    letters: dict[str, dict[str, Form]] = field(default_factory=dict)
    off: set[tuple[str, str]] = field(default_factory=set)  # (letter, form name)
    related: str | None = None  # another script for the same letters, which a reader also knows
    accepts_related: bool = False  # whether that script counts as well formed here

    def accepted(self, letter: str) -> tuple[Form, ...]:
        forms = self.letters.get(letter, {})
        return tuple(form for name, form in forms.items() if (letter, name) not in self.off)


class FormBook:
    """Files are read on first use and then kept: make a new book after changing them."""

    def __init__(self, school_dir: Path | None = None) -> None:
        self.school_dir = school_dir
        self._folders: list[Traversable] = [_SHIPPED, *([school_dir] if school_dir else [])]
        self._styles: dict[str, Style] = {}
        self._forms: dict[tuple[str, str], tuple[Form, ...]] = {}

    @classmethod
    def load(cls, data_dir: str | os.PathLike[str] | None = None) -> Self:
        """The shipped forms with the changes kept in a data folder, by default the user's."""
        return cls(Path(data_dir or default_data_dir()) / "forms")

    def style_names(self) -> list[str]:
        files = (file.name for at in self._folders if at.is_dir() for file in at.iterdir())
        stems = {name.removesuffix(".toml") for name in files if name.endswith(".toml")}
        return sorted(stems - {_MARKS})

    def style(self, name: str) -> Style:
        if name not in self._styles:
            if name != _MARKS and name not in self.style_names():
                raise InkedgeError(
                    f'There are no letter forms named "{name}". '
                    f"Choose from {', '.join(self.style_names())}."
                )
            style = Style(name)
            for folder in self._folders:
                if (file := folder / f"{name}.toml").is_file():
                    _read_into(style, file)
            self._styles[name] = style
        return self._styles[name]

    def read_school_files(self) -> None:
        """Meet any fault in them now."""
        for file in self.school_dir.glob("*.toml") if self.school_dir else ():
            self.style(file.stem)

    @property
    def marks(self) -> Style:
        """The accents, each under its Unicode combining character."""
        return self.style(_MARKS)

    def home_of(self, letter: str, style: str) -> str | None:
        """The style that supplies a character: `style` itself, or capitals, digits or print."""
        base = unicodedata.normalize("NFD", letter)[:1]
        for name in (style, *_COMPANIONS):
            if letter in self.style(name).letters or base in self.style(name).letters:
                return name
        return None

    def forms(self, letter: str, style: str) -> tuple[Form, ...]:
        """The accepted forms of a character, the one to show first. Empty if it has none."""
        if (letter, style) not in self._forms:
            home = self.home_of(letter, style)
            self._forms[letter, style] = self._compose(letter, self.style(home)) if home else ()
        return self._forms[letter, style]

    def variants(self, letter: str, style: str) -> dict[str, bool]:
        """The name of every way of writing a letter that can be switched, and whether it is on."""
        home = self.style(style)
        variants = {name: (letter, name) not in home.off for name in home.letters.get(letter, ())}
        related, is_accepted = self.related_forms(letter, style)
        if related and home.accepts_related:
            variants[related[0].name] = is_accepted
        return variants

    def related_forms(self, letter: str, style: str) -> tuple[tuple[Form, ...], bool]:
        """A letter's forms in the related script, and whether they count as well formed."""
        home = self.style(style)
        if home.related is None:
            return (), False
        forms = self.style(home.related).accepted(letter)
        named = tuple(replace(form, name=home.related) for form in forms)
        # A teacher who rules out a looped l does not want it back as the related script's.
        is_narrowed = any(narrowed == letter for narrowed, _ in home.off)
        return named, home.accepts_related and not is_narrowed

    def _compose(self, letter: str, style: Style) -> tuple[Form, ...]:
        if letter in style.letters:
            return style.accepted(letter)
        base, *accents = list(unicodedata.normalize("NFD", letter))
        forms = style.accepted(base)
        for accent in accents:
            marks = self.marks.accepted(accent)
            forms = tuple(form.with_mark(letter, mark) for form in forms for mark in marks)
        return forms


@cache
def shipped_forms() -> FormBook:
    """The forms as shipped, whatever a school has changed."""
    return FormBook()


def letters_of(text: str) -> list[str]:
    """The characters of a prompt, each with its accents, however they were typed."""
    letters: list[str] = []
    for character in unicodedata.normalize("NFC", text):
        if letters and unicodedata.combining(character):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _read_into(style: Style, file: Traversable) -> None:
    content = read_toml(file)
    try:
        if content.get("version") != FORMAT_VERSION:
            raise InkedgeError(f"this release reads forms that begin `version = {FORMAT_VERSION}`")
        if unknown := content.keys() - {"version", "related", "accepts_related", "letters", "off"}:
            raise InkedgeError(f'unknown key "{min(unknown)}"; forms go under [letters.a]')
        style.related = content.get("related", style.related)
        style.accepts_related = content.get("accepts_related", style.accepts_related)
        if not isinstance(style.related, str | None) or not isinstance(style.accepts_related, bool):
            raise InkedgeError("related must be a style's name, and accepts_related true or false")
        for letter, ways in _table(content, "letters").items():
            _add_forms(style, unicodedata.normalize("NFC", letter), ways)
        for letter, names in _table(content, "off").items():
            composed = unicodedata.normalize("NFC", letter)
            style.off.update((composed, name) for name in _texts(names, f"off.{letter}"))
        for letter in style.letters:
            if not style.accepted(letter):
                raise InkedgeError(f'"{letter}" has no form switched on; leave at least one')
    except InkedgeError as error:
        raise InkedgeError(f"{file}: {error}. Correct the file, or remove it.") from None


def _add_forms(style: Style, letter: str, ways: Any) -> None:
    if not isinstance(ways, dict):
        raise InkedgeError(f"letters.{letter} must be a table of named forms")
    forms = style.letters.get(letter, {})
    for name, strokes in ways.items():
        place = f"letters.{letter}.{name}"
        texts = _texts(strokes, place)
        try:
            forms[name] = Form.parse(letter, name, texts)
        except InkedgeError as error:
            raise InkedgeError(f"{place}: {error}") from None
    style.letters[letter] = dict(sorted(forms.items(), key=lambda item: item[0] != SCHOOL))


def _table(content: Mapping[str, Any], key: str) -> dict[str, Any]:
    table = content.get(key, {})
    if not isinstance(table, dict):
        raise InkedgeError(f"{key} must be a table, begun by [{key}]")
    return table


def _texts(value: Any, place: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InkedgeError(f"{place} must be a list of quoted texts")
    return value
