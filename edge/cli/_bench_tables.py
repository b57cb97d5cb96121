"""The bench's records as tables for a terminal."""

from edge.cli._terminal import print_table
from edge.diagnostics.bench import Record

_POINTS = ("p50", "p95", "p99", "max")
_STAGE_TITLES = {"handed_over": "= handed over", "total": "= with present"}
_STAGE_ORDER = ("read", "split", "recognize", "draw", "handed_over", "present", "total")


def print_run(run: Record) -> None:
    board, after, model, ink = run["board"], run["board_after"], run["model"], run["ink"]
    latency, accuracy = run["latency_ms"], run["accuracy"]
    emulated = ", EMULATED: these are not a real board's timings" if board["emulated"] else ""
    source = ink["source"] if isinstance(ink["source"], str) else ", ".join(ink["source"])
    heat = f"{board['temperature_c']} °C, then {after['temperature_c']} °C"
    facts = {
        "Board": f"{board['model']}, {board['machine']}, {board['cores']} cores{emulated}",
        "Governor": board["governor"],
        "Temperature": None if board["temperature_c"] is None else heat,
        "Throttling": _throttling(board, after),
        "Display": "{} at {}x{}".format(run["display"]["driver"], *run["display"]["size"]),
        "Model": f"{model['alphabet']}, {model['size_bytes']:,} bytes, {model['kernel']} kernel",
        "Ink": f"{source}: {ink['glyphs']} glyphs, seed {ink['seed']}, hash {ink['sha256'][:12]}",
        "Memory": f"{run['resident_mb']} MB resident",
        "CPU-s a glyph": run["cpu_s_per_glyph"],
        "CPU-s an idle hour": run["cpu_s_per_idle_hour"],
    }
    if accuracy:
        facts["Accuracy"] = f"{accuracy['share']:.2%} of {accuracy['samples']:,} samples"
    for name, fact in facts.items():
        print(f"{name:<20}{'not measured' if fact is None else fact}")
    for state in ("warm", "cold"):
        stages = latency[state]
        lines = {_STAGE_TITLES.get(stage, stage): stages[stage] for stage in _STAGE_ORDER}
        _print_percentiles(f"Pen lift to answer, {state} (ms)", lines)
    _print_percentiles(
        "Also",
        {
            "pen move to ink (ms)": latency["live_ink"],
            "end-of-letter wait (ms)": run["end_of_letter_wait_ms"],
            "wait's end to final answer (ms)": latency["final_answer"],
            "features alone (us)": run["alone_us"]["features"],
            "rules alone (us)": run["alone_us"]["rules"],
            "both in one call (us)": run["alone_us"]["recognize"],
        },
    )
    print(
        f"\n{'Within' if run['within_budget'] else 'OVER'} the budget of {run['budget_ms']:g} ms: "
        f"p99 {latency['all']['p99']:.1f} ms, first result {latency['first_result']:.1f} ms.\n"
        "That is the provisional answer; the final one comes after the end-of-letter wait."
    )


def _throttling(before: Record, after: Record) -> str | None:
    if after["throttling"] is None and after["low_voltage"] is None:
        return None
    sagged = ["low voltage"] if before["low_voltage"] or after["low_voltage"] else []
    return ", ".join(after["throttling"] or sagged) or "no"


def print_comparison(comparison: Record) -> None:
    print_table(
        "",
        ("Figure", "before", "after", "ratio"),
        (
            (name, f"{pair['before']:g}", f"{pair['after']:g}", f"{pair['ratio'] or '-'}")
            for name, pair in comparison["figures"].items()
            if not name.endswith((".p95", ".max"))
        ),
    )
    for name, (before, after) in comparison["differing_conditions"].items():
        print(f"The runs differ in {name}: {before}, then {after}")


def _print_percentiles(title: str, lines: dict[str, Record | None]) -> None:
    print_table(
        "",
        (f"{title:<32}", *(f"{head:>8}" for head in (*_POINTS, "count"))),
        (
            (name, *(f"{found[point]:.2f}" for point in _POINTS), str(found["count"]))
            for name, found in lines.items()
            if found
        ),
    )


def print_sweep(record: Record) -> None:
    print_table(
        f"Tested on {record['ink']['tested_on']}",
        ("grid side", "rules a symbol", "bytes", "accuracy", "us a glyph"),
        (
            (
                point["grid_side"],
                point["rules_per_symbol"],
                f"{point['size_bytes']:,}",
                f"{point['accuracy']:.1%}",
                f"{point['median_us']:.1f}",
            )
            for point in record["sweep"]
        ),
    )
