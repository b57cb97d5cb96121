"""The formation check on real letters: legibility, faults, synthetic faults and time."""

import time
from collections import Counter, defaultdict
from dataclasses import astuple
from pathlib import Path

import click
import numpy as np

from edge.assessment.assessor import Assessor
from edge.formats import read_ink
from edge.forms.form import RULING
from edge.forms.scribbles import scribble, zigzag
from edge.ink import Ink, Ruling
from tests.benchmarks.ink_sheet import save_ink_sheet
from tests.benchmarks.synthetic_faults import CHANGES, first_half

DATA = Path(__file__).parents[3] / "shared" / "data"
STYLES = ("digits", "upper", "lower")
HALF_IS_WHOLE = set("1Il")  # half a straight line is a straight line, where no ruling gives a size


def sampling_options(command):
    def made(context, option, folder):
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        return folder

    command = click.option("--data", type=Path, default=DATA)(command)
    command = click.option("--every", default=1, help="Take one sample in this many.")(command)
    return click.option("--sheets", type=Path, callback=made, help="A folder for pictures.")(
        command
    )


def share(flags):
    return f"{np.mean(flags):7.2%} of {len(flags):>6,}"


def commonest(pairs, count):
    """The highest rates among (name, flag) pairs."""
    flags = defaultdict(list)
    for name, flag in pairs:
        flags[name].append(flag)
    rates = Counter({name: np.mean(each) for name, each in flags.items() if any(each)})
    return ", ".join(f"{name} {rate:.0%}" for name, rate in rates.most_common(count))


def own_letters(samples, sheets):
    verdicts, spans_ms = [], []
    for assessor, ink in samples:
        began = time.process_time()
        verdicts.append(assessor.assess(ink))
        spans_ms.append(1000 * (time.process_time() - began))
    print("legible", share([verdict.legible for verdict in verdicts]))
    print("  least:", commonest(((v.label, not v.legible) for v in verdicts), 12))
    print("no fault", share([not verdict.faults for verdict in verdicts]))
    print("  most faulted:", commonest(((v.label, bool(v.faults)) for v in verdicts), 12))
    print("  chief faults:", dict(Counter(v.faults[0] for v in verdicts if v.faults).most_common()))
    print("CPU ms a verdict, median / p99 / max:", np.percentile(spans_ms, (50, 99, 100)).round(2))
    faulted = [(ink, v) for (_, ink), v in zip(samples, verdicts, strict=True) if v.faults]
    save_sheet(sheets, "faulted", faulted)
    save_sheet(sheets, "illegible", [(ink, v) for ink, v in faulted if not v.legible])
    return verdicts


