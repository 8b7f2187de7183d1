"""Chooses the labelled mentions that are safe to find wherever they occur, in any form."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from turkner.doc import NAME_LABELS, Doc
from turkner.learning.crf.targets import find_targets
from turkner.learning.examples import Examples
from turkner.learning.lessons import Lesson
from turkner.lexicon.codes import CodeMap, code, codes
from turkner.lexicon.readings import MOST_FREQUENT
from turkner.lexicon.resources import Resources
from turkner.ner.decoding.tags import find_spans, tags_of
from turkner.ner.features.extraction import Features
from turkner.ner.features.stream import Vocabulary, batch_sentences
from turkner.ner.features.templates import Template
from turkner.ner.features.words import Words
from turkner.ner.model import Model
from turkner.ner.own_names import MOSTLY_CAPITALIZED
from turkner.ner.term_forms import common_form, without_marker
from turkner.ner.terms import COLUMN, MAX_TERM_TOKENS, Terms, spelling_of, term_key
from turkner.store import Array
from turkner.text.casing import fold, lower
from turkner.text.cleaning import clean

_RARE = 2  # the `frequency` class of a word that the lexicon counted under ten times
_HALF_CAPITALIZED = MOSTLY_CAPITALIZED - 1
_SHORTEST = 4  # letters of a term of one word
_RELIABLE, _SETTLED_SHARE = 0.9, 0.75
_PRIOR_USES = 4  # so that a term seen once scores (1 + 4) / (1 + 4 + 1)


class _Term(NamedTuple):
    spelling: str  # what is matched: a dictionary form, or that without its compound marker
    name: str
    label: int


def _dictionary_forms(mentions: Mapping[str, bool], resources: Resources) -> dict[str, str]:
    """`mentions` say whether an apostrophe follows. One that is another with a suffix joins it."""
    suffixes = resources.morphology.suffixes
    forms = {
        text: text if is_bare else common_form(text, resources) or _uncut(text, resources)
        for text, is_bare in mentions.items()
    }
    # Of a name's spellings, the one with capitals and Turkish letters is likeliest to be right.
    by_care = sorted(forms.values(), key=lambda f: (f.isupper(), f.islower(), f.isascii()))
    best = {fold(form): form for form in reversed(by_care)}
    for text, form in forms.items():
        before, space, last = lower(form).rpartition(" ")
        cut = [fold(before + space + cut.name) for cut in suffixes.cuts(last)]
        is_word = mentions[text] or resources.morphology.is_word(last, common=True)
        shorter = [] if is_word else [name for name in cut if name in best]
        forms[text] = best[shorter[-1] if shorter else fold(form)]
    return forms


def _uncut(text: str, resources: Resources) -> str:
    """A name without its glued suffix, if the lexicon knows the rest. A guess could be wrong."""
    name = resources.namer.name(text, "")
    is_known = lower(name.rpartition(" ")[2]) in resources.counts.rows
    return name if is_known and len(name) < len(text) else text


def _candidates(docs: Sequence[Doc], model: Model) -> list[_Term]:
    labels: dict[str, Counter[str]] = defaultdict(Counter)
    is_bare: dict[str, bool] = defaultdict(bool)
    for doc in docs:
        for entity in doc.entities:
            words = clean(doc.text[entity.start : entity.end]).text.split()
            is_wanted = entity.label in model.own_labels or entity.label in NAME_LABELS
            if is_wanted and 0 < len(words) <= MAX_TERM_TOKENS:
                labels[" ".join(words)][entity.label] += 1
                is_bare[" ".join(words)] |= doc.text.startswith(("'", "’"), entity.end)
    morphology = model.resources.morphology
    terms = {}
    for text, name in _dictionary_forms(is_bare, model.resources).items():
        label = model.labels.index(labels[text].most_common(1)[0][0])
        for spelling in (name, without_marker(name, morphology)):
            terms[fold(spelling)] = _Term(spelling, name, label)
    return list(terms.values())


def _is_distinctive(types: Array, words: Words, is_own: bool) -> bool:
    """Whether the words alone say what a mention is. `Kadıköy` may be a branch, but seldom is."""
    frequency = words["frequency"][types]
    keys = [words.keys[number] for number in types]
    if len(types) > MAX_TERM_TOKENS or not keys[-1][0].isalpha():
        return False
    if len(types) == 1 and (len(keys[0]) < _SHORTEST or frequency[0] == MOST_FREQUENT):
        return False
    is_name = words["capital_share"][types] >= MOSTLY_CAPITALIZED
    is_listed = (words["lists"][types] > 0) & (words["capital_share"][types] > _HALF_CAPITALIZED)
    if is_own:
        return not (is_name & (frequency > _RARE) | is_listed).all()
    is_word = words.resources.morphology.is_word
    return any(not is_word(words.lowered[number]) for number in types[frequency <= _RARE])


def _build(terms: Sequence[_Term], model: Model) -> Terms:
    vocabulary = Vocabulary()
    sequences: dict[int, list[Array]] = defaultdict(list)
    for sentences in batch_sentences([term.spelling for term in terms]):
        stream = vocabulary.encode(sentences)
        for owner, start, length in zip(
            sentences.owners, stream.starts, stream.lengths, strict=True
        ):
            sequences[owner].append(stream.types[start : start + length])
    words = model.features.words(vocabulary.texts, vocabulary.kinds)
    keys, labels, lasts, spellings = [], [], [], {}
    for number, parts in sequences.items():
        term, types = terms[number], np.concatenate(parts)
        is_own = model.labels[term.label] in model.own_labels
        lasts.append(types[-1])
        if is_own and term.spelling == term.name:
            spellings[code(fold(term.name))] = spelling_of(term.name)
        if _is_distinctive(types, words, is_own):
            keys.append(
                term_key([*words["word"][types[:-1]].tolist(), code(words.keys[types[-1]])])
            )
            labels.append(term.label)
    values = np.column_stack([labels, np.zeros(len(labels))]).astype(np.uint8)
    last_words, prefixes = codes(words.keys[number] for number in lasts), words["prefix3"][lasts]
    all_keys = np.array(keys, np.uint64)
    if earlier := model.terms:
        all_keys = np.concatenate([all_keys, earlier.entries.table.keys])
        values = np.vstack([values, earlier.entries.values[1:]])
        last_words = np.concatenate([last_words, earlier.last_words])
        prefixes = np.concatenate([prefixes, earlier.prefixes])
        spellings = {**earlier.spellings, **spellings}
    entries = CodeMap.build(all_keys, values)
    return Terms(entries, np.unique(last_words), np.unique(prefixes), spellings)


def _verdicts(
    terms: Terms, lesson: Lesson, others: Sequence[Doc], model: Model
) -> tuple[Array, Array, Array]:
    """For each entry: its right and its wrong matches in the lesson, and those in `others`."""
    lessons = [lesson, Lesson(others)]
    features = Features([Template.parse("word"), Template.parse("word@-1 word")], model.resources)
    examples = Examples([*lesson.docs, *others], model.labels, features)
    stream, words = examples.stream, examples.words
    by_type = {COLUMN: terms.column(words), "word": words["word"]}
    found, rows = terms.find({name: column[stream.types] for name, column in by_type.items()})
    is_other = examples.owners[stream.sentence_of(found.first)] >= len(lesson.docs)
    tags = tags_of(found, len(stream.types))
    (inside,) = tags.nonzero()
    allowed = find_targets(examples, lessons, model.labels).allowed(inside)
    is_allowed = allowed[np.arange(len(inside)), tags[inside]]
    fits = np.logical_and.reduceat(is_allowed, inside.searchsorted(found.first))
    is_right = fits & (examples.tags[found.first] > 0)
    # A term gives way to a longer entity, so a match inside one does no harm.
    gold = find_spans(examples.tags)
    longer = gold.some(
        ~np.isin(gold.first * len(tags) + gold.last, found.first * len(tags) + found.last)
    )
    in_longer = tags_of(longer, len(tags)) > 0
    is_harmless = in_longer[found.first] & in_longer[found.last]
    flags = is_right & ~is_harmless, ~fits & ~is_harmless & ~is_other, is_other
    right, wrong, elsewhere = (
        np.bincount(rows[f], minlength=len(terms.entries.values)) for f in flags
    )
    return right, wrong, elsewhere


def with_terms(model: Model, lesson: Lesson, others: Sequence[Doc]) -> Model:
    """Add the lesson's mentions to the model's terms, and drop those that it contradicts.

    `others` are texts of other kinds. A term that is common there is too ordinary to list.
    """
    candidates = _candidates(lesson.docs, model)
    terms = _build(candidates, model) if candidates else model.terms
    if not terms:
        return model
    right, wrong, elsewhere = (counts[1:] for counts in _verdicts(terms, lesson, others, model))
    values = terms.entries.values[1:].copy()
    percents = 100 * (right + _PRIOR_USES) // (right + wrong + _PRIOR_USES + 1)
    # A new entry has no score yet. One such as `kredi kart` may match no text, and still belongs.
    is_fresh = (right > 0) | (values[:, 1] == 0)
    values[:, 1] = np.where(is_fresh, percents, values[:, 1])
    is_reliable = (right >= _RELIABLE * (right + wrong)) & (elsewhere <= 2 + right)
    # The terms that recur show whether a label's words settle it, or whether context does.
    recurs = (right > 0) & (right + wrong > 1)
    recurring, settled = (
        np.bincount(values[flags, 0], minlength=len(model.labels)) + _PRIOR_USES
        for flags in (recurs, recurs & is_reliable)
    )
    is_unproven = is_fresh & (right < _PRIOR_USES)
    stays = is_reliable & (~is_unproven | (settled >= _SETTLED_SHARE * recurring)[values[:, 0]])
    if not stays.any() and not terms.spellings:
        return replace(model, terms=None)
    entries = CodeMap.build(terms.entries.table.keys[stays], values[stays])
    return replace(model, terms=replace(terms, entries=entries))
