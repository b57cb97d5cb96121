"""`inkedge evaluate --method`: train and test under a protocol."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from edge.cli import _methods, _options
from edge.cli._progress import counted

_Command = TypeVar("_Command", bound=Callable[..., Any])
_SHOWN = ("mean", "standard_error", "deviation", "least", "most", "no_match")


def _searched(ctx: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> Any:
    searched = {}
    for text in texts:
        flag, _, values = text.partition("=")
        if (name := flag.strip().replace("-", "_")) not in _methods.SETTINGS or not values:
            raise click.BadParameter("give a setting and its values, as in pc=0.5,0.7")
        kind = click.types.convert_type(_methods.SETTINGS[name][0])
        searched[name] = [kind.convert(value.strip(), option, ctx) for value in values.split(",")]
    return searched


_OPTIONS = (
    click.option(
        "--protocol",
        type=click.Choice(["holdout", "k-fold", "leave-one-out", "leave-writers-out"]),
        help="[default: leave-writers-out where the writers are known, else k-fold]",
    ),
    click.option(
        "--folds",
        type=click.IntRange(2),
        default=10,
        show_default=True,
        help="Folds, groups of writers, or repeats of the 70/30 holdout.",
    ),
    click.option(
        "--search",
        multiple=True,
        callback=_searched,
        metavar="SETTING=A,B",
        help="Try these values of a setting. Given several times, every combination is tried.",
    ),
    click.option("--compare-pressure", is_flag=True, help="Run with pressure, then without."),
    click.option(
        "--reruns",
        type=click.IntRange(2),
        help="Instead of the folds: rerun one split this often with new seeds, "
        "then one seed with new splits.",
    ),
)


def options(command: _Command) -> _Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def run(
    files: tuple[Path, ...],
    as_json: bool,
    protocol: str | None,
    folds: int,
    search: dict[str, list[Any]],
    compare_pressure: bool,
    reruns: int | None,
    **settings: Any,
) -> None:
    from edge.cli._terminal import print_table, progress_bar
    from edge.evaluation.protocols import Protocol, conditions
    from edge.formats.labelled import read_labelled

    _options.refuse_given(("alphabet", "only"), "cannot go with --method, which trains afresh")
    method, inks = _methods.chosen(**settings), list(counted(read_labelled(files)))
    plan = Protocol.for_ink(inks, protocol, folds, method.settings.seed)
    trials = conditions(method, inks, plan, search, compare_pressure, reruns)
    results = []
    for trial in trials:
        with progress_bar(trial.title or method.name) as advance:
            results.append((trial, trial.run(advance).as_json()))
        if as_json:
            head = {"method": method.name, "protocol": plan.name, "settings": trial.settings}
            _options.print_json({**head, **results[-1][1]})
    if as_json:
        return
    print_table(
        f"{method.name}, {plan.name}, {len(inks):,} samples",
        ("", "runs", *(name.replace("_", " ") for name in _SHOWN)),
        [
            (trial.title or "accuracy", len(found["runs"]), *(f"{found[n]:.2%}" for n in _SHOWN))
            for trial, found in results
        ],
    )
    if search:
        best = max(results, key=lambda result: result[1]["mean"])[0]
        print(f"\nBest: {best.title}. It was chosen on this ink, so measure it again on other ink.")
