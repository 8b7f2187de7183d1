import pytest

from turkner.formats.corpus import brackets


@pytest.fixture(scope="session")
def docs():
    """Docs from lines such as `[PERSON Ece ] geldi`."""
    return lambda *lines: [parse() for _, parse in brackets.read(lines)]
