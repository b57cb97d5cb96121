"""Self-contained, printable HTML reports: for the class, a pupil, or a therapist's coded child."""

import time
from collections import Counter
from functools import cache
from pathlib import Path

import jinja2

from edge.files import whole_file
from edge.records.encryption import encrypting
from edge.records.model import RECENT_TRIES, Kind, Pupil
from edge.records.store import Store
from edge.reports.class_report import class_facts
from edge.reports.pupil_report import pupil_facts
from edge.reports.sitting_report import sitting_facts
from edge.reports.words import LEVELS, detail_name, fault_name
from edge.translation import _
from edge.version import VERSION

_EXPECTED_BYTES = 20 * 2**20


def write_report(
    store: Store, target: Path, pupil: Pupil | None = None, passphrase: str | None = None
) -> None:
    """Write the class report or, given a pupil, that child's."""
    with (
        encrypting(target, passphrase, store.data_dir, _EXPECTED_BYTES) as plain,
        whole_file(plain) as file,
    ):
        file.write(render_report(store, pupil).encode())


def render_report(store: Store, pupil: Pupil | None = None) -> str:
    if pupil is None:
        template, facts = "class.html", class_facts(store)
    elif pupil.kind is Kind.CODED:
        template, facts = "sittings.html", sitting_facts(store, pupil)
    else:
        template, facts = "pupil.html", pupil_facts(store, pupil)
    return (
        _environment()
        .get_template(template)
        .render(
            facts,
            pupil=pupil,
            names=_distinct_names(store.pupils(None)),
            levels={level: (sign, _(name)) for level, (sign, name) in LEVELS.items()},
            fault_name=fault_name,
            recent_tries=RECENT_TRIES,
            today=time.strftime("%Y-%m-%d"),
            software=VERSION,
        )
    )


def _distinct_names(pupils: list[Pupil]) -> dict[str, str]:
    """Namesakes get the start of their id, as `inkedge pupils` lists it."""
    shared = Counter((pupil.kind, pupil.folded_name) for pupil in pupils)
    return {
        pupil.id: pupil.name + (f" ({pupil.id[:5]})" * (shared[pupil.kind, pupil.folded_name] > 1))
        for pupil in pupils
    }


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("edge", "data/templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"_": _, "detail_name": detail_name}
    return environment
