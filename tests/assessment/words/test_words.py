import numpy as np
import pytest

from edge.assessment.assessor import Assessor
from edge.formats import read_ink
from edge.forms.scribbles import scribble, zigzag
from edge.forms.synthetic import write
from edge.ink import Ink

assess = Assessor("cursive").assess
WORDS = [
    "emem",
    "gugu",
    "quick",
    "little",
    "Maria",
    "João",
    "maçã",
    "Éva",
    "szőlő",
    "tűző",
    "R2D2",
    "ANNA",
    "the lazy fox",
]


@pytest.mark.parametrize("word", WORDS)
@pytest.mark.parametrize("style", ["cursive", "lower"])
def test_a_good_word_passes(word, style):
    verdict = Assessor(style).assess(write(word, style, seed=3))

    assert (verdict.legible, verdict.faults, verdict.wrong_letter) == (True, (), None)
    assert "".join(letter.label for letter in verdict.letters) == word.replace(" ", "")
    assert np.all(np.diff([letter.box[2] for letter in verdict.letters]) > 0)


def test_a_printed_word_can_be_read_where_cursive_was_asked():
    assert assess(write("garden", "lower")).legible


@pytest.mark.parametrize("style", ["cursive", "lower"])
@pytest.mark.parametrize(
    ("written", "prompt", "place"),
    [
        ("emam", "emem", 2),
        ("gugo", "gugu", 3),
        ("bugu", "gugu", 0),
        ("cot", "cat", 1),
        ("hand", "hind", 1),
    ],
)
def test_the_wrong_letter_is_pointed_to(written, prompt, place, style):
    verdict = Assessor(style).assess(write(written, style), prompt)

    left, _, right, _ = verdict.letters[place].box
    assert (verdict.legible, verdict.wrong_letter) == (False, place)
    assert left - 3 <= verdict.place[0] <= right + 3


@pytest.mark.parametrize("style", ["cursive", "lower"])
def test_a_letter_left_out_is_named(style):
    verdict = Assessor(style).assess(write("pant", style), "plant")

    assert (verdict.legible, verdict.faults[0], verdict.wrong_letter) == (
        False,
        "missing-stroke",
        1,
    )


def test_a_letter_too_many_does_not_pass():
    assert not assess(write("ememe", "cursive"), "emem").well_formed


def test_a_mirrored_letter_in_a_printed_word_is_named_so():
    verdict = Assessor("lower").assess(write("ded"), "bed")

    assert (verdict.faults[0], verdict.wrong_letter) == ("mirrored", 0)


def test_dots_and_bars_may_come_last_in_any_order():
    ink = write("tin")
    stem, bar, body, dot, n = ink.strokes

    assert Assessor("lower").assess(ink.with_strokes([stem, body, n, dot, bar])).well_formed


def test_a_bar_may_run_on_into_the_next_letters():
    stem, bar = (stroke[:, :2] for stroke in write("t", variation=0).strokes)
    (rest,) = write("hree", "cursive", variation=0, left_mm=bar[-1, 0]).strokes
    from_the_left = np.vstack([bar[:1] - (8, 0), bar, rest[12:, :2]])

    assert assess(Ink.from_strokes([stem, from_the_left]), "three").legible


@pytest.mark.parametrize(("left_out", "place", "word"), [(1, 0, "across"), (2, 1, "dot")])
def test_a_forgotten_dot_or_bar_is_pointed_to(left_out, place, word):
    ink = write("time", "cursive")

    verdict = assess(ink.with_strokes(s for n, s in enumerate(ink.strokes) if n != left_out))

    assert (verdict.faults[0], verdict.wrong_letter) == ("missing-stroke", place)
    assert word in verdict.tip


def test_a_forgotten_accent_is_pointed_to():
    verdict = assess(write("avo", "cursive"), "avó")

    assert (verdict.legible, verdict.faults[0], verdict.wrong_letter) == (
        False,
        "missing-stroke",
        2,
    )


def test_a_word_floating_over_the_line_gets_a_tip():
    ink = write("emem", "cursive")

    assert assess(ink.with_strokes(s - (0, 6, 0, 0) for s in ink.strokes)).faults == ("line",)


@pytest.mark.parametrize("style", ["cursive", "lower"])
def test_a_prompt_may_run_over_two_lines(style):
    first, second = write("the quick", style), write("brown fox", style)
    ink = first.with_strokes(
        [*first.strokes, *(s + np.array((0, 30, 9, 0)) for s in second.strokes)]
    )

    assert Assessor(style).assess(ink, "the quick brown fox").well_formed


def test_scribbles_and_zigzags_are_no_words():
    rng = np.random.default_rng(0)

    assert not any(assess(make(rng), word).legible for word in WORDS for make in (scribble, zigzag))


def test_a_character_with_no_form_is_named():
    verdict = assess(write("ab", "cursive"), "a€b")

    assert (verdict.legible, verdict.unknown) == (False, ("€",))
    assert "€" in verdict.tip


def test_real_words_are_legible_as_themselves_only(real_data):
    inks = [
        ink for ink in read_ink(real_data / "unipen" / "words-dev.jsonl.gz") if len(ink.label) == 5
    ]

    assert np.mean([assess(ink).legible for ink in inks[::3]]) > 0.85
    assert np.mean([assess(ink, "zebra").legible for ink in inks[::3]]) < 0.03
