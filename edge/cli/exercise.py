from pathlib import Path

import click

from edge.cli import _options
from edge.cli._progress import counted
from edge.errors import InkedgeError
from edge.translation import _

_SHEETS = (".pdf", ".png", ".svg")


@click.group("exercise")
def command() -> None:
    pass


@command.command()
@click.argument("kind")
@click.argument("targets", type=_options.PATH, nargs=-1, required=True, metavar="OUT...")
@click.option("--level", type=int, default=1, show_default=True, help="From 1, the easiest, to 5.")
@click.option("--seed", type=int, default=0, show_default=True, help="Picks the layout.")
@click.option(
    "--area",
    type=(float, float),
    default=(150, 90),
    show_default=True,
    metavar="WIDTH HEIGHT",
    help="In mm, from the tablet's top left corner.",
)
@click.option("--text", help="The words to copy.  [default: chosen by level and seed]")
@click.option(
    "--alphabet", "-a", "style", default="lower", help="The style to copy in, such as cursive."
)
@click.option("--seconds", type=float, help="The time allowed for copying.  [default: 60]")
@_options.language
@_options.data_dir
def make(
    kind: str,
    targets: tuple[Path, ...],
    level: int,
    seed: int,
    area: tuple[float, float],
    text: str | None,
    style: str,
    seconds: float | None,
    data_dir: Path,
) -> None:
    """Make an exercise. KIND is dots, path, loops, spiral or copying.

    Each OUT is .jsonl, as ink to score against, or .pdf, .png or .svg, as a true-size sheet.
    """
    from edge.assessment.exercises import generate
    from edge.formats import write_ink
    from edge.forms.book import FormBook

    book = FormBook.load(data_dir)
    exercise = generate(
        kind.lower(), (0, 0, *area), level, seed, text=text, style=style, seconds=seconds, book=book
    )
    for target in targets:
        if not target.name.lower().endswith((".jsonl", ".jsonl.gz", *_SHEETS)):
            raise InkedgeError(f"{target}: the name must end in .jsonl, {', '.join(_SHEETS)}.")
    for target in targets:
        if target.suffix.lower() in _SHEETS:
            from edge.assessment.exercises.sheet import save_sheet

            save_sheet(target, exercise)
        else:
            write_ink(target, [exercise.as_ink()])
    click.echo(_(exercise.instruction))


@command.command("score")
@click.argument("exercise_file", type=_options.PATH, metavar="EXERCISE")
@_options.ink_file
@_options.language
@_options.data_dir
@_options.as_json
def score_tries(exercise_file: Path, file: Path, data_dir: Path, as_json: bool) -> None:
    """Score each sample of FILE as a try at EXERCISE.

    EXERCISE is a .jsonl file from `make`.
    """
    from edge.assessment.exercises import Exercise, score
    from edge.formats import read_ink
    from edge.forms.book import FormBook
    from edge.ink import Ink

    made = next(read_ink(exercise_file), Ink.from_strokes([]))
    try:
        exercise = Exercise.from_ink(made)
    except InkedgeError as error:
        raise InkedgeError(f"{exercise_file}: {error}.") from None
    book = FormBook.load(data_dir)
    for number, ink in enumerate(counted(read_ink(file), printed=True), 1):
        try:
            if ink.unit is None and ink.strokes and not exercise.area.is_near(ink.xy):
                raise InkedgeError(
                    "the ink has no unit, and as millimetres it lies far off the exercise. "
                    "Give the tablet its size with `inkedge calibrate size`."
                )
            scored = score(exercise, ink, book=book)
        except InkedgeError as error:
            raise InkedgeError(f"{file}, sample {number}: {error}") from None
        if as_json:
            _options.print_json(scored.as_json())
        else:
            place = " (at {:.0f}, {:.0f} mm)".format(*scored.place) if scored.place else ""
            click.echo(f"{number}: {scored.score:4.0%}  {scored.tip}{place}")
