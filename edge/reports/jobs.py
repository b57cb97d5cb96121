"""The slow jobs of the teacher's and therapist's screens, each one call for a worker process.

Arguments and results can be pickled, and importing this module loads nothing heavy. A job on the
stick mounts and ejects it, and returns the sentences to show. If it fails it raises InkedgeError,
whose message is for the screen too. Either way the words say whether the stick is safe to pull.
"""

import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from edge.devices.pen import Area
from edge.devices.usb_stick import mounted_stick
from edge.errors import NO_ROOM, InkedgeError
from edge.files import whole_file, whole_folder
from edge.records import class_list, erasure
from edge.records.database import StoreError
from edge.records.model import Kind, Pupil
from edge.records.protocol import read_protocol
from edge.records.scratch import scratch_folder
from edge.records.store import Store
from edge.translation import _

if TYPE_CHECKING:
    from edge.reports.ruled_sheet import Page

STICK_FOLDER = "inkedge"


class StickFiles(NamedTuple):
    """Names from the top of the stick. A backup whose name ends in .age needs a passphrase."""

    class_lists: list[str]
    backups: list[str]
    protocols: list[str]


def tidy_up(data_dir: Path, limit: int = 200) -> int:
    """For idle moments: finish any erasure, and measure some tries. Call again while above 0."""
    from edge.records.measuring import fill_measures

    with Store.open_existing(data_dir) as store:
        erasure.finish_erasing(store)
        return fill_measures(store, store.pupils(None), limit=limit)


def measures_in_words(data_dir: Path, try_id: str) -> list[tuple[str, str | None]]:
    """The title and figure of each measure in a sitting's report; None if it cannot be taken."""
    from edge.records.measuring import measures_of
    from edge.reports.sitting_report import tabled

    with Store.open_existing(data_dir) as store:
        found = [*store.select_tries("WHERE tries.id = ?", try_id)]
        return tabled(measures_of(store, found[0])) if found else []


def erase_pupils(data_dir: Path, pupil_ids: Sequence[str]) -> str:
    with Store.open_existing(data_dir) as store:
        return erasure.erase(store, pupil_ids)


def rescue(data_dir: Path, set_aside: Path) -> str:
    """Bring back what can be read from the damaged store at `Store.set_aside`."""
    from edge.records.backup import merge_backup

    with Store.open_existing(data_dir) as store:
        return str(merge_backup(store, set_aside, restore=True))


def list_stick(data_dir: Path) -> StickFiles:
    """What the stick offers, at its top and in its inkedge folder. It is left unmounted."""
    with mounted_stick(data_dir, eject=False) as top, _plain_stick_errors():
        paths = [*top.glob("[!.]*"), *top.glob(f"{STICK_FOLDER}/[!.]*")]
        names = sorted(str(path.relative_to(top)) for path in paths if path.is_file())
    patterns = (r".*\.csv", r".*backup.*\.zip(\.age)?", r".*\.toml")
    return StickFiles(*([n for n in names if re.fullmatch(kind, n, re.I)] for kind in patterns))


