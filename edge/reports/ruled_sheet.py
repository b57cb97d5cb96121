"""The screen's lines on paper, at true size, to lay on the tablet. Not for the kiosk process."""

from collections.abc import Sequence
from dataclasses import astuple
from importlib import resources
from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle

from edge.devices.pen import Area
from edge.files import whole_file
from edge.ink import Ruling
from edge.ink.units import MM_PER
from edge.translation import _

Page = tuple[str, tuple[float, float, float, float], Ruling]  # its name, paper and lines

A4_MM = (297, 210)
CHECK_MM = 100

_TEXT, _RULE, _BASELINE, _BAND, _MARGIN = "#1e2d48", "#7f97b5", "#d9604e", "#eef5ff", "#f1f3f6"


def save_ruled_sheet(path: Path, area: Area, pages: Sequence[Page]) -> None:
    with whole_file(path) as file, PdfPages(file, metadata={"CreationDate": None}) as document:
        for page in pages:
            document.savefig(draw_page(area, page))


def draw_page(area: Area, page: Page) -> Figure:
    """Its axes are millimetres from the writing area's top left corner."""
    name, (left, top, right, bottom), ruling = page
    (page_w, page_h), width, height = A4_MM, area.width_mm, area.height_mm
    figure = Figure(figsize=(page_w / MM_PER["in"], page_h / MM_PER["in"]))
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    axes.set_xlim((width - page_w) / 2, (width + page_w) / 2)
    axes.set_ylim((height + page_h) / 2, (height - page_h) / 2)
    axes.add_patch(Rectangle((0, 0), width, height, fc=_MARGIN, ec=_TEXT, ls="--", lw=0.6))
    paper = (left, top), right - left, bottom - top
    axes.add_patch(Rectangle(*paper, fc="white", lw=0))
    x_height = ruling.baseline - ruling.x_height
    axes.add_patch(Rectangle((left, ruling.x_height), right - left, x_height, fc=_BAND, lw=0))
    axes.add_patch(Rectangle(*paper, fill=False, ec=_RULE, lw=0.6))
    looks = ((_RULE, 0.9, "-"), (_RULE, 0.9, "--"), (_BASELINE, 1.8, "-"), (_RULE, 0.4, "-"))
    for y, (colour, weight, style) in zip(astuple(ruling), looks, strict=True):
        axes.plot((left, right), (y, y), color=colour, lw=weight, ls=style, solid_capstyle="butt")
    font = FontProperties(fname=str(resources.files("edge") / "data/fonts/Andika-Regular.ttf"))
    check = _("Print at 100%. The bar below must be {length} mm long.").format(length=CHECK_MM)
    for y, size, words in (
        (top / 2, 12, name),
        (-4, 9, _("Cut along the dashes, and lay the sheet on the tablet's writing area.")),
        (height + 5, 9, check),
    ):
        axes.text(width / 2, y, words, font=font, size=size, color=_TEXT, ha="center", va="center")
    ends = ((width - CHECK_MM) / 2, (width + CHECK_MM) / 2)
    axes.plot(ends, [height + 10] * 2, color=_TEXT, lw=0.8, marker="|", ms=8)
    return figure
