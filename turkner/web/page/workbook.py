"""The page's results as a workbook: a sheet each of mentions, names and facts."""

from turkner.formats.batches import Batch
from turkner.formats.entity_table import EntityTable
from turkner.formats.fact_table import FACT_COLUMNS, SUMMARY_COLUMNS, fact_rows, summary_rows
from turkner.formats.places import PLACE_NAMES
from turkner.formats.table_writer import workbook_bytes
from turkner.names.joins import Joins
from turkner.names.summary import summarize
from turkner.pipeline import Tagger
from turkner.relations.facts import collect_facts
from turkner.web.page.requests import Results


def workbook(results: Results, tagger: Tagger) -> bytes:
    docs = [text.record.doc() for text in results.texts]
    units = {unit for text in results.texts for place in text.places for unit in place}
    table = EntityTable(place_names=[unit for unit in PLACE_NAMES if unit in units], typed=True)
    mentions: list[list[object]] = [[*table.header()]]
    for text, doc in zip(results.texts, docs, strict=True):
        mentions += table.rows(Batch(text.file, [1], [doc.text], passages=[text.passage()]), [doc])
    joins = Joins(apart=results.apart)
    names = summary_rows(summarize(docs, tagger, joins), typed=True)
    facts = fact_rows(collect_facts(docs, tagger, joins=joins), typed=True)
    return workbook_bytes(
        {
            "entities": mentions,
            "names": [SUMMARY_COLUMNS, *names],
            "facts": [FACT_COLUMNS, *facts],
        }
    )
