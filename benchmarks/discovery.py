"""Measures counting, clustering and bootstrapping, in the papers' versions and ours.

python benchmarks/discovery.py ../shared/data [count] [cluster] [memory] [pairs] [articles]

The fact tables and the model-labelled files in benchmarks/discovery-labels only score.
"""

import resource
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, islice
from pathlib import Path
from zlib import crc32

from common import parser

import turkner
from turkner.discovery.bcubed import score_clusters
from turkner.discovery.bootstrap.corpora import ArticleCorpus, SentenceCorpus, split_articles
from turkner.discovery.bootstrap.growing import LEAST_SCORE, Found, grow
from turkner.discovery.bootstrap.leave_one_out import leave_one_out
from turkner.discovery.bootstrap.patterns import BootstrapSettings
from turkner.discovery.bootstrap.seeds import Names, read_seeds, seeds_by_keys
from turkner.discovery.clustering import cluster_pairs
from turkner.discovery.counting import KIND_TITLES, THRESHOLD, count_triples
from turkner.discovery.results import bracketed, curve_table, triple_table
from turkner.discovery.sentences import Pair
from turkner.doc import Doc
from turkner.formats.corpus import read_corpus
from turkner.recipes.standoff import text_lines
from turkner.relations.corpus import read_relations
from turkner.relations.papers.distant.table import name_key, read_facts
from turkner.syntax.parser import load_parser

LABELS = Path(__file__).with_name("discovery-labels")
VERSIONS = {"paper": True, "ours": False}
SEEDS = {
    "districts": "Soma,Manisa Alanya,Antalya Cizre,Şırnak İnegöl,Bursa Ereğli,Zonguldak",
    "capitals": "Fransa,Paris Rusya,Moskova Suriye,Şam İran,Tahran Yunanistan,Atina",
}
PRECISION = 0.85

tagger = turkner.load()
resources = tagger.resources


def tagged(path: Path) -> Iterator[Doc]:
    yield from tagger.pipe(text_lines.__wrapped__(path))  # uncached, since memory is measured


def verdicts(name: str) -> dict[tuple[str, ...], str]:
    rows = (line.split("\t") for line in (LABELS / name).read_text("utf-8").splitlines())
    return {tuple(row[:-1]): row[-1] for row in rows if len(row) > 1}


def place(pair: Pair) -> tuple[str, str]:
    """The checksum of a pair's sentence, and its entities' offsets there."""
    starts = sorted(entity.start for entity in pair.entities)
    return f"{crc32(pair.sentence.text.encode()):08x}", f"{starts[0]},{starts[1]}"


def measure_counting(data: Path) -> None:
    """An example is right if both entities take part in the event that the predicate names.

    It is vague if they do, but the predicate is a light verb that lacks its noun.
    """
    docs, syntax = list(tagged(data / "text/encyclopedia.txt.xz")), load_parser()
    labelled = verdicts("triples.tsv")
    for version, paper in VERSIONS.items():
        counts = count_triples(docs, resources, syntax, paper=paper, examples=sys.maxsize)
        for kind in KIND_TITLES:
            top = [c for c in counts if c.triple.kind == kind and c.count > THRESHOLD][:30]
            print(f"\n{version}, {kind}\n{triple_table(top).to_text()}")
            sample = [
                ((*place(pair), c.triple.predicate), pair)
                for c in top
                for pair in sorted(c.examples, key=lambda p: crc32(repr(place(p)).encode()))[:2]
            ]
            known = Counter(labelled.get(key, "unlabelled") for key, _ in sample)
            print(f"of a sample of {len(sample)}: {dict(sorted(known.items()))}")
            for key, pair in sample:
                if key not in labelled:
                    print("unlabelled:", *key, bracketed(pair.example()), sep="\t")


def measure_clustering(data: Path) -> None:
    docs = read_relations(data / "relations/turkish/test.jsonl")
    for version, paper in VERSIONS.items():
        clusters = cluster_pairs(docs, resources, 15, paper=paper, choice="related")
        for name, score in score_clusters(clusters).items():
            print(f"{version}, {name}: {score.precision:.1%} {score.recall:.1%} F1 {score.f1:.1%}")


