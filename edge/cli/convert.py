from pathlib import Path

import click

from edge.cli import _options
from edge.cli._progress import counted


@click.command("convert")
@click.argument("source", type=_options.PATH, metavar="IN")
@click.argument("target", type=_options.PATH, metavar="OUT")
def command(source: Path, target: Path) -> None:
    """IN is a .jsonl, .inkml, .xml, .dat (UNIPEN), .svc, .csv, .evemu or .evtest file, or a folder
    of them. OUT is .jsonl, .inkml, .svc, .csv, .svg or .png. Either may add .gz. An SVC file
    holds one sample, so for several OUT becomes a folder.
    """
    from edge.formats import read_ink, write_ink

    _options.refuse_to_overwrite(target, source)
    write_ink(target, counted(read_ink(source)))
