import pytest

from edge.assessment.assessor import Assessor
from edge.errors import InkedgeError
from edge.forms.book import FormBook
from edge.forms.school import record_form, reset_letter, switch_variant
from edge.forms.synthetic import write
from edge.ink import Ink


def test_a_variant_switched_off_is_legible_but_gets_a_tip_until_switched_on():
    crossed = write("7", variant="crossed")

    switch_variant("digits", "7", "crossed", on=False)
    verdict = Assessor.load("digits").assess(crossed)
    switch_variant("digits", "7", "crossed", on=True)

    assert verdict.legible
    assert verdict.faults
    assert Assessor.load("digits").assess(crossed).well_formed


def test_joined_letters_can_be_switched_off_in_print():
    joined = write("r", "cursive")
    assert Assessor.load("lower").assess(joined).well_formed

    switch_variant("lower", "r", "cursive", on=False)

    assert Assessor.load("lower").assess(joined).faults == ("shape",)


def test_a_looped_letter_switched_off_does_not_pass_as_cursive():
    switch_variant("lower", "l", "looped", on=False)

    assert Assessor.load("lower").assess(write("l", variant="looped")).faults


def test_the_last_form_stays_on():
    with pytest.raises(InkedgeError, match="last form"):
        switch_variant("upper", "C", "model", on=False)


@pytest.mark.parametrize("ruled", [True, False])
def test_the_schools_own_way_becomes_the_model(ruled):
    def upward(seed):
        ink = write("L", seed=seed)
        return ink.with_strokes([ink.strokes[0][::-1]])

    record_form("upper", "L", upward(1) if ruled else upward(1).replace(ruling=None), only=True)
    school = Assessor.load("upper")

    assert [form.name for form in school.book.forms("L", "upper")] == ["school"]
    assert school.assess(upward(2)).well_formed
    assert school.assess(write("L")).faults == ("direction",)
    reset_letter("upper", "L")
    assert Assessor.load("upper").assess(write("L")).well_formed


def test_a_recorded_cursive_letter_joins_and_keeps_its_dot():
    record_form("cursive", "i", write("i", "cursive"))

    word = write("mim", "cursive", book=FormBook.load())

    assert len(word.strokes) == 2
    assert Assessor.load("cursive").assess(word).well_formed


def test_a_new_alphabet_is_checked_in_letters_and_words():
    for letter, like in zip("ГОСТ", "FOCT", strict=True):
        ink = write(like, variation=0)
        record_form("own", letter, ink.with_strokes(ink.strokes[:2]))
    school = Assessor.load("own")
    word = write("ГОСТ", "own", book=school.book)

    assert school.assess(word).well_formed
    assert school.assess(word, "ГОТТ").wrong_letter == 2
    assert not school.assess(write("С", "own", book=school.book), "Т").legible


def test_a_teachers_comments_survive_a_change(tmp_path):
    (tmp_path / "forms").mkdir()
    file = tmp_path / "forms" / "lower.toml"
    file.write_text("version = 1\n# Agreed in March.\n")

    switch_variant("lower", "z", "crossed", on=False, data_dir=tmp_path)

    assert "# Agreed in March." in file.read_text()


@pytest.mark.parametrize(
    ("style", "letter", "ink"),
    [
        ("lower", "ab", write("ab")),
        ("../x", "a", write("a")),
        ("marks", "a", write("a")),
        ("lower", "a", Ink.from_strokes([])),
        ("lower", "a", Ink.from_strokes([[(1, 1)]])),
        ("lower", "a", write("abcdefghijk")),
    ],
)
def test_what_is_no_form_is_refused_and_nothing_is_written(tmp_path, style, letter, ink):
    with pytest.raises(InkedgeError):
        record_form(style, letter, ink, data_dir=tmp_path)

    assert not list(tmp_path.iterdir())


def test_a_digit_is_switched_and_reset_from_any_style_that_borrows_it():
    switch_variant("lower", "7", "crossed", on=False)
    switched = FormBook.load().variants("7", "digits")
    reset_letter("cursive", "7")

    assert not switched["crossed"]
    assert FormBook.load().variants("7", "digits")["crossed"]


def test_an_accented_letter_is_switched_off_however_it_was_typed(tmp_path):
    letter = "o\N{COMBINING ACUTE ACCENT}"
    forms = f'[letters."{letter}"]\none = ["0,0 - 0,9"]\ntwo = ["0,0 - 9,9"]'
    (tmp_path / "lower.toml").write_text(f'version = 1\n{forms}\n[off]\n"{letter}" = ["two"]')

    assert FormBook(tmp_path).variants("ó", "lower") == {"one": True, "two": False}