def measure_memory(data: Path) -> None:
    started = time.process_time()
    clusters = cluster_pairs(islice(tagged(data / "text/news-2012.txt.xz"), 100_000), resources)
    pairs, peak = sum(len(c.pairs) for c in clusters), resource.getrusage(0).ru_maxrss / 1e6
    print(f"{pairs:,} pairs: {peak:.2f} GB, {time.process_time() - started:.0f} s with tagging")


def fact_numbers(data: Path, task: str) -> dict[Names, int]:
    """Each spelling of each fact. The spellings of one fact share a number."""
    file, label = (
        ("districts", "located_in") if task == "districts" else ("wikidata-sample", "capital_of")
    )
    numbers: dict[Names, int] = {}
    for number, (heads, relation, tails) in enumerate(read_facts(data / f"facts/{file}.tsv")):
        if relation == label:
            # The table writes `Boston, Massachusetts`, and puts the capital first.
            pairs = [(head.partition(",")[0], tail) for head in heads for tail in tails]
            keys = seeds_by_keys(
                pairs if task == "districts" else [p[::-1] for p in pairs], resources.namer
            )
            shared = next((numbers[key] for key in keys if key in numbers), number)
            numbers |= dict.fromkeys(keys, shared)
    return numbers


def score_pairs(found: list[Found], facts: dict[Names, int], seeds: Iterable[Names]) -> None:
    checked = {
        (name_key(a), name_key(b)): v == "right" for (a, b), v in verdicts("pairs.tsv").items()
    }
    keys = [(name_key(pair.names[0]), name_key(pair.names[1])) for pair in found]
    given = {facts.get(seed) for seed in seeds}

    def confirmed(rank: int) -> int:
        return len({facts[key] for key in keys[:rank] if key in facts} - given)

    for name, extra in {"by the table": {}, "with our check of the rest": checked}.items():
        right = list(accumulate(key in facts or extra.get(key, False) for key in keys))
        rank = max((n for n, hits in enumerate(right, 1) if hits >= PRECISION * n), default=0)
        print(f"  at {PRECISION:.0%} {name}: {confirmed(rank)} confirmed among the first {rank}")
    for pair, key in list(zip(found, keys, strict=True))[: rank + 10]:
        if key not in facts and key not in checked:
            print("  unlabelled, and taken as wrong:", *pair.names, sep="\t")
    shown = sum(pair.score >= LEAST_SCORE for pair in found)
    print(f"  by default: {confirmed(shown)} confirmed among {shown}")
    print(f"  in all: {confirmed(len(keys))} confirmed among {len(keys)}")


def measure_pairs(data: Path) -> None:
    wiki = (doc.text for path in sorted(data.glob("ner/wiki/*.jsonl")) for doc in read_corpus(path))
    docs = chain(tagger.pipe(wiki), *map(tagged, sorted(data.glob("text/*.xz"))))
    seeds = {
        task: [tuple(pair.split(",")) for pair in pairs.split()] for task, pairs in SEEDS.items()
    }
    # Both tasks join two places, so they have the same candidates.
    corpus = SentenceCorpus(docs, [*chain(*seeds.values())], resources)
    for version, paper in VERSIONS.items():
        contexts = corpus.contexts(BootstrapSettings.window, paper)
        for task, pairs in seeds.items():
            print(f"{version}, {task}")
            keys = seeds_by_keys(pairs, resources.namer)
            harvest = grow(contexts, keys, BootstrapSettings(paper=paper), least_score=0)
            score_pairs(harvest.pairs, fact_numbers(data, task), keys)


def measure_articles(data: Path) -> None:
    articles = split_articles(tagged(data / "text/encyclopedia.txt.xz"))
    corpus = ArticleCorpus(articles, read_seeds(LABELS / "birthplaces.tsv"), resources)
    print(f"{len(corpus.occurring)} birthplaces occur as entities; {len(corpus.missing)} do not")
    for version, paper in VERSIONS.items():
        curves = leave_one_out(corpus, BootstrapSettings(paper=paper))
        print(f"\n{version}\n{curve_table(curves).to_text()}")


PARTS = {
    "memory": measure_memory,  # first, since the peak is the whole process's
    "count": measure_counting,
    "cluster": measure_clustering,
    "articles": measure_articles,
    "pairs": measure_pairs,
}

if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    options = arguments.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        arguments.error(f"there is no part {min(unknown)!r}; see --help")
    for part, measure in PARTS.items():
        if part in (options.parts or PARTS):
            print(f"\n== {part}")
            measure(options.data)
