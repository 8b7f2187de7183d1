"""Training the parser on Universal Dependencies treebanks."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from spacy.pipeline._parser_internals.arc_eager import ArcEager
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Adam, fix_random_seed

from turkner.store import nest
from turkner.syntax.network import Answer, Inputs, ParserNetwork, context_cues, gold_doc
from turkner.syntax.parser import Parser
from turkner.syntax.tree import ROOT, Tree, Word
from turkner.syntax.words import Lexicon
from turkner.text.casing import lower

_RATE = 0.003
_DROPOUT = 0.33
_BATCH_WORDS = 800
_MIN_CUE_COUNT = 4
_SENTENCES_PER_RARE_LABEL = 250  # a rarer label becomes `dep`
_OTHERS_PER_EPOCH = 0.4  # the share of the other treebanks' sentences, until the last epochs
_LAST_EPOCHS = 0.25


def train_parser(
    lexicon: Lexicon,
    treebank: Sequence[Tree],
    others: Sequence[Sequence[Tree]] = (),
    *,
    epochs: int,
    after_epoch: Callable[[int, Parser], None] | None = None,
) -> Parser:
    """The parser follows `treebank`'s conventions. A cue tells it when it reads one of `others`."""
    fix_random_seed(0)
    main = [(0, tree) for tree in treebank]
    rest = [(number, tree) for number, trees in enumerate(others, 1) for tree in trees]
    network = _untrained(lexicon, main + rest)
    optimizer = Adam(_RATE, beta2=0.99, L2=0.01, use_averages=False)
    for epoch in range(epochs):
        share = _OTHERS_PER_EPOCH * (epoch < epochs * (1 - _LAST_EPOCHS))
        chosen = main + random.sample(rest, int(share * len(rest)))
        random.shuffle(chosen)
        for done, batch in _batches(network, chosen):
            progress = (epoch + done) / epochs
            optimizer.learn_rate = _RATE * min(1.02 - progress, 0.1 + 50 * progress)
            network.update(batch, optimizer, _DROPOUT)
        if after_epoch:
            after_epoch(epoch + 1, _parser(network))
    return _parser(network)


def _parser(network: ParserNetwork) -> Parser:
    return Parser(
        nest("lexicon", network.lexicon.to_tables()) | nest("network", network.to_tables())
    )


def _untrained(lexicon: Lexicon, trees: Sequence[tuple[int, Tree]]) -> ParserNetwork:
    counts: Counter[str] = Counter()
    for treebank, tree in trees:
        forms = [lexicon.form(word.text) for word in tree.words]
        counts.update(chain(*(form.cues for form in forms), *context_cues(forms, treebank)))
    cues = sorted(cue for cue, count in counts.items() if count >= _MIN_CUE_COUNT)
    tags = sorted({word.upos for _, tree in trees for word in tree.words})
    vocab = Vocab()
    docs = (gold_doc(vocab, _answer(tree.words)) for treebank, tree in trees if not treebank)
    examples = [Example(doc, doc) for doc in docs]
    moves = ArcEager.get_actions(
        examples=examples, min_freq=len(examples) // _SENTENCES_PER_RARE_LABEL
    )
    return ParserNetwork(lexicon, cues, tags, moves)


def _answer(words: Sequence[Word]) -> Answer:
    return Answer([w.upos for w in words], [w.head for w in words], [w.deprel for w in words])


def _batches(
    network: ParserNetwork, trees: Sequence[tuple[int, Tree]]
) -> Iterator[tuple[float, list[tuple[Inputs, Answer]]]]:
    """Each batch, after the share of the trees that has been read."""
    batch, size = [], 0
    for number, (treebank, tree) in enumerate(trees, 1):
        words = _as_people_write(tree)
        forms = [network.lexicon.form(word.text) for word in words]
        batch.append((network.inputs(forms, treebank), _answer(words)))
        size += len(words)
        if size >= _BATCH_WORDS or number == len(trees):
            yield number / len(trees), batch
            batch, size = [], 0


def _as_people_write(tree: Tree) -> list[Word]:
    """At times without the split of copulas, the final stop or capitals, as raw text comes."""
    words = join_parts(tree) if random.random() < 0.6 else tree.words
    ends_in_stop = words[-1].text == "." and len(words) > 1 and words[-1].head != ROOT
    if ends_in_stop and random.random() < 0.2 and all(w.head < len(words) - 1 for w in words):
        words = words[:-1]
    if random.random() < 0.07:
        words = [word._replace(text=lower(word.text)) for word in words]
    return words


def join_parts(tree: Tree) -> list[Word]:
    """Join what a treebank cuts out of one written word: `evde` + `yiz`."""
    spans: list[tuple[int, int]] = []
    places = []
    for word in tree.words:
        if spans and word.start <= spans[-1][1] and tree.text[word.start - 1 :][:2].isalpha():
            spans[-1] = (spans[-1][0], word.end)
        else:
            spans.append((word.start, word.end))
        places.append(len(spans) - 1)
    if len(spans) == len(tree.words):
        return tree.words
    joined = []
    for start, end in spans:
        top = tree.words[tree.head_of(start, end) or 0]
        head = ROOT if top.head == ROOT else places[top.head]
        joined.append(top._replace(start=start, end=end, text=tree.text[start:end], head=head))
    return joined
