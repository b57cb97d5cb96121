import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from edge.assessment.assessor import Assessor
from edge.assessment.verdict import FAULTS, METHOD_VERSION
from edge.errors import InkedgeError
from edge.formats import read_ink
from edge.forms.book import shipped_forms
from edge.forms.form import Form
from edge.forms.scribbles import scribble, zigzag
from edge.forms.synthetic import DEFAULT_RULING, write
from edge.ink import Ink
from edge.ink.geometry import resample

ASSESSORS = {style: Assessor(style) for style in ("digits", "upper", "lower", "cursive")}
assess = ASSESSORS["lower"].assess


def changed(letter, change, **how):
    ink = write(letter, variation=0.5, **how)
    return ink.with_strokes(change([stroke[:, :2] for stroke in ink.strokes]), ("x", "y"))


@pytest.mark.parametrize("style", ASSESSORS)
def test_every_accepted_form_is_well_formed(style):
    failed = [
        (letter, name, verdict.faults)
        for letter, forms in shipped_forms().style(style).letters.items()
        for name in forms
        for variation in (0, 0.7)
        for ink in [write(letter, style, variant=name, variation=variation)]
        if not (verdict := ASSESSORS[style].assess(ink)).well_formed
    ]

    assert not failed


@pytest.mark.parametrize("letter", "bdpqszeJ37N")
def test_a_mirror_image_is_named_so(letter):
    verdict = assess(changed(letter, lambda strokes: [s * (-1, 1) for s in strokes]))

    assert (verdict.legible, verdict.faults) == (False, ("mirrored",))


@pytest.mark.parametrize(("written", "prompt"), ["db", "bd", "qp", "pq"])
def test_a_good_d_is_a_mirrored_b(written, prompt):
    verdict = assess(write(written), prompt)

    assert (verdict.faults[0], verdict.seen_as) == ("mirrored", written)


@pytest.mark.parametrize(
    ("letter", "tip"),
    [("l", "Start at the top and pull down."), ("o", "Go round the other way."), ("S", "top")],
)
def test_a_reversed_stroke_is_legible_and_the_tip_points_to_its_start(letter, tip):
    ink = changed(letter, lambda strokes: [strokes[0][::-1]])

    verdict = assess(ink)

    assert (verdict.legible, verdict.faults) == (True, ("direction",))
    assert tip in verdict.tip
    assert verdict.place == pytest.approx(ink.xy[0], abs=0.5)
    assert verdict.scores["direction"] < 0.5 < verdict.scores["shape"]


@pytest.mark.parametrize("letter", "tfAEFHJT")
def test_a_left_handers_bars_and_backward_lean_pass(letter):
    def left_handed(strokes):
        bars = [s[::-1] if np.ptp(s[:, 0]) > 3 * np.ptp(s[:, 1]) else s for s in strokes]
        return [stroke @ [[1, 0], [0.25, 1]] for stroke in bars]

    assert assess(changed(letter, left_handed, variant="barred"), strictness="strict").well_formed


@pytest.mark.parametrize("letter", "tfiBDK45")
def test_swapped_strokes_are_out_of_order(letter):
    assert assess(changed(letter, lambda strokes: strokes[::-1])).faults == ("order",)


@pytest.mark.parametrize("letter", "tfijAEHQ4")
def test_the_tip_for_a_missing_stroke_points_to_where_it_belongs(letter):
    verdict = assess(changed(letter, lambda strokes: strokes[:-1]))

    left_out = write(letter, variation=0.5).strokes[-1][:, :2]
    assert verdict.faults[0] == "missing-stroke"
    assert np.hypot(*(left_out - verdict.place).T).min() < 4


def test_a_stray_line_is_extra_but_a_speck_is_not():
    def with_mark(length):
        return changed("L", lambda s: [*s, s[0][0] + np.array([(1, 0), (1 + length, length)])])

    assert "extra-stroke" in assess(with_mark(6)).faults
    assert assess(with_mark(0.2)).well_formed


