"""--method and its settings, for the commands that train."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from edge.errors import InkedgeError

if TYPE_CHECKING:
    from edge.ink import Ink
    from edge.learning.methods import Method, Trained

_Command = TypeVar("_Command", bound=Callable[..., Any])
FUBARS = [f"fubar-{v}" for v in ("1c", "1", "1h", "1w", "1wh", "1dw", "m", "mh", "per-letter")]
NAMES = ["default", *FUBARS, "perceptron", "mlp"]


def _grid(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(\d+)[x×](\d+)", text.strip(), re.IGNORECASE)):
        raise ValueError("give columns and rows, as in 6x4")
    return int(found[1]), int(found[2])


# Each is a field of some method's settings. One that is not given keeps the method's own value.
SETTINGS: dict[str, tuple[Any, str]] = {
    "seed": (click.IntRange(0), "Seeds all that is random.  [default: 0]"),
    "grid_side": (int, "For the default method: cells along a side."),
    "rules_per_symbol": (click.IntRange(1, 64), "For the default method.  [default: fits the ink]"),
    "steps": (click.IntRange(1), "For the default method: batches to learn from."),
    "grid": (_grid, "For fubar and perceptron: columns and rows, as in 6x4."),
    "distance": (float, "For fubar: between kept points, as a share of the bounding square."),
    "pc": (float, "For fubar: the membership of the least and greatest training values."),
    "core": (click.Choice(["q1-q3", "q2-q3"]), "For fubar: the quartiles that bound the core."),
    "per_letter_grids": (bool, "For fubar: each rule takes its own best grid."),
    "evaluations": (click.IntRange(1), "For fubar: how many rule bases a tuner may try."),
    "rate": (float, "For perceptron and mlp: the learning rate."),
    "epochs": (click.IntRange(1), "For perceptron and mlp: the most passes over the ink."),
    "hidden": (click.IntRange(1), "For mlp: hidden units."),
    "outputs": (click.IntRange(1, 2), "For mlp: output units, for a choice between two."),
    "activation": (click.Choice(["bipolar", "binary", "arctan", "gaussian"]), "For mlp."),
    "tolerance": (float, "For mlp: how near its target an output must be."),
    "pressure": (bool, "For mlp: read pressure, where every sample has it.  [default: on]"),
}
FUBAR_SETTINGS = ("seed", "grid", "distance", "pc", "core", "per_letter_grids", "evaluations")


def options(
    default: str | None,
    about: str,
    methods: Sequence[str] = NAMES,
    settings: Sequence[str] = tuple(SETTINGS),
) -> Callable[[_Command], _Command]:
    def add(command: _Command) -> _Command:
        for name in reversed(settings):
            flag, (kind, text) = name.replace("_", "-"), SETTINGS[name]
            if kind is bool:
                command = click.option(f"--{flag}/--no-{flag}", default=None, help=text)(command)
            else:
                metavar = "CxR" if kind is _grid else None
                command = click.option(f"--{flag}", type=kind, metavar=metavar, help=text)(command)
        text = f"{about} One of {', '.join(methods)}."
        return click.option("--method", default=default, show_default=True, help=text)(command)

    return add


def chosen(method: str, **settings: Any) -> "Method":
    from edge.learning.methods import method_named

    given = {name: value for name, value in settings.items() if value is not None}
    return method_named(method).changed(**given)


def summary(model: "Trained", inks: Sequence["Ink"]) -> str:
    from edge.recognition.published.mlp import ANY_LETTER, Mlp
    from edge.recognition.rule_base import RuleBase

    if isinstance(model, Mlp) and ANY_LETTER not in model.specialists:
        if lacking := sorted({str(ink.label) for ink in inks} - set(model.specialists)):
            left_out = " ".join(lacking)
            click.echo(f"Left out, for want of both typical and atypical ink: {left_out}", err=True)
        return f"networks for {' '.join(model.specialists)}"
    rules = f", {len(model.rules.sets)} rules" if isinstance(model, RuleBase) else ""
    return f"{len(model.symbols)} symbols{rules}"


def teachers_verdicts(method: "Method", data_dir: Path, output: Path) -> list["Ink"]:
    from edge.cli._records import check_target
    from edge.records.judged import judged_inks
    from edge.records.store import Store

    if method.name != "mlp":
        raise click.UsageError("--verdicts needs --method mlp.")
    with Store.open_existing(data_dir) as store:
        check_target(output, store)
        inks = judged_inks(store)
    if not inks:
        raise InkedgeError(
            f"{data_dir}: no teacher has confirmed or overruled a verdict yet. "
            "Mark some tries in the kiosk's teacher menu."
        )
    return inks
