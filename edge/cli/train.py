from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from edge.cli import _methods, _options
from edge.cli._progress import counted


@click.command("train")
@click.argument("files", type=_options.PATH, nargs=-1, metavar="FILE...")
@click.option("--output", "-o", type=_options.PATH, required=True, metavar="RULES")
@_methods.options("default", "How to learn; docs/methods.md describes each.")
@click.option(
    "--verdicts",
    is_flag=True,
    help="mlp: learn from the stored tries whose verdict a teacher confirmed or overruled.",
)
@click.option(
    "--add-to",
    metavar="ALPHABET",
    help="Add the symbols to a shipped alphabet or a rule base, whose own rules stay as they are.",
)
@_options.data_dir
def command(
    files: tuple[Path, ...],
    output: Path,
    verdicts: bool,
    add_to: str | None,
    data_dir: Path,
    **settings: Any,
) -> None:
    from edge.cli._terminal import progress_bar
    from edge.files import whole_file
    from edge.formats.labelled import read_labelled
    from edge.learning.teaching import extended, too_alike
    from edge.recognition.recognizer import Recognizer

    method = _methods.chosen(**settings)
    if not (files or verdicts):
        raise click.UsageError("Missing argument 'FILE...'.")
    _options.refuse_to_overwrite(output, *files)
    base = None
    if add_to is not None:
        if method.name != "default":
            raise click.UsageError("--add-to needs the default method.")
        _options.refuse_given(["grid_side"], "cannot change with --add-to")
        base = Recognizer.load(add_to).rule_base
        method = replace(method, fit=partial(extended, base))
    given = list(counted(read_labelled(files)))
    inks = [ink for ink in given if len(ink.points)]
    if empty := len(given) - len(inks):
        click.echo(f"Samples left out because the pen never touched: {empty}.", err=True)
    if verdicts:
        inks += _methods.teachers_verdicts(method, data_dir, output)
    # Opened first, so that a bad path is found before the work and not after it.
    with whole_file(output) as file, progress_bar("Training") as advance:
        model = method.train(inks, advance)
        size_bytes = file.write(model.to_bytes())
    click.echo(
        f"Wrote {output}: {_methods.summary(model, inks)}, "
        f"{size_bytes / 1000:.0f} KB, from {len(inks):,} samples."
    )
    for one, other in too_alike(inks, base) if method.name == "default" else ():
        click.echo(
            f'Warning: "{one}" and "{other}" are too alike, and will be mixed up. '
            "Write one of them another way.",
            err=True,
        )
