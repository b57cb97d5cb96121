from importlib.metadata import version

from edge.version import VERSION


def test_the_version_stored_with_tries_is_the_distributions():
    assert version("inkedge") == VERSION
