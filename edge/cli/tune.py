import signal
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from edge.cli import _methods, _options
from edge.errors import InkedgeError

if TYPE_CHECKING:
    from edge.ink import Ink
    from edge.recognition.published.fubar import Fubar

_TUNERS = ["bacterial", "colonies", "swarm", "big-bang", "imperialist"]
_STARTS = ["current", "triangles", "singletons", "nothing"]


@click.command("tune")
@_options.ink_files
@click.option(
    "--output", "-o", type=_options.PATH, required=True, metavar="RULES", help="To write."
)
@click.option("--alphabet", "-a", metavar="RULES", help="A FUBAR rule base to tune.")
@click.option("--tuner", type=click.Choice(_TUNERS), default="colonies", show_default=True)
@click.option(
    "--what",
    type=click.Choice(["sets", "weights", "both"]),
    default="sets",
    show_default=True,
    help="Which numbers may change.",
)
@click.option(
    "--start",
    type=click.Choice(_STARTS),
    default="current",
    show_default=True,
    help="The rules as they are, their cores shrunk, their middles alone, or random.",
)
@click.option("--test", "tests", type=_options.PATH, multiple=True, help="Other ink to measure on.")
@click.option("--plot", type=_options.PATH, help="The convergence plot.  [default: RULES.png]")
@_options.as_json
@_methods.options(
    "fubar-m",
    "Without --alphabet: what to train, then tune.",
    _methods.FUBARS,
    _methods.FUBAR_SETTINGS,
)
def command(
    files: tuple[Path, ...],
    output: Path,
    alphabet: str | None,
    tuner: str,
    what: str,
    start: str,
    tests: tuple[Path, ...],
    plot: Path | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Ctrl-C keeps the best so far."""
    from edge.cli._terminal import progress_bar
    from edge.evaluation.accuracy import evaluate
    from edge.evaluation.findings import convergence_chart
    from edge.files import whole_file
    from edge.formats.labelled import read_labelled
    from edge.learning.published.tuning import DEFAULT_EVALUATIONS, Tuning
    from edge.recognition.published.recognizer import PublishedRecognizer
    from edge.reports import study

    _options.refuse_to_overwrite(output, *files, *tests)
    plot = plot or Path(f"{output}.png")
    if plot.resolve() == output.resolve():
        raise click.UsageError(f"The plot would replace the rules, {output}. Name another --plot.")
    kind = study.picture_format(plot)
    inks, test_inks = list(read_labelled(files)), list(read_labelled(tests))
    before = _untuned(alphabet, inks, settings)
    evaluations = settings["evaluations"] or DEFAULT_EVALUATIONS
    tuning = Tuning(before, inks, what, start, evaluations, settings["seed"] or 0)
    stopped = False
    with whole_file(plot) as picture:
        with whole_file(output) as file:
            try:
                with progress_bar(f"Tuning ({tuner})") as advance:
                    tuning.run(tuner, advance)
            except KeyboardInterrupt:
                stopped = True
            after = tuning.best
            file.write(after.to_bytes())
        chart = convergence_chart({tuner: tuning.search.history})
        study.plot("Convergence", chart, picture, kind)

    report: dict[str, Any] = {"evaluations": tuning.search.spent, "stopped": stopped}
    lines = [f"Wrote {output} and {plot}, after {tuning.search.spent:,} evaluations."]
    for name, some in (("training", inks), ("test", test_inks)):
        if some:
            old, new = (evaluate(PublishedRecognizer(m), some).accuracy for m in (before, after))
            report[name] = {"samples": len(some), "before": old, "after": new}
            lines.append(f"Accuracy on the {name} ink: {old:.2%} before, {new:.2%} after.")
    if as_json:
        _options.print_json(report)
    else:
        click.echo("\n".join(lines))
    if stopped:
        click.get_current_context().exit(128 + signal.SIGINT)


def _untuned(alphabet: str | None, inks: list["Ink"], settings: dict[str, Any]) -> "Fubar":
    from edge.recognition.published.fubar import Fubar
    from edge.recognition.recognizer import Recognizer

    if alphabet:
        _options.refuse_given(set(settings) - {"seed", "evaluations"}, "cannot go with --alphabet")
        model = getattr(Recognizer.load(alphabet), "model", None)
    else:
        is_fubar = settings["method"].lower() in _methods.FUBARS
        model = _methods.chosen(**settings).train(inks) if is_fubar else None
    if not isinstance(model, Fubar):
        raise InkedgeError(
            f'"{alphabet or settings["method"]}" is no FUBAR rule base, and only those are tuned. '
            "Make one with `inkedge train --method fubar-m`."
        )
    return model
