from pathlib import Path
from typing import IO

import click

from edge.cli import _options, _records
from edge.cli._progress import working


@click.command("export")
@_records.target
@_options.data_dir
@click.option("--pupil", "who", multiple=True, help="Only this name, code or id. May be repeated.")
@_records.passphrase_file
def command(
    target: Path, data_dir: Path, who: tuple[str, ...], passphrase_file: IO[str] | None
) -> None:
    """OUT's extension chooses: any ink format, or .csv for the spreadsheet of verdicts. A name
    that ends in points.csv gets a row for each point of the ink. Add .age to encrypt it.
    """
    from edge.records.export import export
    from edge.records.store import Store

    with Store.open_existing(data_dir) as store:
        pupils = [_records.find_pupil(store, wanted) for wanted in who] or None
        passphrase = _records.passphrase_for([target], passphrase_file, new=True)
        with working("Exporting") as retitle:

            def show(done: int, total: int) -> None:
                retitle(f"Measuring new tries: {done} of {total}" if done < total else "Exporting")

            exported = export(store, target, pupils, passphrase, show)
        click.echo(exported, err=True)
