"""Which findings of one record are the same person or the same number."""

import re
from collections import defaultdict
from collections.abc import Iterable

from turkner.redact.finding.findings import PersonalSpan
from turkner.redact.finding.words import unstretched
from turkner.text.casing import fold

NAME_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")

Name = tuple[str, ...]


def compact(text: str) -> str:
    """Folded letters and digits alone."""
    return _NOT_ALPHANUMERIC.sub("", fold(text))


def identity(finding: PersonalSpan) -> str:
    return finding.value or compact(finding.bare) or finding.bare


def name_key(word: str) -> str:
    """The same for `Hüseyin`, `HUSEYIN` and `hüseyinnn`."""
    return unstretched(fold(word))


def _is_short_for(name: Name, full: Name) -> bool:
    initials = {word[0] for word in full}
    return all(word in full or word in initials for word in name)


def link_people(mentions: Iterable[str]) -> dict[str, tuple[str, str]]:
    """By mention: the person's identity, and their fullest name as it is written.

    A first name or surname that two people share stands for neither, and has its own identity.
    """
    names = {text: tuple(map(name_key, NAME_WORD.findall(text))) for text in mentions}
    owners: dict[str, list[str]] = defaultdict(list)  # by word: the fullest names that have it
    people: dict[Name, str] = {}
    for text in sorted(names, key=lambda text: (-sum(map(len, names[text])), text.islower())):
        name = names[text]
        if name in people:
            continue
        sharing = min((owners[word] for word in name if len(word) > 1), key=len, default=[])
        fuller = [full for full in sharing if _is_short_for(name, names[full])]
        people[name] = fuller[0] if len(fuller) == 1 else text
        for word in () if fuller else set(name):
            owners[word].append(text)
    return {
        text: (" ".join(sorted(names[people[name]])) or text, people[name])
        for text, name in names.items()
    }
