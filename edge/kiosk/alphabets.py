"""The alphabets that the kiosk offers, each loaded when first chosen."""

from pathlib import Path
from typing import TYPE_CHECKING

from edge.errors import InkedgeError
from edge.recognition.alphabets import SUFFIX, shipped_alphabets, taught_folder
from edge.translation import N_, _

if TYPE_CHECKING:
    from edge.recognition.recognizer import Recognizer

EVERYDAY = ("mixed", "lower", "upper", "digits")

_SAMPLES = {"mixed": "Aa1", "lower": "abc", "upper": "ABC", "digits": "123", "ukrainian": "Абв"}
_TITLES = {
    "mixed": N_("Letters and numbers"),
    "lower": N_("Small letters"),
    "upper": N_("Capitals"),
    "digits": N_("Numbers"),
    "cursive": N_("Joined-up"),
    "graffiti": N_("Graffiti"),
    "ukrainian": N_("Ukrainian"),
}


class Alphabets:
    def __init__(self, first: str) -> None:
        """`first` is a shipped name or a rule base's path."""
        self._loaded: dict[str, Recognizer] = {}
        self.first = first
        self.names = list(dict.fromkeys([*EVERYDAY, first, *shipped_alphabets()]))
        self._standing = self.names

    def offer_taught(self, data_dir: Path) -> list[InkedgeError]:
        """Read the data folder's alphabets afresh. Returns why any had to be left out."""
        self.names, troubles = [*self._standing], []
        for name in map(str, sorted(taught_folder(data_dir).glob(f"*{SUFFIX}"))):
            if name not in self._standing:
                self._loaded.pop(name, None)
                try:
                    self[name]
                    self.names.append(name)
                except InkedgeError as error:
                    troubles.append(error)
        return troubles

    def __getitem__(self, name: str) -> "Recognizer":
        from edge.recognition.recognizer import Recognizer  # the home screen does without

        if name not in self._loaded:
            self._loaded[name] = Recognizer.load(name)
        return self._loaded[name]


def title_of(name: str) -> str:
    return _(_TITLES[name]) if name in _TITLES else Path(name).stem


def sample_of(name: str) -> str:
    """A short mark for a button, readable by a child who cannot read."""
    return _SAMPLES.get(name) or title_of(name)
