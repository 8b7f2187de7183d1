"""What the trainer reads: texts, what their labels leave open, and how often to read them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from turkner.doc import Doc


@dataclass(frozen=True)
class Lesson:
    """Texts that were labelled by the same rules.

    A text's own `meta` can say more: `marks` replaces the lesson's, `complete: false` means that
    it marks no label, and `not_entities` lists stretches that are certainly outside any entity.
    """

    docs: Sequence[Doc]
    first: float = 1.0  # how many times each text is read in the first pass
    later: float = 1.0  # and in each later one
    # The labels of which every mention is given. Any other may lie outside the given spans.
    marks: Collection[str] | None = None  # None means all
    # The other labels that a given one may stand for, such as ORGANIZATION for PRODUCT.
    may_be: Mapping[str, Collection[str]] = field(default_factory=dict)
    # Unmarked labels that begin only at a capital or a number, in sentences that use capitals.
    capitalized: Collection[str] = ()

    def marked_in(self, doc: Doc) -> Collection[str] | None:
        if doc.meta.get("complete") is False:
            return ()
        marks: Collection[str] | None = doc.meta.get("marks", self.marks)
        return marks
