"""Everything that the features read. A model carries its own, so it stays right across releases."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from turkner.lexicon.clusters import Clusters
from turkner.lexicon.counts import WordCounts
from turkner.lexicon.gazetteers import Gazetteers
from turkner.lexicon.knowledge import NameKnowledge
from turkner.lexicon.readings import Reader
from turkner.morphology.analysis import Analysis
from turkner.morphology.analyzer import Morphology
from turkner.names.namer import Namer
from turkner.normalize.normalizer import Normalizer
from turkner.store import Tables, nest, section
from turkner.text.casing import APOSTROPHES, lower

_CACHED_ANALYSES = 100_000


@dataclass(frozen=True, eq=False)
class Resources:
    counts: WordCounts
    morphology: Morphology
    normalizer: Normalizer
    reader: Reader
    namer: Namer
    gazetteers: Gazetteers
    clusters: Clusters
    knowledge: NameKnowledge

    def analyze_as_written(self, token: str) -> Analysis:
        """One analysis of a token; a capital makes a proper noun likelier."""
        if token[1:] and token[0] in APOSTROPHES:
            return self.morphology.suffix(lower(token.lstrip(APOSTROPHES)))
        return self.morphology.best(lower(token), as_name=token[:1].isupper())

    @cached_property
    def analyze(self) -> Callable[[str], Analysis]:
        """One analysis of a token, of its standard spelling if it is a lower-case word."""

        @lru_cache(_CACHED_ANALYSES)
        def analyze(token: str) -> Analysis:
            if token.islower() and token[0] not in APOSTROPHES:
                token = self.normalizer.standard(token).partition(" ")[0]
            return self.analyze_as_written(token)

        return analyze

    def to_tables(self) -> Tables:
        tables: Tables = {}
        for name in self.__dataclass_fields__:
            tables |= nest(name, getattr(self, name).to_tables())
        return tables

    @classmethod
    def from_tables(cls, tables: Tables) -> "Resources":
        counts = WordCounts.from_tables(section("counts", tables))
        morphology = Morphology.from_tables(section("morphology", tables))
        normalizer = Normalizer.from_tables(section("normalizer", tables), counts, morphology)
        return cls(
            counts,
            morphology,
            normalizer,
            Reader(counts, morphology, normalizer, section("reader", tables)),
            Namer.from_tables(section("namer", tables), counts, morphology),
            Gazetteers.from_tables(section("gazetteers", tables)),
            Clusters.from_tables(section("clusters", tables)),
            NameKnowledge.from_tables(section("knowledge", tables)),
        )
