from pathlib import Path

import click

from edge.cli import _options
from edge.errors import InkedgeError


@click.command("pin")
@_options.data_dir
@click.option("--reset", is_flag=True, help="Choose a new PIN without knowing the old one.")
def command(data_dir: Path, reset: bool) -> None:
    from edge.records.pin import PinLock
    from edge.records.store import require_owner

    lock = PinLock(data_dir)
    if not reset:
        is_set, not_set = "A PIN is set. --reset replaces it.", "No PIN is set. --reset sets one."
        click.echo(is_set if lock.is_set else not_set)
        return
    if not data_dir.is_dir():
        raise InkedgeError(f"{data_dir}: no such folder. Name the records' folder with --data.")
    require_owner(data_dir)
    lock.choose(click.prompt("New PIN", hide_input=True, confirmation_prompt=True, err=True))
    click.echo("The PIN is changed. Restart the kiosk to use it.")
