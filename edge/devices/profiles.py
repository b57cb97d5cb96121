"""Tablet oddities as data: the shipped `calibration/tablets.toml`, then the owner's own."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from edge.devices.description import Description
from edge.errors import InkedgeError
from edge.files import whole_file
from edge.settings import TEXT, Rule, checked, number, numbers, one_of, read_toml

FILE_NAME = "tablets.toml"
FORMAT = 1
FORMAT_RULE = Rule(lambda value: value == FORMAT, f"{FORMAT}; a later one needs a newer inkedge")
MAX_PRESSURE_FLOOR = 0.5

_SHARE = number(0, 1)
LEVELS_RULE = Rule(
    lambda v: numbers(3, _SHARE).allows(v) and v[0] < v[1] < v[2],
    "[weak, normal, strong], rising, each from 0 to 1",
)
_RULES = {
    "title": TEXT,
    "vendor": number(0, 0xFFFF),
    "product": number(0, 0xFFFF),
    "name": TEXT,
    "aspect": number(0.1, 10),
    "width_mm": number(10, 2000),
    "height_mm": number(10, 2000),
    "size_error_mm": number(0, 2000),
    "rotation": one_of(0, 180),
    "active_area": Rule(
        lambda v: numbers(4, _SHARE).allows(v) and min(v[2] - v[0], v[3] - v[1]) >= 0.05,
        "[left, top, right, bottom] as shares from 0 to 1, at least 0.05 across and down",
    ),
    "area_error_mm": number(0, 2000),
    "pressure_floor": number(0, MAX_PRESSURE_FLOOR),
    "pressure_levels": LEVELS_RULE,
}
_IDENTITY = ("vendor", "product", "name")


@dataclass(frozen=True, slots=True)
class Profile:
    aspect: float | None = None  # width over height, used only where the size is unknown
    width_mm: float | None = None  # of the whole tablet
    height_mm: float | None = None
    size_error_mm: float | None = None
    rotation: int = 0
    active_area: tuple[float, ...] = (0, 0, 1, 1)  # left, top, right, bottom, unturned
    area_error_mm: float | None = None
    pressure_floor: float = 0.0  # the share of full pressure that the pen reports in the air
    pressure_levels: tuple[float, ...] | None = None  # weak, normal and strong, above the floor

    def as_json(self) -> dict[str, Any]:
        """What differs from a tablet with no profile."""
        plain = asdict(Profile())
        differing = {key: value for key, value in asdict(self).items() if value != plain[key]}
        return {key: list(v) if type(v) is tuple else v for key, v in differing.items()}


class Profiles:
    def __init__(self, data_dir: Path | None = None) -> None:
        self._entries = _read(resources.files("edge") / "calibration" / FILE_NAME)
        if data_dir and (data_dir / FILE_NAME).exists():
            self._entries += _read(data_dir / FILE_NAME)

    def of(self, device: Description) -> Profile:
        keys = self._keys_for(device)
        return Profile(**{key: keys[key] for key in keys.keys() - {"title", *_IDENTITY}})

    def title_of(self, device: Description) -> str | None:
        """Kept out of `Profile`, which is stored with each try and compared between sittings."""
        return self._keys_for(device).get("title")

    def _keys_for(self, device: Description) -> dict[str, Any]:
        identity = _identity(device)
        keys: dict[str, Any] = {}
        for entry in self._entries:
            if all(entry.get(key, value) == value for key, value in identity.items()):
                keys |= entry
        return keys

    def pressure_levels(self, device_name: str | None) -> tuple[float, ...] | None:
        """For ink, which knows its tablet by name at most. With none, the only tablet's."""
        found = [
            entry["pressure_levels"]
            for entry in self._entries
            if "pressure_levels" in entry and device_name in (None, entry.get("name", device_name))
        ]
        return found[-1] if len(found) == 1 or (found and device_name) else None


def save_profile(data_dir: Path, device: Description, changes: Mapping[str, Any]) -> None:
    """Change this tablet's own entry, keeping the rest of the file. None removes a key."""
    import tomlkit

    file, identity = data_dir / FILE_NAME, _identity(device)
    if not TEXT.allows(device.name):
        del identity["name"]
    checked({key: value for key, value in changes.items() if value is not None}, _RULES, str(file))
    Profiles(data_dir)  # a file with a mistake in it is left for its owner to correct
    document = tomlkit.parse(file.read_text("utf-8-sig") if file.exists() else "")
    document["format"] = FORMAT
    entries = document.setdefault("tablet", tomlkit.aot())
    if not any(_is_own(entry, identity) for entry in entries):
        entries.append(identity)
    own = [entry for entry in entries if _is_own(entry, identity)][-1]
    for key, value in changes.items():
        if value is not None:
            own[key] = value
        elif key in own:
            del own[key]
    save_in(data_dir, FILE_NAME, tomlkit.dumps(document))


def save_in(data_dir: Path, name: str, text: str) -> None:
    data_dir.mkdir(0o700, parents=True, exist_ok=True)
    with whole_file(data_dir / name) as file:
        file.write(text.encode())


def _identity(device: Description) -> dict[str, Any]:
    return {key: getattr(device, key) for key in _IDENTITY}


def _is_own(entry: Mapping[str, Any], identity: Mapping[str, Any]) -> bool:
    return all(entry.get(key) == identity.get(key) for key in _IDENTITY)


def _read(file: Traversable) -> list[dict[str, Any]]:
    content = read_toml(file)
    checked({"format": content.pop("format", FORMAT)}, {"format": FORMAT_RULE}, str(file))
    entries = content.pop("tablet", [])
    if content or not isinstance(entries, list) or not all(type(e) is dict for e in entries):
        raise InkedgeError(f"{file}: each entry must start with a line [[tablet]].")
    for count, entry in enumerate(entries, 1):
        place = f"{file}, tablet {count}"
        entry.update(checked(entry, _RULES, place))
        if ("width_mm" in entry) != ("height_mm" in entry):
            raise InkedgeError(f"{place}: give both width_mm and height_mm, or neither.")
    return entries
