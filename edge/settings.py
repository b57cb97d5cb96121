"""The owner's settings: `data/settings.toml` shows them all."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from edge.errors import InkedgeError

if TYPE_CHECKING:  # slow to import, and most commands read no TOML
    from importlib.resources.abc import Traversable

SYSTEM_FILE = Path("/etc/inkedge/settings.toml")
MAX_TOML_BYTES = 2**18
LEAST_SIZE = (480, 320)


@dataclass(frozen=True, slots=True)
class Settings:
    """Each field is the key of that name."""

    panel: str | None = None
    rotation: int | None = None
    size: tuple[int, int] | None = None
    framebuffer: str | None = None
    touch: str | None = None
    dim_after_s: float = 180.0
    device: str | None = None
    folder: str | None = None
    budget_ms: float = 100.0


class Rule(NamedTuple):
    """What a key of a TOML file may hold."""

    allows: Callable[[Any], bool]
    words: str


def number(low: float, high: float) -> Rule:
    return Rule(
        lambda value: type(value) in (int, float) and low <= value <= high,
        f"a number from {low} to {high}",
    )


def numbers(count: int, each: Rule) -> Rule:
    return Rule(
        lambda value: type(value) is list and len(value) == count and all(map(each.allows, value)),
        f"a list of {count}, each {each.words}",
    )


def one_of(*choices: int | str) -> Rule:
    return Rule(
        lambda value: type(value) in (int, str) and value in choices,
        f"one of {', '.join(map(repr, choices))}",
    )


TEXT = Rule(lambda value: type(value) is str and value.isprintable() and value != "", "quoted text")
_PATH = Rule(lambda value: TEXT.allows(value) and value[0] == "/", "a quoted path starting with /")
_SIZE = Rule(
    lambda value: (
        type(value) is list
        and [*map(type, value)] == [int, int]
        and all(least <= side <= 9999 for least, side in zip(LEAST_SIZE, value, strict=True))
    ),
    f"[width, height] in pixels, {list(LEAST_SIZE)} or larger",
)


def read_toml(file: "Traversable") -> dict[str, Any]:
    with file.open("rb") as opened:
        content = opened.read(MAX_TOML_BYTES + 1)
    if len(content) > MAX_TOML_BYTES:
        raise InkedgeError(f"{file}: over the limit of {MAX_TOML_BYTES >> 10} kB. Shorten it.")
    try:
        return parse_toml(content.decode("utf-8-sig"))
    except (InkedgeError, UnicodeDecodeError) as error:
        raise InkedgeError(f"{file}: {error}. Correct it, and save it as UTF-8.") from None


def parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    # The parser's time and memory grow with the square of a key's dots.
    if re.search(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""", text):
        raise InkedgeError("keys nest over the limit of 32 deep")
    try:
        # Word processors and web pages put in spaces that only look ordinary.
        return tomllib.loads(text.replace("\xa0", " "))
    except tomllib.TOMLDecodeError as error:
        raise InkedgeError(str(error)) from None
    except (RecursionError, ValueError):
        raise InkedgeError("a value nests too deep, or has thousands of digits") from None


def checked(table: Mapping[str, Any], rules: Mapping[str, Rule], place: str) -> dict[str, Any]:
    """The table with its lists as tuples. A mistake is named by `place` and key."""
    for key, value in table.items():
        if key not in rules:
            raise InkedgeError(f"{place}: unknown key {key!r}. Use {', '.join(rules)}.")
        if not rules[key].allows(value):
            raise InkedgeError(f"{place}: {key} must be {rules[key].words}.")
    return {key: tuple(value) if type(value) is list else value for key, value in table.items()}


@cache
def shipped_panels() -> dict[str, Any]:
    from importlib import resources

    return read_toml(resources.files("edge") / "calibration" / "panels.toml")


def settings_files() -> list[Path]:
    """Those that exist, the later over the earlier."""
    own = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    # After `sudo -u`, the home may be one that this user cannot enter: there, Path.exists raises.
    return [f for f in (SYSTEM_FILE, own / "inkedge/settings.toml") if os.access(f, os.F_OK)]


def load_settings(files: Sequence[Path] | None = None) -> Settings:
    values: dict[str, Any] = {}
    for file in settings_files() if files is None else files:
        sections = _sections()
        for name, table in read_toml(file).items():
            if name not in sections or type(table) is not dict:
                home = next((section for section in sections if name in sections[section]), None)
                cure = f"Put it under [{home}]" if home else f"Use [{'], ['.join(sections)}]"
                raise InkedgeError(f"{file}: {name!r} is not a section. {cure}.")
            values |= checked(table, sections[name], f"{file}, [{name}]")
    return Settings(**values)


def default_data_dir() -> Path:
    return data_dir_of(load_settings())


def data_dir_of(settings: Settings) -> Path:
    """Where users' records, profiles, forms and taught alphabets live."""
    if settings.folder:
        return Path(settings.folder)
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "inkedge"


def _sections() -> dict[str, dict[str, Rule]]:
    return {
        "display": {
            "panel": one_of(*shipped_panels()),
            "rotation": one_of(0, 90, 180, 270),
            "size": _SIZE,
            "framebuffer": _PATH,
            "touch": TEXT,
            "dim_after_s": number(10, 86400),
        },
        "tablet": {"device": TEXT},
        "records": {"folder": _PATH},
        "doctor": {"budget_ms": number(1, 10000)},
    }
