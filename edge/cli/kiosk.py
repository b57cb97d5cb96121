import re
import sys
from typing import TYPE_CHECKING, Any

import click

from edge.cli import _options

if TYPE_CHECKING:
    from edge.recognition.result import Recognition


def _size(ctx: click.Context, option: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    sides = re.fullmatch(r"(\d{3,4})[xX×](\d{3,4})", text)
    if not sides or int(sides[1]) < 480 or int(sides[2]) < 320:
        raise click.BadParameter("give WIDTHxHEIGHT in pixels, 480x320 or larger.")
    return int(sides[1]), int(sides[2])


size = click.option(
    "--size",
    callback=_size,
    metavar="WxH",
    help="In pixels.  [default: the whole screen, or 800x480 on a desktop]",
)


def _print_at_once(result: "Recognition") -> None:
    _options.print_json(result.as_json())
    sys.stdout.flush()


@click.command("kiosk")
@click.option("--demo", is_flag=True, help="Play ink that the project writes itself.")
@click.option("--replay", type=_options.PATH, metavar="FILE", help="Play an ink file or recording.")
@click.option(
    "--alphabet",
    "-a",
    help="A shipped alphabet or a rule base's path.  [default: mixed; lower for a replay]",
)
@click.option("--fast", is_flag=True, help="Skip the waits of a demo or replay.")
@click.option("--once", is_flag=True, help="Exit at the end of the demo or replay, or at once.")
@_options.device
@size
@_options.data_dir
@click.option("--screenshot", type=_options.PATH, metavar="PNG", help="Save the screen on exit.")
@_options.as_json
def command(as_json: bool, **given: Any) -> None:
    if given["demo"] and given["replay"]:
        raise click.UsageError("Give --demo or --replay, not both.")
    from edge.kiosk.memory import lean_start

    with lean_start():
        from edge.kiosk.app import Options, run
        from edge.settings import load_settings

    settings = load_settings()
    given["device"] = given["device"] or settings.device
    run(Options(**given, settings=settings, print_result=_print_at_once if as_json else None))
