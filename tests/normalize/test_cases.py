from pathlib import Path

import pytest

KNOWN_FAILURES = {
    "akşam ahmetlere gidiyoruz",
    "dedem gecen yil oldu",
}


def cases():
    for line in Path(__file__).with_name("cases.tsv").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            raw, standard = line.split("\t")
            known = [pytest.mark.xfail(strict=True)] if raw in KNOWN_FAILURES else []
            yield pytest.param(raw, standard, id=raw, marks=known)


@pytest.mark.parametrize(("raw", "standard"), list(cases()))
def test_case(tagger, raw, standard):
    assert tagger.normalize(raw).text == standard