def export_to_stick(
    data_dir: Path,
    pupil_ids: Sequence[str] | None = None,
    passphrase: str | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> str:
    """Reports, CSV and ink in a new folder, or with a passphrase in one encrypted zip.

    By default it is for the class and the guest. Coded children leave only when named.
    """
    from edge.records.encryption import encrypting

    def work(store: Store, top: Path) -> str:
        target = _free_name(top, "export", "" if passphrase is None else ".zip.age")
        if passphrase is None:
            with whole_folder(target) as folder:
                said = _write_export(store, folder, pupil_ids, progress)
        else:
            size = 2 * store.size_bytes()
            with (
                encrypting(target, passphrase, data_dir, size) as plain,
                scratch_folder(data_dir, size) as folder,
            ):
                said = _write_export(store, folder, pupil_ids, progress)
                shutil.make_archive(str(plain.with_suffix("")), "zip", folder)
        return f"{said} {_saved_as(target, top)}"

    return _on_stick(data_dir, work)


def report_to_stick(data_dir: Path, passphrase: str | None = None) -> str:
    """The class report alone, which takes seconds where a whole export may take minutes."""
    from edge.reports.pages import write_report

    def work(store: Store, top: Path) -> str:
        target = _free_name(top, "class", ".html" if passphrase is None else ".html.age")
        write_report(store, target, passphrase=passphrase)
        return _saved_as(target, top)

    return _on_stick(data_dir, work)


def sheet_to_stick(data_dir: Path, area: Area, pages: Sequence["Page"]) -> str:
    from edge.reports.ruled_sheet import save_ruled_sheet

    def work(store: Store, top: Path) -> str:
        target = _free_name(top, "sheet", ".pdf")
        save_ruled_sheet(target, area, pages)
        return _saved_as(target, top)

    return _on_stick(data_dir, work)


def backup_to_stick(data_dir: Path, passphrase: str | None = None) -> str:
    from edge.records.backup import write_backup

    def work(store: Store, top: Path) -> str:
        target = _free_name(top, "backup", ".zip" if passphrase is None else ".zip.age")
        write_backup(store, target, passphrase)
        return _saved_as(target, top)

    return _on_stick(data_dir, work)


def merge_from_stick(
    data_dir: Path, name: str, passphrase: str | None = None, restore: bool = False
) -> str:
    """Merge, or restore, one of `list_stick(...).backups`."""
    from edge.records.backup import merge_backup

    return _on_stick(
        data_dir, lambda store, top: merge_backup(store, top / name, passphrase, restore=restore)
    )


def import_class_list_from_stick(data_dir: Path, name: str) -> str:
    return _on_stick(data_dir, lambda store, top: class_list.import_class_list(store, top / name))


def import_protocol_from_stick(data_dir: Path, name: str) -> str:
    """Check a protocol and copy it in, over any of the same file name."""

    def work(store: Store, top: Path) -> str:
        protocol = read_protocol(top / name)
        (data_dir / "protocols").mkdir(0o700, exist_ok=True)
        with whole_file(data_dir / "protocols" / Path(name).name) as file:
            file.write(protocol.text.encode())
        return _('The protocol "{name}" is ready to use.').format(name=protocol.name)

    return _on_stick(data_dir, work)


def _on_stick(data_dir: Path, work: Callable[[Store, Path], object]) -> str:
    safe, failure = _("It is safe to pull out the USB stick."), None
    try:
        with Store.open_existing(data_dir) as store, mounted_stick(data_dir) as top:
            try:
                with _plain_stick_errors():
                    said = work(store, top)
            except InkedgeError as error:
                failure = error
                raise
    except InkedgeError as error:
        if error is not failure:  # the stick was never mounted, or still is
            raise
        words = error.problem.message if isinstance(error, StoreError) else str(error)
        raise InkedgeError(f"{words.replace(f'{top}/', '')} {safe}") from None
    return f"{said} {safe}"


@contextmanager
def _plain_stick_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in NO_ROOM:
            raise InkedgeError(_("There is not enough room. Try an emptier USB stick.")) from None
        message = _("The USB stick could not be used. Try another. ({reason})")
        raise InkedgeError(message.format(reason=error.strerror)) from None


def _write_export(
    store: Store,
    folder: Path,
    pupil_ids: Sequence[str] | None,
    progress: Callable[[int, int], object],
) -> str:
    from edge.records.export import export, export_svc
    from edge.records.measuring import fill_measures
    from edge.reports.pages import write_report

    pupils = [
        pupil
        for pupil in store.pupils(None)
        if (pupil.kind is not Kind.CODED if pupil_ids is None else pupil.id in pupil_ids)
    ]
    (folder / "pupils").mkdir()
    for done, pupil in enumerate(pupils):
        progress(done, len(pupils))
        with suppress(StoreError):  # then the CSV measures afresh
            fill_measures(store, [pupil])
        write_report(store, folder / "pupils" / _file_name(pupil), pupil)
    if pupil_ids is None:
        write_report(store, folder / "class.html")
    export(store, folder / "tries.csv", pupils)
    if coded := [pupil for pupil in pupils if pupil.kind is Kind.CODED]:
        export_svc(store, folder / "svc", coded)
    return str(export(store, folder / "ink.jsonl.gz", pupils))


def _file_name(pupil: Pupil) -> str:
    """Only letters and digits of the name, which every file system takes, and the id."""
    words = "-".join(re.findall(r"\w+", pupil.name))[:40]
    return f"{words}-{pupil.id}.html".lstrip("-")


def _free_name(top: Path, stem: str, ending: str) -> Path:
    """Numbered, not dated, and never over an earlier one."""
    folder = top / STICK_FOLDER
    folder.mkdir(exist_ok=True)
    taken = re.findall(rf"/{stem}-(\d+)", "".join(f"/{path.name}" for path in folder.iterdir()))
    return folder / f"{stem}-{max(map(int, taken), default=0) + 1:03}{ending}"


def _saved_as(target: Path, top: Path) -> str:
    return _("It is on the stick as {name}.").format(name=target.relative_to(top))
