"""Writing ink on the kiosk's pad, as pen events through the real decoder and loop."""

from collections.abc import Callable, Container, Iterable, Iterator

import numpy as np

from edge.devices.pen import PenDecoder, PenSample
from edge.devices.profiles import Profile
from edge.devices.reader import Link, TabletStatus
from edge.devices.replay import pen_events, stand_in_tablet
from edge.ink import Ink
from edge.ink.geometry import bounds
from edge.kiosk.loop import Kiosk
from edge.kiosk.screens.free_writing import FreeWritingScreen
from edge.kiosk.timers import Action
from edge.kiosk.toolkit import WritingPad, inset

PAUSE_S = 0.8  # to look at a final answer, before the next sample
_WIDEST_LETTER = 1.6  # times its height

# A script does its work bit by bit, yielding the time at which it wants to go on.
Script = Iterator[float]


def play(kiosk: Kiosk, script: Script, *, fast: bool, then: Action) -> None:
    """Run a script in the loop. Each of its steps is shown before the next is taken."""

    def go_on() -> None:
        due_s = next(script, None)
        kiosk.after_paint(then if due_s is None else lambda: wait(due_s))

    def wait(due_s: float) -> None:
        if fast:
            kiosk.skip_to(due_s)
        kiosk.timers.at(due_s, go_on)

    kiosk.tablet = TabletStatus(Link.READY, "Replaying ink.")
    kiosk.after_paint(go_on)


def write_samples(
    screen: FreeWritingScreen,
    inks: Iterable[Ink],
    *,
    fast: bool,
    on_start: Callable[[Ink], object],
) -> Script:
    """Write each sample on clean paper, and wait for its final answer."""
    kiosk, flow = screen.kiosk, screen.flow
    for ink in inks:
        if flow.word:
            yield kiosk.now_s + PAUSE_S
        screen.do(flow.end_word)
        on_start(ink)
        # Ink that came without lines was scaled to ours, so its size says nothing.
        flow.splitter.ruling = screen.pad.ruling if ink.ruling else None
        flow.held = flow.splitter.one_glyph = _is_one_letter(ink, flow.recognizer.symbols)
        yield from write(kiosk, onto_pad(ink, screen.pad), fast=fast)
        screen.do(flow.release)
        while flow.wake_at_s is not None:
            yield flow.wake_at_s
        flow.splitter.one_glyph, flow.splitter.ruling = False, screen.pad.ruling


def _is_one_letter(ink: Ink, symbols: Container[str]) -> bool:
    """By its label; or by its shape, where there is neither a label nor a pause to go by."""
    if ink.label:
        return len(ink.label) == 1 or ink.label in symbols
    if "t" in ink.channels or not ink.strokes:
        return False
    width, height = np.ptp(ink.xy, axis=0)
    return bool(width <= _WIDEST_LETTER * height)


def write(kiosk: Kiosk, ink: Ink, *, fast: bool) -> Script:
    """Write ink whose x and y are millimetres on the tablet."""
    decoder = PenDecoder(stand_in_tablet(kiosk.projection.area), Profile())
    due: list[PenSample] = []
    touching = False
    for sample in decoder.decode(pen_events(ink, kiosk.now_s)):
        if sample.touching != touching or not (fast or sample.t_s <= kiosk.clock()):
            kiosk.pen(due)
            due, touching = [], sample.touching
            yield sample.t_s
        due.append(sample)
    kiosk.pen(due)


def onto_pad(ink: Ink, pad: WritingPad) -> Ink:
    """Move and scale ink, in true shape, to sit on the pad's lines."""
    if not ink.strokes:
        return ink
    corner, room = np.reshape(pad.projection.area_mm(inset(pad.rect, pad.rect.h // 20)), (2, 2))
    low, high = bounds(ink.points)
    size = np.maximum(high - low, 1e-100)
    lines, own = pad.ruling, ink.ruling
    if own:
        scale = (lines.baseline - lines.x_height) / (own.baseline - own.x_height)
    else:
        scale = (lines.baseline - lines.ascender) / max(size[1], min(size[0], 3 * size[1]) / 2)
    scale = min(scale, *(room / size))
    top = lines.baseline - ((own.baseline if own else high[1]) - low[1]) * scale
    spare = room - size * scale
    start = corner + np.array([spare[0] / 2, np.clip(top - corner[1], 0, max(spare[1], 0))])
    strokes = [np.column_stack(((s[:, :2] - low) * scale + start, s[:, 2:])) for s in ink.strokes]
    return ink.with_strokes(strokes).replace(unit="mm", ruling=lines)
