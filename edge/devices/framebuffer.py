"""A panel that offers only /dev/fbN. SDL2 has no driver for one, so we copy the pixels."""

import fcntl
import mmap
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame

from edge.errors import InkedgeError

# From linux/fb.h. Each structure stops at the last field that is needed.
_FBIOGET_VSCREENINFO, _FBIOGET_FSCREENINFO = 0x4600, 0x4602
_VARIABLE_INFO, _FIXED_INFO = struct.Struct("20I"), struct.Struct("16sL4I3HI")
_INFO_BYTES = 256  # more than the kernel writes of either


class _Layout(NamedTuple):
    size: tuple[int, int]  # the visible part, which may lie anywhere in a larger buffer
    origin: tuple[int, int]
    pixel_bits: int
    masks: list[int]  # red, green, blue and alpha
    row_bytes: int


class Framebuffer:
    """Mapped, not written to: an SPI driver then sends only the rows that were touched."""

    def __init__(self, node: Path) -> None:
        try:
            with node.open("r+b") as file:
                layout = _layout_of(file.fileno())
                (_width, height), (left, top) = layout.size, layout.origin
                memory = mmap.mmap(file.fileno(), layout.row_bytes * (top + height))
        except OSError as error:
            raise InkedgeError(
                f"Cannot draw on {node} ({error.strerror}). The user must be in the group video."
            ) from None
        self.size, self._converted = layout.size, _surface_like(layout, node)
        rows = np.frombuffer(memory, np.uint8).reshape(-1, layout.row_bytes)
        self._rows = rows[top:, left * self._converted.get_bytesize() :]

    def present(self, surface: pygame.Surface, changed: Sequence[pygame.Rect]) -> None:
        drawn = [self._converted.blit(surface, rect, rect) for rect in changed]
        rows = np.asarray(self._converted.get_buffer()).reshape(self.size[1], -1)
        step = self._converted.get_bytesize()
        for rect in drawn:
            part = np.s_[rect.top : rect.bottom, rect.left * step : rect.right * step]
            self._rows[part] = rows[part]


def _layout_of(descriptor: int) -> _Layout:
    def ask(request: int, info: struct.Struct) -> tuple[int, ...]:
        return info.unpack_from(fcntl.ioctl(descriptor, request, bytes(_INFO_BYTES)))

    variable = ask(_FBIOGET_VSCREENINFO, _VARIABLE_INFO)
    width, height, _all_width, _all_height, left, top, bits, _grey, *channels = variable
    masks = [
        (1 << length) - 1 << offset
        for offset, length in zip(channels[0::3], channels[1::3], strict=True)
    ]
    row_bytes = ask(_FBIOGET_FSCREENINFO, _FIXED_INFO)[-1]
    return _Layout((width, height), (left, top), bits, masks, row_bytes)


def _surface_like(layout: _Layout, node: Path) -> pygame.Surface:
    unusable = InkedgeError(
        f"{node} has {layout.pixel_bits} bits a pixel, in a layout that cannot be drawn. "
        f"Run `fbset -fb {node} -depth 16`, or 32."
    )
    if layout.pixel_bits not in (16, 24, 32):
        raise unusable
    try:
        return pygame.Surface(layout.size, 0, layout.pixel_bits, layout.masks)
    except ValueError:
        raise unusable from None
