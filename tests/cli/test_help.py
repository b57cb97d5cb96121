import pkgutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

import edge.cli
from edge.cli import main

NAMES = [module.name for module in pkgutil.iter_modules(edge.cli.__path__) if module.name[0] != "_"]


def test_the_list_holds_every_command_module():
    assert sorted(main.list_commands(None)) == NAMES


def test_the_list_imports_no_command():
    script = (
        "import sys; from edge.cli import main; main(['--help'], standalone_mode=False);"
        "print(sorted(name for name in sys.modules if name.startswith('edge.')))"
    )

    shown = subprocess.check_output([sys.executable, "-c", script], text=True)

    assert shown.splitlines()[-1] == "['edge.cli', 'edge.errors']"


@pytest.mark.parametrize("name", NAMES)
def test_a_commands_help_starts_with_its_summary_and_cuts_none(name):
    listed = CliRunner().invoke(main, ["--help"], terminal_width=78).output
    (summary,) = [line.split(None, 1)[1] for line in listed.split("\n") if f"  {name} " in line]

    shown = CliRunner().invoke(main, [name, "--help"], terminal_width=78).output

    assert summary.endswith(".")
    assert shown.count(summary) == 1
    assert "...\n" not in shown.partition("Commands:")[2]


def test_a_misspelt_command_gets_a_suggestion():
    run = CliRunner().invoke(main, ["recognise"])

    assert run.exit_code == 2
    assert "'recognize'" in run.stderr
