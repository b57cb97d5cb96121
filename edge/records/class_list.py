"""A class list, as a spreadsheet saves it in CSV."""

import io
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from edge.errors import InkedgeError
from edge.formats.table import Row, in_row, meanings, plain, read_table
from edge.records.model import STRICTNESSES, Pupil, fold_name, tidy_name
from edge.records.store import Store
from edge.translation import _

MAX_BYTES = 2**20
_COLUMNS = meanings(
    name="name, names, full name, pupil name, pupil's name, student name, child name, "
    "child's name, nome, nomes, nome completo, nome do aluno, név, tanuló neve, ім'я, імʼя, піб, "
    "прізвище та ім'я, прізвище та імʼя",
    who="pupil, pupils, student, students, child, children, aluno, alunos, tanuló, учень, учні",
    first="first name, given name, forename, primeiro nome, nome próprio, keresztnév, utónév",
    last="last name, surname, family name, apelido, sobrenome, vezetéknév, családnév, прізвище",
    hand="hand, handedness, handed, writing hand, dominant hand, preferred hand, "
    "hand preference, left/right, right/left, left or right, left or right handed, l/r, r/l, "
    "mão, mão dominante, lateralidade, kéz, kezesség, domináns kéz, рука, провідна рука",
    left_handed="left handed, left hander, canhoto, balkezes, шульга, лівша",
    strictness="strictness, rigor, exigência, szigorúság, суворість",
)
_LEFT = "l, lh, left, left handed, left hand, e, esquerda, canhoto, canhota, bal, balkezes, л, ліва"
_RIGHT = (
    "r, rh, right, right handed, right hand, d, direita, destro, destra, jobb, jobbkezes, п, права"
)
_VALUES = {
    "hand": meanings(left=_LEFT, right=_RIGHT),
    "left_handed": meanings(
        left=f"{_LEFT}, y, yes, x, true, sim, igen, так",
        right=f"{_RIGHT}, n, no, false, não, nem, ні",
    )
    | {"1": "left", "0": "right"},
    "strictness": {level: level for level in STRICTNESSES},
}
_TITLE_WORD = re.compile(
    r"\b(class|list|year|group|turma|lista|osztály|névsor|клас|список)\b", re.I
)
_TOTAL = re.compile(r"(grand )?(total|összesen|усього|всього)\W*\d*", re.IGNORECASE)


class Entry(NamedTuple):
    name: str
    hand: str
    strictness: str


class Imported(NamedTuple):
    added: list[Pupil]
    already_here: int

    def __str__(self) -> str:
        message = _("Pupils added: {added}. Already here, and left as they were: {known}.")
        return message.format(added=len(self.added), known=self.already_here)


def import_class_list(store: Store, path: Path) -> Imported:
    """Add everyone on the list, or nobody. Importing it again adds only the new names."""
    entries = read_class_list(path)
    added = []
    with store.writing():
        here = Counter(pupil.folded_name for pupil in store.pupils())
        for name, hand, strictness in entries:
            key = fold_name(name)
            here[key] -= 1
            if here[key] < 0:  # a name listed twice is two children
                added.append(store.add_pupil(name, hand=hand, strictness=strictness))
    return Imported(added, len(entries) - len(added))


def read_class_list(path: Path) -> list[Entry]:
    try:
        entries = _entries(_text_of(path))
    except InkedgeError as error:
        raise InkedgeError(f"{path}: {error}") from None
    if not entries:
        raise InkedgeError(_("{file} has no names in it. Put one on each row.").format(file=path))
    return entries


def _text_of(path: Path) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise InkedgeError(_("This is too large for a class list. Save only the names, as CSV."))
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise InkedgeError(_('This is not UTF-8 text. Save it again as "CSV UTF-8".')) from None


def _entries(text: str) -> list[Entry]:
    header, rows = _table(text)
    columns, entries = _columns(header), []
    for line, cells in rows:
        try:
            if any(cells[len(header) :]):
                raise InkedgeError(
                    _(
                        'This row has more columns than headings. Head the columns "Name", "Hand" '
                        "and so on, and put quotes round a name with a comma."
                    )
                )
            values = {key: cells[index] for key, index in columns.items() if index < len(cells)}
            if cells != header and any(values.values()) and not _is_total(cells):
                entries.append(_entry(values))
        except InkedgeError as error:
            raise in_row(line, error) from None
    return entries


def _table(text: str) -> tuple[list[str], list[Row]]:
    """The headings, and the rows below them."""
    table = read_table(io.StringIO(text), _columns)
    rows = [
        (line, [cell.strip() for cell in cells])
        for line, cells in table.rows
        if "".join(cells).strip(" -=_*`~")  # a ruled line is nobody's name
    ]
    if table.header:
        return [cell.strip() for cell in table.header], rows
    # Just names, perhaps each followed by the separators of empty columns.
    if _starts_with_a_title(rows):
        doubt = _('This may be a title. Put the heading "Name" just above the first pupil.')
        raise in_row(rows[0][0], doubt)
    return ["name"], rows


def _starts_with_a_title(rows: list[Row]) -> bool:
    """The first row stands apart from the rest, by its words, a gap or a number."""
    if rows and _TITLE_WORD.search(rows[0][1][0]):
        return True
    if len(rows) < 3:
        return False
    lines = [line for line, _cells in rows[:3]]
    numbered = [any(map(str.isdigit, cells[0])) for _line, cells in rows[:3]]
    return lines[1] - lines[0] > lines[2] - lines[1] or numbered == [True, False, False]


def _columns(cells: list[str]) -> dict[str, int]:
    """Where each known column is; nothing unless one of them holds names."""
    found: dict[str, int] = {}
    for index, cell in enumerate(cells):
        heading = cell.partition("(")[0]
        if (key := _COLUMNS.get(plain(heading))) and not any(map(str.isdigit, heading)):
            found.setdefault(key, index)
    return found if found.keys() & {"name", "who", "first", "last"} else {}


def _is_total(cells: list[str]) -> bool:
    return bool(_TOTAL.fullmatch(next(filter(None, cells))))


def _entry(values: dict[str, str]) -> Entry:
    first = values.get("first") or values.get("name") or values.get("who", "")
    last = values.get("last", "")
    if "first" in values and not last:
        first = values.get("name") or first
    name = first if f" {last} " in f"{first} " else f"{first} {last}"
    hand = _choice(values, "hand") or _choice(values, "left_handed") or "right"
    return Entry(tidy_name(name), hand, _choice(values, "strictness") or "normal")


def _choice(values: dict[str, str], column: str) -> str | None:
    cell = values.get(column, "")
    if cell.lower() in ("", "-", "?", "n/a", "na"):
        return None
    if meaning := _VALUES[column].get(plain(cell) or cell):
        return meaning
    choices = ", ".join(dict.fromkeys(_VALUES[column].values()))
    message = _('"{value}" is not understood. Write one of: {choices}.')
    raise InkedgeError(message.format(value=cell, choices=choices))
