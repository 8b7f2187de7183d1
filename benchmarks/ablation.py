"""What each group of features and each source of labels is worth, on the dev files.

python benchmarks/ablation.py DATA [--only NAME ...]

Each row trains on the default recipe's labelled corpora, without the teacher's text, and is
compared with the full model by a paired bootstrap over the six dev files together.
"""

from accuracy import DOMAINS, tag, with_change
from common import RECIPE, parser

import turkner
from turkner.doc import NAME_LABELS
from turkner.evaluation.entities import score_entities
from turkner.formats.corpus import read_corpus
from turkner.learning.student.training import train_student
from turkner.ner.features.extraction import Features
from turkner.ner.features.templates import FEATURE_SETS, FULL_GROUPS
from turkner.recipes.lessons import corpus_lessons
from turkner.recipes.model import with_values
from turkner.recipes.recipe import Recipe
from turkner.recipes.sources import read_labelled
from turkner.reports.table import Table, percent

BASIC = FULL_GROUPS["words"] + FULL_GROUPS["capitals"]
FEATURES = FULL_GROUPS | {"all but words and capitals": set(FEATURE_SETS["full"]) - set(BASIC)}
OWN_LABELS = {"written sentences": "written/", "picked lines": "labels/"}


def models(corpora, resources, names):
    def trained(kept=corpora, without=()):
        templates = [t for t in FEATURE_SETS["full"] if t not in without or t.name == "bias"]
        return train_student(corpus_lessons(kept), Features(templates, resources))

    yield "nothing", trained()
    for name in names:
        if name in FEATURES:
            yield name, trained(without=FEATURES[name])
        else:
            others = {c: d for c, d in corpora.items() if not c.own.startswith(OWN_LABELS[name])}
            yield name, trained(others)


def main():
    arguments = parser(__doc__)
    choices = [*FEATURES, *OWN_LABELS]
    arguments.add_argument("--only", nargs="+", choices=choices, default=choices)
    options = arguments.parse_args()
    recipe, bundled = Recipe.read(RECIPE), turkner.load()
    corpora = {corpus: read_labelled(corpus, recipe, options.data) for corpus in recipe.corpora}
    dev = [read_corpus(options.data / f"ner/{name}/dev.jsonl") for name in DOMAINS]
    rows, full = [], None

    def add_row(name, tagger):
        nonlocal full
        found = [tag(tagger, gold) for gold in dev]
        each = (score_entities(*pair, NAME_LABELS) for pair in zip(dev, found, strict=True))
        pooled = score_entities(sum(dev, []), sum(found, []), NAME_LABELS)
        full = full or pooled
        change = with_change(pooled.compare(full))
        rows.append((name, *(percent(s.overall.f1) for s in (*each, pooled)), change))

    for name, model in models(with_values(corpora, bundled), bundled.resources, options.only):
        add_row(f"without {name}", turkner.Tagger(model))
    add_row("with the teacher (bundled)", bundled)
    print(Table(["", *DOMAINS, "all", "change"], rows).to_text())


if __name__ == "__main__":
    main()
