"""The word check on real words: against their own label, other words, and near misses."""

import string
import time
from collections import Counter, defaultdict

import click
import numpy as np

from edge.assessment.assessor import Assessor
from edge.formats import read_ink
from edge.forms.scribbles import scribble, zigzag
from edge.learning.word_letters import joined_letters
from edge.learning.word_reader import is_set_aside
from edge.recognition.recognizer import Recognizer
from tests.benchmarks.formation import sampling_options, share
from tests.benchmarks.ink_sheet import save_ink_sheet


def own_words(assessor, inks, sheets):
    verdicts, spans_ms = [], []
    for ink in inks:
        began = time.process_time()
        verdicts.append(assessor.assess(ink))
        spans_ms.append(1000 * (time.process_time() - began))
    print("legible", share([verdict.legible for verdict in verdicts]))
    print("no fault", share([not verdict.faults for verdict in verdicts]))
    print("  chief faults:", dict(Counter(v.faults[0] for v in verdicts if v.faults).most_common()))
    print("CPU ms a verdict, median / p99 / max:", np.percentile(spans_ms, (50, 99, 100)).round(1))
    for name, legible in (("words-faulted", True), ("words-illegible", False)) if sheets else ():
        cells = [
            (
                ink,
                f"{v.label}: {v.letters and v.letters[v.wrong_letter].label} {v.faults[0]}",
                v.place,
            )
            for ink, v in zip(inks, verdicts, strict=True)
            if v.faults and v.legible == legible
        ]
        save_ink_sheet(sheets / f"{name}.png", cells[:: len(cells) // 84 + 1], 7, 200, 70)


def other_words(assessor, inks, rng):
    by_length = defaultdict(list)
    for ink in inks:
        by_length[len(ink.label)].append(ink.label)
    passed = []
    for ink in inks:
        if others := [w for w in by_length[len(ink.label)] if w.lower() != ink.label.lower()]:
            passed.append(assessor.assess(ink, others[rng.integers(len(others))]).legible)
    print("legible as another word of the same length", share(passed))
    marks = [(make(rng), ink.label) for ink in inks[::4] for make in (scribble, zigzag)]
    print("scribbles and zigzags legible", share([assessor.assess(*m).legible for m in marks]))


def near_misses(assessor, inks, rng):
    """The prompt has one letter changed or added, so the ink has one wrong or missing."""
    for kind, replaced in (("wrong", 1), ("missing", 0)):
        passed, praised, pointed = [], [], []
        for ink in inks:
            place = int(rng.integers(len(ink.label)))
            near = ink.label[max(place - 1, 0) : place + 1].lower()
            letter = rng.choice([c for c in string.ascii_lowercase if c not in near])
            verdict = assessor.assess(
                ink, ink.label[:place] + letter + ink.label[place + replaced :]
            )
            passed.append(verdict.legible)
            praised.append(verdict.well_formed)
            pointed.append(verdict.wrong_letter == place)
        print(f"one letter {kind}: legible {share(passed)}, no fault", end=" ")
        print(f"{np.mean(praised):.2%}, pointed to {np.mean(pointed):.2%}")


def cursive_rule_base(inks):
    """No held-out set of single cursive letters exists, so cut them from joined words."""
    recognizer = Recognizer.load("cursive")
    right = [recognizer.recognize(ink).label == ink.label for ink in joined_letters(inks)]
    print("cursive rule base, on letters cut from joined words", share(right))


@click.command(help=__doc__)
@click.option("--alphabet", default="cursive", show_default=True)
@click.option("--set-aside", is_flag=True, help="Use the training writers kept for thresholds.")
@sampling_options
def main(data, alphabet, set_aside, every, sheets):
    rng = np.random.default_rng(0)
    inks = list(read_ink(data / "unipen" / f"words-{'train' if set_aside else 'dev'}.jsonl.gz"))
    inks = [ink for ink in inks if not set_aside or is_set_aside(ink)][::every]
    assessor = Assessor(alphabet)
    assessor.prepare(string.ascii_letters)
    own_words(assessor, inks, sheets)
    other_words(assessor, inks, rng)
    near_misses(assessor, inks, rng)
    cursive_rule_base(inks)


if __name__ == "__main__":
    main()
