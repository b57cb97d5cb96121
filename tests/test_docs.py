"""The examples of the README and docs work as written, each page in a scratch folder of its own.

A file that an example reads must be made earlier on its page, or by `docs_inputs.py`.
"""

import re
import shlex
import shutil
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from edge import read_ink
from edge.cli import main
from edge.devices.profiles import FILE_NAME, Profiles
from edge.forms.book import FormBook
from edge.records.class_list import read_class_list
from edge.records.protocol import read_protocol
from edge.settings import load_settings
from edge.translation import ORIGINAL, use_language
from tests.docs_inputs import make_inputs

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)

# Any other command needs root, hardware, the network or minutes, and is only parsed.
RUNNABLE = re.compile(
    r"inkedge (adapt|assess|backup|convert|evaluate|exercise|explain|export|forms|measure|merge"
    r"|pin|pupils|recognize|report|restore|rules|train|tune"
    r"|calibrate .*--area|kiosk --(demo|replay))\b"
)
OUTSIDE_DATA = re.compile(r"train_r01_v07|-(dev|train)\.jsonl|gestures/")
TYPED = "24681357\n" * 2  # a PIN or a passphrase, and its confirmation

# A data example's language, a text that tells its kind, the file it is saved as, and its reader.
READERS = [
    ("toml", "[[tablet]]", FILE_NAME, lambda path: Profiles(path.parent)),
    ("toml", "[[task]]", "protocol.toml", read_protocol),
    ("toml", "[letters.", "digits.toml", lambda path: FormBook(path.parent).style("digits")),
    ("toml", "", "settings.toml", lambda path: load_settings([path])),
    ("json", "", "ink.jsonl", lambda path: list(read_ink(path))),
    ("csv", "name", "class.csv", read_class_list),
    ("csv", "", "points.csv", lambda path: list(read_ink(path))),
]


def tokens(page):
    """Every block of the page, each followed by its inline parts."""
    blocks = MarkdownIt("commonmark").enable("table").parse(page.read_text())
    return [token for block in blocks for token in (block, *(block.children or ()))]


def shell_lines(block):
    lines = block.content.replace("\\\n", " ").splitlines()
    return [words for line in lines if (words := shlex.split(line, comments=True))]


def arguments_of(words):
    """What follows `inkedge`, wherever it is installed, up to any pipe or redirection."""
    words = words[words[0] == "sudo" :]
    if Path(words[0]).name != "inkedge":
        return None
    return words[1 : next((at for at, word in enumerate(words) if word in ("|", ">")), None)]


def check_against_parser(arguments):
    """Raise for an unknown command or option, or an argument too many. Nothing is run."""
    command = main
    while True:
        context = click.Context(command, **command.context_settings)
        _, arguments, _ = command.make_parser(context).parse_args(list(arguments))
        if not arguments:
            return
        assert isinstance(command, click.Group), f"too many arguments: {arguments}"
        _, command, arguments = command.resolve_command(context, arguments)


def run_line(words):
    line, arguments = shlex.join(words), arguments_of(words)
    if RUNNABLE.match(line) and not OUTSIDE_DATA.search(line):
        if arguments[0] == "kiosk":
            arguments += ["--fast", "--once"]
        result = CliRunner().invoke(main, arguments, input=TYPED, catch_exceptions=False)
        assert result.exit_code == 0, f"{line}\n{result.stderr}"
        if words[-2] == ">":
            Path(words[-1]).write_bytes(result.stdout_bytes)


def load_data(block, folder):
    for language, telltale, name, read in READERS:
        if block.info == language and telltale in block.content:
            (folder / name).write_text(block.content)
            read(folder / name)
            return


def anchors(page):
    """As GitHub makes them from the headings."""
    found = tokens(page)
    titles = (found[at + 1].content for at, each in enumerate(found) if each.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    make_inputs(folder)
    return folder


@pytest.fixture
def scratch(inputs, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(inputs, tmp_path / "home"))
    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(Path.cwd()))
    yield
    use_language(ORIGINAL)


@each_page
@pytest.mark.usefixtures("scratch")
def test_examples_run(page, tmp_path):
    names = {}
    for block in (token for token in tokens(page) if token.type == "fence"):
        if block.info == "python":
            padded = "\n" * (block.map[0] + 1) + block.content  # so a traceback has the page's line
            exec(compile(padded, page, "exec"), names)
        elif block.info == "sh":
            for words in shell_lines(block):
                run_line(words)
        else:
            assert block.info in ("toml", "json", "csv", "text", "c"), "name the block's language"
            load_data(block, tmp_path)


@each_page
def test_every_command_and_option_exists(page):
    for token in tokens(page):
        is_span = token.type == "code_inline" and token.content.startswith(("inkedge ", "python "))
        for words in shell_lines(token) if is_span or token.info == "sh" else ():
            if words[:2] == ["python", "-m"] and "NAME" not in words[2]:
                assert find_spec(words[2].rstrip(".")), words  # a table may give only the package
            elif arguments := arguments_of(words):
                check_against_parser(arguments)


@each_page
def test_links_resolve(page):
    for token in tokens(page):
        link = urlsplit(token.attrs.get("href") or token.attrs.get("src") or "")
        if not link.scheme and (link.path or link.fragment):
            target = page.parent / unquote(link.path or page.name)
            assert target.exists()
            assert not link.fragment or unquote(link.fragment) in anchors(target)


@pytest.mark.parametrize("line", ["asess x", "assess x --strict", "assess x y", "forms erase"])
def test_the_parser_check_notices_a_mistake(line):
    with pytest.raises((click.UsageError, AssertionError)):
        check_against_parser(line.split())