def test_an_o_begun_at_the_bottom_has_the_wrong_start():
    verdict = assess(changed("o", lambda s: [np.roll(resample(s[0], 40), 20, axis=0)]))

    assert (verdict.legible, verdict.faults[0]) == (True, "start")
    assert verdict.place[1] == pytest.approx(18, abs=1.5)


@pytest.mark.parametrize(("letter", "cut"), [("o", 20), ("a", 20), ("g", 15), ("0", 22)])
def test_a_gap_in_a_bowl_is_an_open_loop(letter, cut):
    assert assess(changed(letter, lambda s: [resample(s[0], 100)[cut:]])).faults[0] == "open-loop"


def test_lifting_the_pen_on_a_retrace_or_joining_two_strokes_is_no_fault():
    def lifted(strokes):
        path = resample(strokes[0], 100)
        return [path[:48], path[60:]]

    assert assess(changed("h", lifted)).well_formed
    assert assess(changed("B", lambda strokes: [np.vstack(strokes)])).well_formed


@pytest.mark.parametrize(
    ("letter", "change", "fault", "word"),
    [
        ("a", lambda s: (s - (0, 26)) * 2 + (0, 26), "size", "smaller"),
        ("h", lambda s: (s - (0, 26)) * 0.5 + (0, 26), "size", "bigger"),
        ("a", lambda s: s - (0, 5), "line", "down"),
        ("a", lambda s: s + np.array((0, 5)), "line", "up"),
        ("p", lambda s: s - (0, 8), "line", "tail"),
    ],
)
def test_size_and_line_are_judged_only_on_a_ruling(letter, change, fault, word):
    ink = changed(letter, lambda strokes: map(change, strokes))

    ruled, unruled = assess(ink), assess(ink.replace(ruling=None))

    assert (ruled.legible, ruled.faults) == (True, (fault,))
    assert word in ruled.tip
    assert unruled.well_formed
    assert unruled.scores[fault] is None


@pytest.mark.parametrize("letter", "1Il")
def test_half_a_stem_is_unfinished_on_a_ruling(letter):
    whole = Ink.from_strokes([[(10, 10), (10, 26)]], ruling=DEFAULT_RULING)
    half = whole.with_strokes([np.array([(10.0, 10), (10, 18)])])

    verdict = assess(half, letter)

    assert assess(whole, letter).well_formed
    assert (verdict.legible, verdict.faults[0]) == (False, "missing-stroke")
    assert verdict.place == (10, 22)


@pytest.mark.parametrize(("letter", "tap"), [("V", (20, 0)), ("X", (0, 18))])
def test_a_tap_is_not_taken_for_a_stroke(letter, tap):
    verdict = assess(Ink.from_strokes([[(0, 0), (12, 18)], [tap]]), letter)

    assert (verdict.legible, verdict.faults[0]) == (False, "missing-stroke")


def test_a_rule_base_of_both_cases_does_not_doubt_a_small_letter_for_its_capital():
    mixed = Assessor("mixed")
    inks = [
        write(letter, seed=seed, variation=3.5).replace(ruling=None)
        for letter in "cosuvwxz"
        for seed in range(12)
    ]

    assert not {mixed.assess(ink).seen_as for ink in inks} & set("COSUVWXZ0")


def test_an_ornate_capital_is_not_called_mirrored():
    waved_top_and_curled_stem = "5,18 20,4 45,8 65,2! 50,20 42,70 25,100 5,88"
    form = Form.parse("F", "ornate", [waved_top_and_curled_stem, "20,58 - 62,52! 58,62 64,68"])

    verdict = assess(Ink.from_strokes([stroke.points for stroke in form.strokes]), "F")

    assert "mirrored" not in verdict.faults


def test_strictness_moves_the_limit_of_a_fault():
    def levels_faulting(rise_mm):
        ink = changed("n", lambda strokes: [strokes[0] - (0, rise_mm)])
        return [s for s in ("gentle", "normal", "strict") if assess(ink, strictness=s).faults]

    assert levels_faulting(2.7) == ["strict"]
    assert levels_faulting(3.8) == ["normal", "strict"]


