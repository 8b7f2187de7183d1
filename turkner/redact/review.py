"""What a run hid: counts by label, and a page that shows the most doubtful places first."""

import heapq
from collections import Counter
from collections.abc import Iterable

from turkner.doc import Doc, Entity
from turkner.files import StrPath, atomic_output, make_private
from turkner.redact.replacing import Redacted

DOUBTFUL = 0.7  # a score under this is worth a person's look
_MOST_PLACES = 1000
_CONTEXT = 100  # characters on each side


class Review:
    def __init__(self, keeps_places: bool = False) -> None:
        self.counts: Counter[str] = Counter()
        self.doubtful: Counter[str] = Counter()
        self._keeps_places = keeps_places
        # A heap with the surest place on top: minus its score, minus its number, caption, excerpt.
        self._places: list[tuple[float, int, str, Doc]] = []

    def add(self, text: str, copy: Redacted, source: str, line: int, is_cell: bool) -> None:
        position = 0
        for place, hidden in enumerate(copy.hidden):
            self.counts[hidden.label] += 1
            self.doubtful[hidden.label] += hidden.score < DOUBTFUL
            if not self._keeps_places:
                continue
            line += 0 if is_cell else text.count("\n", position, hidden.start)
            position = hidden.start
            if len(self._places) == _MOST_PLACES and -hidden.score <= self._places[0][0]:
                continue
            start, end = max(0, hidden.start - _CONTEXT), hidden.end + _CONTEXT
            marks = [
                Entity(one.start - start, one.end - start, one.label, one.text, one.score)
                for one in copy.hidden[max(0, place - _CONTEXT) : place + _CONTEXT]
                if start <= one.start and one.end <= end
            ]
            caption = (
                f"{source}, line {line}: {hidden.text} → {hidden.replacement} ({hidden.score:.2f})"
            )
            entry = -hidden.score, -self.counts.total(), caption, Doc(text[start:end], marks)
            push = heapq.heappush if len(self._places) < _MOST_PLACES else heapq.heappushpop
            push(self._places, entry)

    def save(self, path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
        """The page shows the originals, so only its owner can read it."""
        from turkner.reports.page import Example, Page
        from turkner.reports.table import Table

        page = Page(
            "What was hidden",
            "This page shows the original text. Do not share it. "
            "Marked words are hidden in the copy, and all others are not.",
        )
        rows = [(label, count, self.doubtful[label]) for label, count in self.counts.most_common()]
        total = "All", self.counts.total(), self.doubtful.total()
        page.table(Table(("Label", "Hidden", "Doubtful"), rows, total))
        places = sorted(self._places, reverse=True)
        for title, is_doubtful in (("Doubtful places", True), ("Other places", False)):
            if chosen := [place for place in places if (-place[0] < DOUBTFUL) == is_doubtful]:
                page.section(title)
                page.examples(Example(caption, {"": doc}) for _, _, caption, doc in chosen)
        if self.counts.total() > len(places):
            page.paragraph(
                f"The other {self.counts.total() - len(places):,} places are no less sure."
            )
        with atomic_output(path, inputs) as stream:
            make_private(stream.name)
            stream.write(page.render().encode())
