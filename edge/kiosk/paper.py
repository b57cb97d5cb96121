"""Where the paper and its lines lie on the screen. The printed sheet is ruled from the same."""

from collections.abc import Sequence

from pygame import Rect

from edge.devices.pen import Area
from edge.errors import InkedgeError
from edge.ink import Ruling
from edge.kiosk.pointer import Projection
from edge.kiosk.toolkit import Theme, columns, inset, rows
from edge.kiosk.toolkit.pad import ruling_filling
from edge.translation import _

Box = tuple[float, float, float, float]  # left, top, right and bottom, in millimetres

MAX_SHEET_MM = (265, 170)  # with its words, it then fits both A4 and US Letter

_WIDEST_LETTER, _HIGHEST_ACCENT = 2.6, 0.6  # in x-heights: a cursive m, and the accent of Á


def free_writing_rows(rect: Rect, theme: Theme) -> list[Rect]:
    """The answer, the paper and the buttons."""
    return rows(rect, [theme.px(92, least=60), None, theme.target], theme.gap)


def by_hand(rect: Rect, widths: Sequence[int | None], theme: Theme, hand: str) -> list[Rect]:
    """Columns, mirrored for a left-hander."""
    order = -1 if hand == "left" else 1
    return columns(rect, widths[::order], theme.gap)[::order]


def try_places(rect: Rect, theme: Theme, hand: str) -> list[Rect]:
    """The top bar, the room to work in, and the buttons, which go on the writing hand's side."""
    top, body = rows(rect, [theme.target, None], theme.gap)
    return [top, *by_hand(body, [None, theme.target], theme, hand)]


def lesson_places(room: Rect, theme: Theme, hand: str, is_word: bool) -> list[Rect]:
    """The model's card and the paper."""
    if is_word:
        return rows(room, [room.h * 3 // 8, None], theme.gap)
    return by_hand(room, [room.w * 2 // 5, None], theme, hand)


def lesson_ruling(rect: Rect, projection: Projection, width: float = 0, rise: float = 0) -> Ruling:
    """The same lines for every shipped letter, since a printed sheet cannot follow a change.

    They close up on the baseline for a model with no room to spare for a wider hand. Its `width`,
    and its accents' `rise` over the top line, are in x-heights.
    """

    def x_height_px(width: float, rise: float) -> float:
        return min(rect.h / (3.3 + rise), rect.w / (1.25 * width + 1))

    usual_px = x_height_px(_WIDEST_LETTER, _HIGHEST_ACCENT)
    baseline_px = rect.centery + usual_px * (1 + _HIGHEST_ACCENT) / 2
    size_px = min(usual_px, x_height_px(width, rise))
    return Ruling(*(projection.to_mm(0, baseline_px + n * size_px)[1] for n in (-2, -1, 0, 1)))


def sheet_pages(size: tuple[int, int], area: Area) -> list[tuple[str, Box, Ruling]]:
    """Each layout's name, paper and lines, in millimetres on the tablet's writing area."""
    if not area.measured:
        raise InkedgeError(_("The tablet's size is unknown. Measure its true size first."))
    if area.width_mm > MAX_SHEET_MM[0] or area.height_mm > MAX_SHEET_MM[1]:
        words = _("A page holds up to {width} x {height} mm. Choose a smaller writing area.")
        raise InkedgeError(words.format(width=MAX_SHEET_MM[0], height=MAX_SHEET_MM[1]))
    theme, projection = Theme(size), Projection.onto(size, area)
    screen = inset(Rect((0, 0), size), theme.gap)

    def box(rect: Rect) -> Box:
        return (*projection.to_mm(*rect.topleft), *projection.to_mm(*rect.bottomright))

    pages = []
    for is_word, kind in ((False, _("Letters")), (True, _("Words"))):
        for hand, whose in (("right", _("Right-handed")), ("left", _("Left-handed"))):
            paper = lesson_places(try_places(screen, theme, hand)[1], theme, hand, is_word)[1]
            pages.append((f"{kind} · {whose}", box(paper), lesson_ruling(paper, projection)))
    paper = free_writing_rows(screen, theme)[1]
    return [*pages, (_("Free writing"), box(paper), ruling_filling(paper, projection))]