def test_only_the_strict_level_minds_a_pen_lift():
    ink = changed("w", lambda strokes: np.array_split(strokes[0], 2))

    assert assess(ink).well_formed
    assert assess(ink, strictness="strict").faults == ("extra-stroke",)


def test_a_cedilla_may_be_drawn_without_a_lift():
    assert assess(changed("ç", lambda strokes: [np.vstack(strokes)])).legible


@pytest.mark.parametrize(
    ("letter", "route"), [("d", lambda path: path[64::-1]), ("n", lambda path: path[28:])]
)
def test_a_whole_letter_begun_at_the_wrong_end_lacks_nothing(letter, route):
    verdict = assess(changed(letter, lambda strokes: [route(resample(strokes[0], 100))]))

    assert verdict.legible
    assert verdict.faults[0] in ("start", "direction")


def test_another_letter_is_named():
    verdict = assess(write("m"), "s")

    assert (verdict.legible, verdict.faults[0], verdict.seen_as) == (False, "shape", "m")


@pytest.mark.parametrize("written", "ABDEGHRTbdg")
def test_the_other_case_is_named(written):
    verdict = assess(write(written).replace(ruling=None), written.swapcase())

    assert (verdict.faults, verdict.seen_as) == (("shape",), written)
    assert written in verdict.tip.split(".")[0]


def test_scribbles_and_zigzags_do_not_pass():
    rng = np.random.default_rng(0)
    letters = "abcdefghijklmnopqrstuvwxyzAMNOWZ018" * 3

    passed = [
        assess(make(rng), letter).legible for letter in letters for make in (scribble, zigzag)
    ]

    assert np.mean(passed) < 0.03


@pytest.mark.parametrize("letter", "áàâãçéêíóôõúöőüűÁÇÉÍÖŐ")
@pytest.mark.parametrize("style", ["lower", "cursive"])
def test_an_accent_is_needed_and_enough(letter, style):
    ink = write(letter, style)

    bare = ASSESSORS[style].assess(ink.with_strokes(ink.strokes[:-1]))

    assert ASSESSORS[style].assess(ink).well_formed
    assert (bare.legible, bare.faults[0]) == (False, "missing-stroke")


@pytest.mark.parametrize(
    ("written", "prompt"), ["áà", "àá", "âã", "ãâ", "öő", "őö", "ií", "áa", "őó"]
)
def test_the_wrong_accent_does_not_pass(written, prompt):
    assert not assess(write(written), prompt).well_formed


def test_a_verdict_is_plain_json_with_its_method():
    record = json.loads(json.dumps(assess(write("b"), "d").as_json()))

    assert (record["legible"], record["method_version"]) == (False, METHOD_VERSION)


@pytest.mark.parametrize(("prompt", "strictness"), [("", None), ("a" * 201, None), ("a", "harsh")])
def test_a_bad_request_is_refused(prompt, strictness):
    with pytest.raises(InkedgeError):
        assess(write("a"), prompt, strictness)


coordinates = st.sampled_from([0, 1, 1e-300, -1e90]) | st.floats(-50, 50)


@pytest.mark.filterwarnings("error")
@given(
    st.lists(st.lists(st.tuples(coordinates, coordinates), max_size=6), max_size=9),
    st.sampled_from(["i", "E", "ő", "ç", "it", "Zoé"]),
)
def test_any_ink_gets_a_verdict(strokes, prompt):
    verdict = assess(Ink.from_strokes(strokes, ruling=write("a").ruling), prompt)

    assert verdict.tip
    assert verdict.legible or verdict.faults
    assert set(verdict.faults) <= set(FAULTS)
    assert all(score is None or 0 <= score <= 1 for score in verdict.scores.values())


def test_real_letters_are_mostly_legible_and_faultless(real_data):
    inks = list(read_ink(real_data / "digilets" / "lower-dev.jsonl.gz"))[::17]

    verdicts = [assess(ink) for ink in inks]

    assert np.mean([verdict.legible for verdict in verdicts]) > 0.92
    assert np.mean([verdict.well_formed for verdict in verdicts]) > 0.72
