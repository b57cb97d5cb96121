"""The files and records that the docs' examples name, made from synthetic ink."""

from pathlib import Path

from edge import write_ink
from edge.devices.pen import Area
from edge.devices.recording import Recording
from edge.devices.replay import pen_events, stand_in_tablet
from edge.formats.evemu import write_recording
from edge.forms.synthetic import write
from edge.records.backup import write_backup
from edge.records.store import Store
from tests.own_ink import letters
from tests.records.school import practise


def make_inputs(folder: Path):
    """Ink files in `folder`, and a small class in its `inkedge` data folder."""
    few = letters("lower", each=6, symbols="abo")
    words = [write("emem", "cursive", seed=seed) for seed in range(6)]
    new_symbols = [ink.replace(label="+") for ink in letters("lower", each=3, symbols="t")]
    judged = [ink.replace(annotations={"typical": ink.writer < "w3"}) for ink in few]
    inks_by_names = {
        "letters.jsonl letters.jsonl.gz ink.jsonl new.jsonl writer.jsonl notes.inkml": few,
        "lesson.jsonl try.jsonl tries.jsonl page.jsonl sittings/one.jsonl": words[:1],
        "word.jsonl": [write("cat")],
        "today.jsonl class.jsonl autumn.jsonl desk.jsonl": words,
        "shapes.jsonl plus.jsonl": new_symbols,
        "our-k.jsonl": [write("k")],
        "judged.jsonl": judged,
    }
    (folder / "sittings").mkdir()
    for names, inks in inks_by_names.items():
        for name in names.split():
            write_ink(folder / name, inks)
    with (folder / "pen.evemu").open("wb") as file:
        write_recording(file, Recording(stand_in_tablet(Area(100, 100)), list(pen_events(few[0]))))
    (folder / "class.csv").write_text("name,hand\nPupil 2,left\n")

    with Store.open(folder / "inkedge") as store:
        tries = practise(store, store.add_pupil("NAME"), "a", None, None, "shape", "shape")
        for attempt in tries:
            store.overrule(attempt.id, attempt.passed)
        for name in ("room-1.zip", "room-2.zip"):
            write_backup(store, folder / name)
