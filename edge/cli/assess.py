from pathlib import Path
from typing import TYPE_CHECKING

import click

from edge.assessment.strictness import DEFAULT_STRICTNESS, STRICTNESS
from edge.cli import _options
from edge.cli._progress import counted
from edge.errors import InkedgeError
from edge.translation import _

if TYPE_CHECKING:
    from edge.assessment.verdict import Verdict


@click.command("assess")
@_options.ink_file
@click.option(
    "--alphabet",
    "-a",
    default="lower",
    show_default=True,
    help="The style of the small letters, such as lower or cursive, or a rule base's path. "
    "Capitals and digits are always known.",
)
@click.option(
    "--strictness",
    "-s",
    type=click.Choice(list(STRICTNESS), case_sensitive=False),
    default=DEFAULT_STRICTNESS,
    show_default=True,
    help="How far from the form a letter may be. Legibility is the same at each level.",
)
@click.option("--prompt", help="Check every sample against this text, not against its label.")
@_options.language
@_options.data_dir
@_options.as_json
def command(
    file: Path, alphabet: str, strictness: str, prompt: str | None, data_dir: Path, as_json: bool
) -> None:
    from edge.assessment.assessor import Assessor
    from edge.formats import read_ink

    assessor = Assessor.load(alphabet, strictness, data_dir)
    for number, ink in enumerate(counted(read_ink(file), printed=True), 1):
        try:
            verdict = assessor.assess(ink, prompt)
        except InkedgeError as error:
            raise InkedgeError(f"{file}, sample {number}: {str(error).rstrip('.')}.") from None
        if as_json:
            _options.print_json(verdict.as_json())
        else:
            click.echo(f"{number:>5}  {_summary(verdict)}")


def _summary(verdict: "Verdict") -> str:
    reading = _("legible") if verdict.legible else _("not legible")
    faults = ", ".join(verdict.faults) or _("well formed")
    width = len(_("not legible"))
    return f"{verdict.label!r:<5} {reading:<{width}}  {faults:<24}  {verdict.tip}"
