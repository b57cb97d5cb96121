import sys
import textwrap
from pathlib import Path

import click

from edge.cli import _options

FAILED = 1
CHECKS = (
    *("settings", "tablet", "permissions", "display", "touch"),
    *("kernel", "disk", "clock", "throttling", "latency"),
)

_COLOURS = {"ok": "green", "unknown": None, "warn": "yellow", "fail": "red"}
_INDENT = " " * 21


@click.command("doctor")
@click.argument("checks", nargs=-1, type=click.Choice(CHECKS), metavar="[CHECK]...")
@click.option(
    "--record", type=_options.PATH, metavar="FILE.evemu", help="Record the tablet instead."
)
@click.option(
    "--seconds",
    type=click.FloatRange(0.1, 600),
    default=15.0,
    show_default=True,
    help="How long to record.",
)
@click.option("--panels", is_flag=True, help="List the panels that the settings may name.")
@_options.device
# Not the shared option, whose default needs the settings to be free of mistakes.
@click.option("--data", "data_dir", type=_options.PATH, help="The folder of records and forms.")
@_options.as_json
def command(
    checks: tuple[str, ...],
    record: Path | None,
    seconds: float,
    panels: bool,
    device: str | None,
    data_dir: Path | None,
    as_json: bool,
) -> None:
    """The checks are settings, tablet, permissions, display, touch, kernel, disk, clock,
    throttling and latency. It exits with 1 if any fails.
    """
    from edge.settings import load_settings, shipped_panels

    if not record:
        _options.refuse_given(["seconds"], "needs --record")
    if panels:
        for name, panel in shipped_panels().items():
            if as_json:
                _options.print_json({"panel": name, **panel})
            else:
                click.echo(f"{name:<17}{panel['title']}")
    elif record:
        _record(record, device or load_settings().device, seconds)
    elif not _examine(checks or CHECKS, data_dir, device, as_json):
        click.get_current_context().exit(FAILED)


def _examine(
    checks: tuple[str, ...], data_dir: Path | None, device: str | None, as_json: bool
) -> bool:
    from edge.diagnostics.doctor import Doctor, Status

    healthy = True
    for name, finding in Doctor(data_dir, device).examine(checks):
        healthy &= finding.status is not Status.FAIL
        if as_json:
            _options.print_json({"check": name, **finding._asdict()})
            sys.stdout.flush()
            continue
        mark = click.style(f"{finding.status:<8}", _COLOURS[finding.status], bold=True)
        said = [finding.found, *([f"Cure: {finding.cure}"] if finding.cure else [])]
        lines = (line for text in said for line in textwrap.wrap(text, 79, break_long_words=False))
        click.echo(f"{mark}{name:<13}" + f"\n{_INDENT}".join(lines))
    return healthy


def _record(path: Path, device: str | None, seconds: float) -> None:
    from edge.diagnostics.tablet import opened_tablet, record
    from edge.files import whole_file
    from edge.formats.evemu import write_recording

    if path.suffix.lower() != ".evemu":
        raise click.UsageError(f"{path}: a recording's name must end in .evemu.")
    with opened_tablet(device) as node, whole_file(path) as file:
        name = node.description.name
        click.echo(f'Recording "{name}" for {seconds:g} s. Write now; Ctrl-C ends it.', err=True)
        recording = record(node, seconds)
        write_recording(file, recording)
    click.echo(f"Wrote {len(recording.events):,} events to {path}.", err=True)
