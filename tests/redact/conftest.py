import pytest

from turkner.redact.redactor import Redactor


@pytest.fixture(scope="session")
def redactor(tagger):
    return Redactor(tagger)


@pytest.fixture(scope="session")
def surrogates(tagger):
    return Redactor(tagger, "surrogate")
