from pathlib import Path
from typing import IO

import click

from edge.cli import _options, _records
from edge.cli._progress import working
from edge.errors import InkedgeError


@click.command("report")
@_records.target
@_options.data_dir
@click.option("--pupil", "who", help="Report on the child of this name, code or id.")
@_options.language
@_records.passphrase_file
def command(target: Path, data_dir: Path, who: str | None, passphrase_file: IO[str] | None) -> None:
    """Add .age to OUT's name to encrypt it."""
    from edge.records.encryption import plain_name
    from edge.records.store import Store
    from edge.reports.pages import write_report

    if plain_name(target).suffix.lower() not in (".html", ".htm"):
        raise InkedgeError(f"{target}: end the name in .html. For a PDF, print it from a browser.")
    with Store.open_existing(data_dir) as store:
        pupil = None if who is None else _records.find_pupil(store, who)
        passphrase = _records.passphrase_for([target], passphrase_file, new=True)
        with working("Writing the report"):
            write_report(store, target, pupil, passphrase)
