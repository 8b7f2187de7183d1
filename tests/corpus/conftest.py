import pytest

from turkner.formats.corpus import read_corpus


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("reading") / "corpus.txt"

    def read_content(content, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_corpus(path, **options)

    return read_content
