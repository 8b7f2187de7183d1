"""Finds the articles of a stream: a document's paragraphs, and lines between two blank ones."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import NamedTuple

from turkner.formats.batches import Batch
from turkner.formats.lines import LineError
from turkner.names.articles import settle_in_article
from turkner.names.keys import NameSource
from turkner.names.mentions import Mention
from turkner.relations.facts import Statement

# More of them are separate texts, such as a file of posts.
MOST_LINES = 200
MOST_PARAGRAPHS = 50_000


class TextReading(NamedTuple):
    source: str
    most: int  # how many such texts an article may have; 0 for a record, a row or a blank line
    mentions: Sequence[Mention]
    statements: Sequence[Statement] = ()

    @classmethod
    def of(
        cls,
        batch: Batch,
        index: int,
        mentions: Sequence[Mention],
        statements: Sequence[Statement] = (),
    ) -> "TextReading":
        text = batch.texts[index]
        is_alone = batch.fields is not None or not text or text.isspace()
        most = 0 if is_alone else MOST_PARAGRAPHS if batch.passages else MOST_LINES
        return cls(batch.source, most, mentions, statements)


def in_articles(
    batches: Iterable[list[TextReading] | LineError], tagger: NameSource
) -> Iterator[TextReading]:
    """Each text, with the names that the rest of its article gives to its mentions."""
    texts = (text for batch in batches if isinstance(batch, list) for text in batch)
    for (_, most), run in groupby(texts, lambda text: text[:2]):
        article = list(islice(run, most + 1))
        if not 1 < len(article) <= most:
            yield from chain(article, run)  # noqa: B031
            continue
        settled = settle_in_article(
            {mention for text in article for mention in text.mentions}, tagger
        )
        for text in article:
            yield text._replace(
                mentions=[settled.get(mention, mention) for mention in text.mentions],
                statements=[
                    s._replace(head=settled.get(s.head, s.head), tail=settled.get(s.tail, s.tail))
                    for s in text.statements
                ],
            )
