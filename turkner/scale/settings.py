"""A tagger's settings: small enough to send to any process, where the tagger is loaded once."""

import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import TYPE_CHECKING

import turkner
from turkner.files import StrPath

if TYPE_CHECKING:
    from turkner.pipeline import Tagger

_LOADING = threading.Lock()


@dataclass(frozen=True)
class TaggerSettings:
    """The arguments of `turkner.load`."""

    model: StrPath | None = None
    names: StrPath | None = None
    min_score: float = 0.0
    normalize: bool = True
    labels: str | Sequence[str] | None = None
    today: date | str | None = None
    patterns: StrPath | None = None
    encoding: str = "utf-8"
    # A cluster's workers outlive a run, and must notice a model retrained under the same name.
    changed: float = field(init=False)

    def __post_init__(self) -> None:
        if self.labels is not None and not isinstance(self.labels, str):
            object.__setattr__(self, "labels", tuple(self.labels))  # settings are cache keys
        times = [os.path.getmtime(path) for path in self.paths if os.path.isfile(path)]
        object.__setattr__(self, "changed", max(times, default=0.0))

    @property
    def paths(self) -> list[StrPath]:
        return [path for path in (self.model, self.names, self.patterns) if path is not None]

    def load(self) -> "Tagger":
        with _LOADING:
            return _load(self)


@lru_cache(maxsize=2)
def _load(settings: TaggerSettings) -> "Tagger":
    return turkner.load(
        settings.model,
        names=settings.names,
        min_score=settings.min_score,
        normalize=settings.normalize,
        labels=settings.labels,
        today=settings.today,
        patterns=settings.patterns,
        encoding=settings.encoding,
    )
