"""Pictures that are slow to make, kept for next time within one limit of memory."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from pygame import Surface, display

_SHARE_OF_THE_SCREEN = 1 / 3  # enough for all that a lesson redraws
_RECORD_PIXELS = 100  # what a surface costs besides its pixels

_Given = ParamSpec("_Given")
_Made = TypeVar("_Made", bound=Surface | tuple[Any, ...])

_kept: dict[Hashable, tuple[Any, int]] = {}  # each with its pixels; the longest unused first


def kept(make: Callable[_Given, _Made]) -> Callable[_Given, _Made]:
    """Like `lru_cache`, but by pixels, since one large picture outweighs a hundred letters."""

    @wraps(make)
    def recall(*given: _Given.args, **named: _Given.kwargs) -> _Made:
        key = make, given, *named.items()
        found = _kept.pop(key, None)
        if found is None:
            made = make(*given, **named)
            found = made, _pixels(made)
            _make_room(found[1])
        _kept[key] = found
        recalled: _Made = found[0]
        return recalled

    return recall


def _make_room(wanted: int) -> None:
    width, height = screen.size if (screen := display.get_surface()) else (0, 0)
    spare = _SHARE_OF_THE_SCREEN * width * height - sum(pixels for _, pixels in _kept.values())
    while _kept and spare < wanted:
        spare += _kept.pop(next(iter(_kept)))[1]


def _pixels(made: Surface | tuple[Any, ...]) -> int:
    parts = made if isinstance(made, tuple) else [made]
    return sum(part.width * part.height + _RECORD_PIXELS for part in parts if type(part) is Surface)
