import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from edge.cli import _options
from edge.cli.kiosk import size

if TYPE_CHECKING:
    from edge.diagnostics.calibration import Guide

REFUSED = 1
_STEPS = ("nib", "size", "area", "pressure", "touch")


def _area(
    ctx: click.Context, option: click.Parameter, text: str | None
) -> tuple[float, float] | None:
    if text is None:
        return None
    sides = re.fullmatch(r"(\d+(?:\.\d+)?)[xX×](\d+(?:\.\d+)?)", text)
    if not sides or min(map(float, sides.groups())) < 10:
        raise click.BadParameter("give WIDTHxHEIGHT in millimetres, such as 152x95.")
    return float(sides[1]), float(sides[2])


@click.command("calibrate")
@click.argument("steps", nargs=-1, type=click.Choice(_STEPS))
@click.option(
    "--hand", type=click.Choice(["left", "right"]), help="For left, the tablet lies upside down."
)
@click.option("--forget", is_flag=True, help="Forget this tablet's and the panel's calibration.")
@click.option("--sheet", type=_options.PATH, metavar="PDF", help="Write the ruled sheet to print.")
@click.option("--area", callback=_area, metavar="WxH", help="In mm, for a sheet with no tablet.")
@_options.device
@size
@_options.data_dir
def command(
    steps: tuple[str, ...],
    hand: str | None,
    forget: bool,
    sheet: Path | None,
    area: tuple[float, float] | None,
    device: str | None,
    size: tuple[int, int] | None,
    data_dir: Path,
) -> None:
    """With no step or option, it offers each step in turn. It exits with 1 if a fit is refused."""
    from edge.diagnostics.calibration import Guide

    if area and not sheet:
        raise click.UsageError("--area is the size of a sheet. Give --sheet PDF too.")
    if sheet and sheet.suffix.lower() != ".pdf":
        raise click.UsageError(f"{sheet}: the sheet is a PDF, so its name must end in .pdf.")
    guide = Guide(data_dir, device, size, click.echo)
    if forget:
        guide.forget()
    if hand:
        guide.turn(hand)
    kept = [guide.take(step) for step in steps]
    if not (steps or hand or forget or sheet):
        kept = [_offer(guide, step, title) for step, title in guide.offers().items()]
        click.echo("For the ruled sheet to lay on the tablet: inkedge calibrate --sheet sheet.pdf")
    if sheet:
        guide.write_sheet(sheet, area)
    if not all(kept):
        click.get_current_context().exit(REFUSED)


def _offer(guide: "Guide", step: str, title: str) -> bool:
    """False if the step was left with its fit refused."""
    if not click.confirm(f"{title}?", default=True):
        return True
    while not guide.take(step):
        if not click.confirm("Try again?", default=True):
            return False
    return True
