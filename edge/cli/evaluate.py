from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from edge.cli import _methods, _options, _protocols
from edge.cli._progress import counted

if TYPE_CHECKING:
    from edge.evaluation.accuracy import Evaluation


@click.command("evaluate")
@_options.ink_files
@_options.alphabet
@_options.only
@_options.as_json
@_methods.options(None, "Train and test this method on the files, under a protocol.")
@_protocols.options
def command(
    files: tuple[Path, ...], alphabet: str, only: str | None, as_json: bool, **trial: Any
) -> None:
    """It tests an alphabet, or with --method a way to train."""
    from edge.evaluation.accuracy import evaluate
    from edge.formats.labelled import read_labelled

    if trial["method"]:
        _protocols.run(files, as_json, **trial)
        return
    _options.refuse_given(trial, "needs --method")
    recognizer = _options.load_recognizer(alphabet, only)
    evaluation = evaluate(recognizer, counted(read_labelled(files)))
    if as_json:
        _options.print_json(evaluation.as_json())
    else:
        _print_tables(evaluation)
    # Last, where the tables cannot push it out of sight.
    if foreign := sorted(set(evaluation.by_symbol) - set(recognizer.symbols)):
        shown = " ".join(foreign[:30]) + " ..." * (len(foreign) > 30)
        cure = "Is --alphabet the right one?"
        click.echo(f"Not in this alphabet, so counted as wrong: {shown}\n{cure}", err=True)


def _print_tables(evaluation: "Evaluation") -> None:
    from edge.cli._terminal import print_table

    for kind, tallies in (("symbol", evaluation.by_symbol), ("writer", evaluation.by_writer)):
        rows = [(name, t.samples, f"{t.accuracy:.1%}") for name, t in sorted(tallies.items())]
        if rows:
            print_table(f"By {kind}", (kind, "samples", "accuracy"), rows)
    answers = sorted(set().union(*evaluation.confusion.values()))
    print_table(
        "Confusion: a row for each label, a column for each answer",
        ("", *answers),
        [
            (label, *(row[answer] or "." for answer in answers))
            for label, row in sorted(evaluation.confusion.items())
        ],
    )
    print(f"\nAccuracy {evaluation.accuracy:.2%} of {evaluation.overall.samples:,} samples")
    if interval := evaluation.interval:
        print(f"95% interval over writers {interval[0]:.1%} to {interval[1]:.1%}")
    if (when_sure := evaluation.accepted.accuracy) is not None:
        print(f"Accepted {evaluation.accepted_share:.1%}, of which {when_sure:.2%} right")
    print(f"Expected calibration error {evaluation.calibration_error:.1%}")
