import subprocess
import sys
from itertools import product

import numpy as np
import pytest

from edge.assessment.exercises import KINDS, LEVELS, Exercise, generate, score
from edge.errors import InkedgeError
from edge.formats import read_ink, write_ink
from edge.ink.geometry import distances_to_path
from tests.assessment.exercises.tries import AREA, cheats, copied, drawn, traced

DRAWING = [kind for kind in KINDS if kind != "copying"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("area", [AREA, (0, 0, 60, 140), (-20, 30, 300, 50)])
def test_every_exercise_lies_within_its_area(kind, area):
    for level, seed in product(LEVELS, range(3)):
        exercise = generate(kind, area, level, seed)
        corners = [(blank.right, blank.ruling.descender) for blank in exercise.blanks]
        points = np.concatenate([*exercise.guide, np.reshape(corners, (-1, 2))]) - area[:2]

        assert (points >= 0).all()
        assert (points <= area[2:]).all()


@pytest.mark.parametrize("kind", KINDS)
def test_with_no_seed_each_is_new_and_within_its_area(kind):
    guides = [np.concatenate(generate(kind, AREA, 3, seed=None).guide) for _ in range(5)]
    points = np.concatenate(guides) - AREA[:2]

    assert len({guide.tobytes() for guide in guides}) > 1
    assert ((points >= 0) & (points <= AREA[2:])).all()


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_repeats_and_a_file_keeps_the_exercise(kind, tmp_path):
    ink = generate(kind, AREA, 3, 7).as_ink()
    write_ink(tmp_path / "e.jsonl", [ink])

    assert generate(kind, AREA, 3, 7).as_ink() == ink
    assert generate(kind, AREA, 3, 8).as_ink().packed != ink.packed
    assert Exercise.from_ink(next(read_ink(tmp_path / "e.jsonl"))).as_ink() == ink


@pytest.mark.parametrize("kind", DRAWING)
@pytest.mark.parametrize("area", [AREA, (0, 0, 300, 50)])
def test_a_perfect_try_gets_full_marks_and_a_shaky_one_less(kind, area):
    for level, seed in product(LEVELS, range(4)):
        exercise = generate(kind, area, level, seed)
        perfect = score(exercise, drawn(traced(exercise)))

        assert (perfect.score, perfect.complete, perfect.tip) == (1, True, "Well done!")
        assert score(exercise, drawn(traced(exercise, 2.5, seed))).score < 0.9


@pytest.mark.parametrize("kind", KINDS)
def test_no_scribble_passes(kind):
    rng = np.random.default_rng(1)
    for level in LEVELS:
        exercise = generate(kind, AREA, level, level)
        for name, ink in cheats(exercise, rng):
            assert not score(exercise, ink).passed, (level, name)


@pytest.mark.parametrize("kind", DRAWING)
def test_half_a_try_or_a_backward_one_fails(kind):
    exercise = generate(kind, AREA, 3)
    half = score(exercise, drawn(traced(exercise)[:300]))
    backward = score(exercise, drawn(traced(exercise)[::-1]))

    assert (half.passed, half.complete, backward.passed) == (False, False, False)
    assert backward.tip.startswith("Start")
    assert backward.place == exercise.dots[0]


@pytest.mark.parametrize("kind", KINDS)
def test_no_ink_a_dot_and_far_off_ink_score_nothing(kind):
    exercise = generate(kind, AREA)
    for ink in (drawn(), drawn([(50, 50)]), drawn([(0, 0), (1e90, -1e90)])):
        result = score(exercise, ink)

        assert result.score < 0.1
        assert result.tip


def test_the_tip_points_to_a_skipped_dot_and_to_one_out_of_turn():
    exercise = generate("dots", AREA, 4)
    dots = exercise.guide[0]
    skipped = score(exercise, drawn(np.delete(dots, 2, axis=0)))
    swapped = score(exercise, drawn(dots[[0, 1, 3, 2, 4, 5, 6, 7, 8]]))

    assert skipped.place == swapped.place == exercise.dots[2]
    assert "touch" in skipped.tip
    assert swapped.figures["order_errors"] == 1


def test_dots_may_be_joined_one_line_at_a_time_but_not_just_tapped():
    exercise = generate("dots", AREA, 2)
    dots = exercise.guide[0]

    assert score(exercise, drawn(*(dots[i : i + 2] for i in range(5)))).score == 1
    assert not score(exercise, drawn(*([dot, dot + 1] for dot in dots))).passed


def test_the_tip_points_to_where_the_pen_left_the_path():
    exercise = generate("path", AREA, 3)
    path = traced(exercise)
    path[250:350, 1] += 25 * np.hanning(100)

    result = score(exercise, drawn(path))

    assert "edge" in result.tip
    assert result.figures["exits"] == 1
    assert distances_to_path(np.array([result.place]), exercise.guide[0]) > exercise.tolerance_mm


def test_loops_must_loop_and_reach_the_line():
    exercise = generate("loops", AREA, 3)
    x, y = traced(exercise).T
    waves = np.column_stack([np.linspace(x[0], x[-1], len(x)), y])
    low = np.column_stack([x, y.max() - 0.6 * (y.max() - y)])

    assert "Curl back" in score(exercise, drawn(waves)).tip
    assert "top line" in score(exercise, drawn(low)).tip


def test_copying_counts_legible_letters_a_minute():
    exercise = generate("copying", AREA, text="cat dog")
    ink = copied(exercise)

    result = score(exercise, ink)

    assert (result.score, result.complete) == (1, True)
    assert result.figures["letters_per_minute"] == pytest.approx(360 / np.ptp(ink.channel("t")))
    assert score(exercise, copied(exercise, ["cat", "mix"])).figures["legible_letters"] == 3
    assert score(exercise, copied(exercise, ["cat"])).tip == "Copy the word on these lines."
    assert score(exercise, exercise.as_ink()).score == 0  # tracing the model is not copying


def test_copying_stops_at_the_time_limit_even_in_the_middle_of_a_word():
    untimed = generate("copying", AREA, text="cat moss")
    seconds = copied(untimed, ["cat", "mo"]).channel("t")[-1] + 0.05
    exercise = generate("copying", AREA, text="cat moss", seconds=seconds)

    for result in (
        score(exercise, copied(exercise)),
        score(exercise, copied(exercise, ["cat", "mo"]), time_is_up=True),
    ):
        assert result.figures["letters_per_minute"] == pytest.approx(60 * 5 / seconds)
        assert result.complete
        assert result.tip.startswith("Time is up")


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("maze", AREA), {}, "Choose from"),
        (("dots", AREA, 6), {}, "level"),
        (("dots", (0, 0, float("nan"), 90)), {}, "Each side"),
        (("dots", AREA), {"text": "cat"}, "Only copying"),
        (("copying", AREA), {"text": "w" * 100}, "does not fit"),
        (("copying", AREA), {"seconds": 0}, "above 0"),
    ],
)
def test_bad_requests_are_refused(arguments, options, message):
    with pytest.raises(InkedgeError, match=message):
        generate(*arguments, **options)


def test_the_kiosk_can_use_exercises_without_heavy_libraries():
    program = (
        "import sys; from edge.assessment.exercises import *\n"
        "for kind in KINDS: e = generate(kind, (0, 0, 150, 90)); score(e, e.as_ink())\n"
        "sys.exit(len({'scipy', 'matplotlib'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
