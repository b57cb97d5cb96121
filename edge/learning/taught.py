"""The alphabets taught at the kiosk, in the data folder's `alphabets`.

NAME.json holds the examples and what they are added to; NAME.rules is made from it.
"""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import orjson

from edge.errors import InkedgeError
from edge.files import whole_file
from edge.formats import jsonl
from edge.ink import Ink
from edge.recognition.alphabets import SUFFIX, locate, shipped_alphabets, taught_folder
from edge.recognition.rule_base import RuleBase
from edge.translation import _

FORMAT_VERSION = 1
MAX_NAME_LENGTH = 20
MOST_EXAMPLES = 20  # of a symbol
MOST_SYMBOLS = 100


@dataclass
class Taught:
    """Every change is on the disk when its method returns."""

    path: Path
    base: str | None = None  # a shipped alphabet
    examples: list[Ink] = field(default_factory=list)
    trained: bool = False  # on these very examples

    @classmethod
    def create(cls, data_dir: Path, name: str, base: str | None = None) -> Self:
        folder, name = taught_folder(data_dir), tidy_name(name)
        if not all(character.isalnum() or character in " -_+'" for character in name):
            raise InkedgeError(_("Use letters, digits and spaces for the name."))
        taken = [*shipped_alphabets(), "print", *(path.stem for path in folder.glob("*"))]
        if name.casefold() in map(str.casefold, taken):
            raise InkedgeError(_("There is already an alphabet called {name}.").format(name=name))
        folder.mkdir(exist_ok=True)
        taught = cls(folder / f"{name}.json", base)
        taught._store([])
        return taught

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            stored = orjson.loads(path.read_bytes())
            if stored["version"] == FORMAT_VERSION:
                examples = [jsonl.decode(orjson.dumps(sample)) for sample in stored["examples"]]
                return cls(path, stored["base"], examples, stored["trained"])
        except (LookupError, TypeError, ValueError):
            raise InkedgeError(
                _("{file} is damaged. Restore it from a backup, or erase it.").format(file=path)
            ) from None
        raise InkedgeError(_("{file} needs a newer inkedge.").format(file=path))

    @property
    def symbols(self) -> list[str]:
        return list(dict.fromkeys(str(ink.label) for ink in self.examples))

    def examples_of(self, symbol: str) -> list[Ink]:
        return [ink for ink in self.examples if ink.label == symbol]

    def add(self, ink: Ink, symbol: str) -> None:
        if len(self.examples_of(symbol)) >= MOST_EXAMPLES:
            raise InkedgeError(_("There are enough examples of {letter}.").format(letter=symbol))
        if len({*self.symbols, symbol}) > MOST_SYMBOLS:
            raise InkedgeError(_("This alphabet is full. Start another."))
        self._store([*self.examples, ink.replace(label=symbol)])

    def remove(self, example: Ink) -> None:
        self._store([ink for ink in self.examples if ink is not example])

    def train(self, progress: Callable[[int, int], object]) -> list[tuple[str, str]]:
        """Write the rule base, and return the symbols that are too alike. A job for the worker."""
        from edge.learning import teaching, training  # these bring in scipy

        def advance(share: float) -> None:
            progress(round(100 * share), 100)

        base = RuleBase.load(locate(self.base)) if self.base else None
        if base:
            rules = teaching.extended(base, self.examples, on_progress=advance)
        else:
            rules = training.train(self.examples, on_progress=advance)
        rules.save(self.path.with_suffix(SUFFIX))
        self._store(self.examples, trained=True)
        return teaching.too_alike(self.examples, base)

    def _store(self, examples: list[Ink], *, trained: bool = False) -> None:
        samples = [orjson.Fragment(jsonl.encode(ink)) for ink in examples]
        stored = {"version": FORMAT_VERSION, "base": self.base, "trained": trained}
        with whole_file(self.path) as file:
            file.write(orjson.dumps({**stored, "examples": samples}))
        self.examples, self.trained = examples, trained


def taught_paths(data_dir: Path) -> list[Path]:
    return sorted(taught_folder(data_dir).glob("*.json"))


def erase(path: Path) -> None:
    for file in (path.with_suffix(SUFFIX), path):
        file.unlink(missing_ok=True)


def tidy_name(text: str) -> str:
    """Of an alphabet or a symbol."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        words = _("A name needs between 1 and {most} characters.")
        raise InkedgeError(words.format(most=MAX_NAME_LENGTH))
    return name
