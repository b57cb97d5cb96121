import pytest

from edge.errors import InkedgeError
from edge.records.class_list import import_class_list, read_class_list

CLASS = [("Anna Tóth", "left", "normal"), ("Ben Lee", "right", "normal")]


def read(tmp_path, content):
    path = tmp_path / "class.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_class_list(path)


@pytest.mark.parametrize(
    "content",
    [
        "name,hand\nAnna Tóth,left\nBen Lee,right\n",
        "\ufeffNAME;Handedness\r\n Anna  Tóth ;L\r\n;\r\n\r\nBen Lee;\r\n",
        "sep=;\nName;Hand (L/R)\rAnna Tóth;Left-handed\rBen Lee;R",
        "Pupils\nClass 2B, spring\n\nNo.\tPupil\tHand\n1\tAnna Tóth\tleft\n2\tBen Lee\n\tTotal\n",
        "Last_Name,First_Name,Left-handed?,Born\nTóth,Anna,yes,2020\nLee,Ben,no,2020\n",
        "Name,Hand\n----,----\nAnna Tóth,left\nBen Lee,right\n```\n",
        "Student,Name,Surname,Hand\n17,Anna,Tóth,l\n18,Ben,Lee,r\n",
        "Nome;Mão\nAnna Tóth;esquerda\nNome;Mão\nBen Lee;direita\n",
        "Прізвище;Ім'я;Рука\nTóth;Anna;ліва\nLee;Ben;права\n",
        ",Name,Hand,,\n,Anna To\u0301th,left,,\n,Ben Lee,,,\n",
    ],
)
def test_lists_as_people_save_them(tmp_path, content):
    assert read(tmp_path, content) == CLASS


@pytest.mark.parametrize(
    "content",
    ["Anna\nBen\n", "Anna;;\nBen;;\n", "Pupils\nName\nAnna\nBen", '"Anna"\n"Ben"\nTotal: 2\n'],
)
def test_names_alone(tmp_path, content):
    assert [entry.name for entry in read(tmp_path, content)] == ["Anna", "Ben"]


def test_a_quoted_comma_is_part_of_the_name(tmp_path):
    assert read(tmp_path, 'Name\n"Lee, Ben"\n')[0].name == "Lee, Ben"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,hand\nAnna,left\nBen,both\n", 'Row 3: "both" is not understood'),
        ("name,hand\n,left\n", "Row 2: A name needs"),
        ("1,Anna,left\n2,Ben,right\n", "Row 1: This row has more columns than headings"),
        ('name,hand\n"Anna,left\nBen,right\n', "Row 2: A quote"),
        ("Class 2B\nAnna\nBen\n", "Row 1: This may be a title"),
        ("Otters\n\nAnna\nBen\n", "Row 1: This may be a title"),
        ("name\n", "no names"),
        ("", "no names"),
        ("name\nTóth\n".encode("cp1252"), "CSV UTF-8"),
        ("x" * 2**21, "too large"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_says_why(tmp_path, content, message):
    with pytest.raises(InkedgeError, match=rf"class\.csv.*{message}"):
        read(tmp_path, content)


def test_importing_again_adds_only_the_new(tmp_path, store):
    path = tmp_path / "class.csv"
    path.write_text("Anna\nAnna\n")
    assert len(import_class_list(store, path).added) == 2

    path.write_text("ANNA\nAnna\nBen\n")
    added, already_here = import_class_list(store, path)

    assert ([pupil.name for pupil in added], already_here) == (["Ben"], 2)
    assert len({pupil.picture for pupil in store.pupils()}) == 3


@pytest.mark.parametrize("heading", ["Left/Right", "Preferred hand", "L/R"])
def test_a_left_hander_is_not_missed_under_another_heading(tmp_path, heading):
    (path := tmp_path / "class.csv").write_text(f"Name,Surname,{heading}\nAna de Sá,de Sá,L\n")

    assert read_class_list(path) == [("Ana de Sá", "left", "normal")]


def test_a_title_in_words_alone_does_not_become_a_pupil(tmp_path):
    (path := tmp_path / "class.csv").write_text("Class list\nAna\nBo\n")

    with pytest.raises(InkedgeError, match="Row 1: This may be a title"):
        read_class_list(path)
