"""What each part of the tagger is worth, on the dev files.

python benchmarks/ablation.py DATA [--only NAME ...] [--seeds N] [--every N]

Each row trains on the default recipe's labelled corpora, without the teacher's text, once for each
seed. It gives the mean F1 on names, pooled over the older dev files and over `ner/documents`.
"""

from dataclasses import replace
from statistics import mean

from accuracy import DOCUMENTS, DOMAINS, read_gold, tag
from common import RECIPE, parser

import turkner
from turkner.doc import NAME_LABELS
from turkner.evaluation.entities import score_entities
from turkner.learning.crf.hyperparameters import Hyperparameters
from turkner.learning.crf.training import train_tagger
from turkner.lexicon.gazetteers import read_gazetteers
from turkner.ner.features.extraction import Features
from turkner.ner.features.templates import FEATURE_SETS, FULL_GROUPS
from turkner.recipes.lessons import corpus_lessons
from turkner.recipes.model import OPTIONAL_LABELS
from turkner.recipes.recipe import Recipe
from turkner.recipes.sources import read_labelled
from turkner.recipes.swaps import NameSwapper
from turkner.reports.table import Table, percent

PARTS = ("gate", "network", "repeats", "swaps", *FULL_GROUPS)


def train_without(part, corpora, resources, seed):
    if part == "swaps":
        corpora = {replace(corpus, swaps=0): docs for corpus, docs in corpora.items()}
    swapper = NameSwapper(read_gazetteers(RECIPE.parents[1] / "gazetteers"), resources)
    dropped = FULL_GROUPS.get(part, ())
    templates = [t for t in FEATURE_SETS["full"] if t not in dropped or t.name == "bias"]
    chosen = Hyperparameters(seed=seed, gate=part != "gate", network=part != "network")
    model = train_tagger(corpus_lessons(corpora, swapper), Features(templates, resources), chosen)
    return turkner.Tagger(replace(model, optional_labels=OPTIONAL_LABELS))


def names_f1(tagger, gold, by_sentence):
    """Tagged a sentence at a time, a name cannot help its other mentions."""
    if not by_sentence:
        return score_entities(gold, tag(tagger, gold), NAME_LABELS).overall.f1
    spans = [(place, *span) for place, doc in enumerate(gold) for span in doc.sentences()]
    found = [turkner.Doc(doc.text) for doc in gold]
    sentences = tagger.pipe(gold[place].text[start:end] for place, start, end in spans)
    for (place, start, _), sentence in zip(spans, sentences, strict=True):
        found[place].entities += (
            replace(e, start=e.start + start, end=e.end + start) for e in sentence.entities
        )
    return score_entities(gold, found, NAME_LABELS).overall.f1


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments.add_argument("--seeds", type=int, default=3)
    arguments.add_argument("--every", type=int, default=1, help="train on every Nth text only")
    options = arguments.parse_args()
    recipe, resources = Recipe.read(RECIPE), turkner.load().resources
    corpora = {
        corpus: read_labelled(corpus, recipe, options.data)[:: options.every]
        for corpus in recipe.corpora
    }
    dev = [
        [doc for name in names for doc in read_gold(options.data, name, "dev")]
        for names in (DOMAINS, DOCUMENTS)
    ]
    rows, whole = [], []
    for part in ("nothing", *options.only):
        seeds = range(options.seeds)
        trained = (train_without(part, corpora, resources, seed) for seed in seeds)
        taggers = whole if part == "repeats" else list(trained)
        whole = whole or taggers
        by_seed = [
            [names_f1(tagger, gold, part == "repeats") for gold in dev] for tagger in taggers
        ]
        cells = (
            f"{percent(mean(scores))} ({percent(min(scores))}-{percent(max(scores))})"
            for scores in zip(*by_seed, strict=True)
        )
        rows.append((part, *cells))
    print(Table(["without", "older files", "documents"], rows).to_text())


if __name__ == "__main__":
    main()
