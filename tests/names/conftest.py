import pytest


@pytest.fixture(scope="session")
def namer(tagger):
    return tagger.resources.namer
