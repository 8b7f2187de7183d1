"""Clusters that a user has named, as training data for a relation classifier."""

from collections.abc import Iterable, Mapping, Sequence

from turkner.discovery.clustering import Cluster
from turkner.discovery.sentences import entity_pairs
from turkner.doc import Doc, Relation
from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.corpus.records import Malformed, checked_label
from turkner.formats.lines import LineError, source_name
from turkner.formats.tables import read_list
from turkner.relations.candidates import LABELLED_PAIRS

REVERSED = "~"  # before a label: the pair's second entity is the head
UNSURE = "?"

_COLUMNS = ["cluster|küme|number|no", "label|name|relation|etiket|ad|ilişki", "pairs"]


def read_labels(
    path: StrPath, clusters: Sequence[Cluster], encoding: str = "utf-8"
) -> dict[int, str]:
    """Rows of a cluster's number and label, such as our own table with its labels filled in."""
    sizes = {str(cluster.number): len(cluster.pairs) for cluster in clusters}
    labels: dict[int, str] = {}
    for line, (number, label, size, *_) in read_list(path, _COLUMNS, 1, encoding):
        if number not in sizes:
            raise LineError(path, line, f"names no cluster; give a number from 1 to {len(sizes)}")
        if size.isdecimal() and size != str(sizes[number]):
            reason = f"cluster {number} now has {sizes[number]} pairs, not {size}"
            raise LineError(path, line, f"{reason}; use the text and options that made this file")
        if not label:
            continue
        try:
            checked_label(label.removeprefix(REVERSED))
        except Malformed as fault:
            raise LineError(path, line, str(fault)) from None
        if labels.setdefault(int(number), label) != label:
            raise LineError(path, line, f"gives cluster {number} a second label; keep one")
    if not set(labels.values()) - {UNSURE}:
        raise InputError(f"{source_name(path)}: labels no cluster; write rows such as 3,born_in")
    return labels


def training_docs(clusters: Iterable[Cluster], labels: Mapping[int, str]) -> list[Doc]:
    """The clustered sentences. A pair has no relation unless its cluster has a label."""
    docs: dict[int, Doc] = {}
    unsure: dict[int, set[tuple[int, ...]]] = {}
    for cluster in clusters:
        label = labels.get(cluster.number)
        for sentence, first, second in cluster.pairs:
            doc = docs.setdefault(id(sentence), Doc(sentence.text, sentence.entities, []))
            if label == UNSURE:
                unsure.setdefault(id(sentence), set()).add(tuple(sorted((first, second))))
            elif label and doc.relations is not None:
                head, tail = (second, first) if label.startswith(REVERSED) else (first, second)
                doc.relations.append(Relation(head, tail, label.removeprefix(REVERSED).strip()))
    for key, left_out in unsure.items():
        pairs = (pair for pair in entity_pairs(docs[key]) if pair[1:] not in left_out)
        docs[key].meta[LABELLED_PAIRS] = [[e.start for e in pair.entities] for pair in pairs]
    return sorted(docs.values(), key=lambda doc: doc.text)
