from itertools import islice
from pathlib import Path

import click

from edge.cli import _options
from edge.cli._progress import counted
from edge.errors import InkedgeError

_PICTURE_KINDS = ("png", "svg", "pdf")
_PICTURED_SAMPLES = 12


@click.command("explain")
@_options.ink_file
@_options.alphabet
@_options.only
@click.option("--sample", type=click.IntRange(1), help="Explain this sample alone; the first is 1.")
@click.option(
    "--picture",
    "-o",
    type=_options.PATH,
    help=f"Also draw the first {_PICTURED_SAMPLES} explanations to a .png, .svg or .pdf file.",
)
@_options.as_json
def command(
    file: Path,
    alphabet: str,
    only: str | None,
    sample: int | None,
    picture: Path | None,
    as_json: bool,
) -> None:
    from edge.files import whole_file
    from edge.formats import read_ink
    from edge.ink import Ink
    from edge.recognition.explanation import Explanation, explain
    from edge.reports.text_picture import text_picture

    kind = picture.suffix[1:].lower() if picture else ""
    if picture and kind not in _PICTURE_KINDS:
        raise InkedgeError(f"{picture}: unknown kind of picture. Name it .png, .svg or .pdf.")
    recognizer = _options.load_recognizer(alphabet, only)
    pictured: list[tuple[Ink, Explanation]] = []
    for number, ink in islice(
        enumerate(counted(read_ink(file), printed=True), 1), (sample or 1) - 1, sample
    ):
        explanation = explain(recognizer, ink)
        if len(pictured) < _PICTURED_SAMPLES:
            pictured.append((ink, explanation))
        if as_json:
            _options.print_json(explanation.as_json())
        else:
            marks = {str(n): r.spot for n, r in enumerate(explanation.reasons, 1) if r.spot}
            print(f"Sample {number}", text_picture(ink, marks), *explanation.lines(), "", sep="\n")
    if not pictured:
        raise InkedgeError(f"{file}: there is no sample {sample or 1} to explain.")
    if picture:
        from edge.reports.explanation_picture import draw

        with whole_file(picture) as target:
            draw(pictured, target, kind)