def save_sheet(folder, name, judged, most=270):
    if folder and judged:
        chosen = judged[:: -(-len(judged) // most)]
        chosen.sort(key=lambda pair: (pair[1].faults[:1], pair[1].label))
        cells = [(ink, f"{v.label} {''.join(v.faults[:1])[:9]}", v.place) for ink, v in chosen]
        save_ink_sheet(folder / f"{name}.png", cells)


def other_letters(samples, rng, prompts_each):
    passed = []
    for assessor, ink in samples:
        others = [c for c in assessor.book.style(assessor.style).letters if c != ink.label]
        for prompt in rng.permutation(others)[:prompts_each].tolist():
            passed.append((f"{ink.label} as {prompt}", assessor.assess(ink, prompt).legible))
    print("legible as another letter", share([flag for _, flag in passed]))
    print("  worst:", commonest(passed, 10))


def other_case(samples):
    """Letters that are unlike their capitals, each prompted in the other case."""
    judged = [
        (ink.label, assessor.assess(ink, ink.label.swapcase()))
        for assessor, ink in samples
        if ink.label.lower() in "abdefghlnqrt"
    ]
    print("the other case named", share([v.seen_as == written for written, v in judged]))
    print("  with no fault", share([not verdict.faults for _, verdict in judged]))
    print("  called mirrored", share([v.faults[:1] == ("mirrored",) for _, v in judged]))


def non_letters(samples, rng, sheets):
    everything = []
    for kind, make in (
        ("scribbles", lambda ink: scribble(rng)),
        ("zigzags", lambda ink: zigzag(rng)),
        ("first halves", lambda ink: Ink.from_strokes(first_half(ink))),
    ):
        made = [(assessor, make(ink), ink.label) for assessor, ink in samples]
        judged = [(ink, assessor.assess(ink, prompt)) for assessor, ink, prompt in made]
        everything += [verdict.legible for _, verdict in judged]
        print(kind, "legible", share([verdict.legible for _, verdict in judged]))
        print("  worst:", commonest(((v.label, v.legible) for _, v in judged), 10))
        save_sheet(sheets, kind.replace(" ", "-"), [pair for pair in judged if pair[1].legible])
    print(
        "  without 1, I and l:",
        share([v.legible for _, v in judged if v.label not in HALF_IS_WHOLE]),
    )
    print("all three legible", share(everything))


def on_a_ruling(samples):
    """The corpus has no lines, so each whole letter gets those that its form would stand on."""
    wholes, halves = [], []
    for assessor, ink in samples:
        top, bottom = assessor.book.forms(ink.label, assessor.style)[0].heights
        scale = np.ptp(ink.xy[:, 1]) / (bottom - top)
        ruling = Ruling(*(ink.xy[:, 1].min() + (y - top) * scale for y in astuple(RULING)))
        wholes.append(assessor.assess(ink.replace(ruling=ruling)))
        halves.append(assessor.assess(Ink.from_strokes(first_half(ink), ruling=ruling), ink.label))
    print("on a ruling, whole letters legible", share([verdict.legible for verdict in wholes]))
    print("  first halves legible", share([verdict.legible for verdict in halves]))
    print("  first halves with no fault", share([not verdict.faults for verdict in halves]))


def synthetic_faults(faultless, rng, sheets):
    found, first = [], []
    for change, fault in CHANGES.items():
        judged = []
        for assessor, ink, form in faultless:
            if strokes := change(ink, form, rng):
                changed = Ink.from_strokes(strokes, label=ink.label)
                judged.append((changed, assessor.assess(changed)))
        found += [bool(verdict.faults) for _, verdict in judged]
        first += [verdict.faults[:1] == (fault,) for _, verdict in judged]
        count = len(judged)
        print(f"{change.__name__:8} a fault {share(found[-count:])},", end=" ")
        print(f"{fault} first {np.mean(first[-count:]):.2%}")
        print("  worst:", commonest(((v.label, v.faults[:1] != (fault,)) for _, v in judged), 10))
        save_sheet(sheets, change.__name__, [(i, v) for i, v in judged if v.faults[:1] != (fault,)])
    print(f"all four a fault {share(found)}, the right one first {np.mean(first):.2%}")


@click.command(help=__doc__)
@click.option("--files", default="digilets/{}-dev", show_default=True)
@click.option("--other-prompts", default=2, help="Wrong prompts for each sample; 25 is all.")
@sampling_options
def main(data, files, every, other_prompts, sheets):
    rng = np.random.default_rng(0)
    assessors = {style: Assessor(style) for style in STYLES}
    samples = []
    for style, assessor in assessors.items():
        assessor.prepare("".join(assessor.book.style(style).letters))
        inks = list(read_ink(data / f"{files.format(style)}.jsonl.gz"))
        samples += [(assessor, ink) for ink in inks[::every]]
    verdicts = own_letters(samples, sheets)
    other_letters(samples, rng, other_prompts)
    non_letters(samples[::3], rng, sheets)
    on_a_ruling(samples[::3])
    other_case(samples)
    faultless = [(*s, v.form) for s, v in zip(samples, verdicts, strict=True) if not v.faults]
    synthetic_faults(faultless, rng, sheets)
    children = [
        (i, assessors["lower"].assess(i)) for i in read_ink(data / "children/letters-dev.jsonl.gz")
    ]
    print("children's letters legible", share([verdict.legible for _, verdict in children]))
    print("  least:", commonest(((v.label, not v.legible) for _, v in children), 10))
    save_sheet(sheets, "children-illegible", [pair for pair in children if not pair[1].legible])


if __name__ == "__main__":
    main()
