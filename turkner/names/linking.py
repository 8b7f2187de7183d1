"""One name for all the mentions of a person, place or organization."""

from collections.abc import Sequence

from turkner.doc import Entity
from turkner.names.namer import Namer
from turkner.text.casing import fold


def link_surnames(entities: Sequence[Entity]) -> list[str]:
    """The name of each entity of one text, with a bare surname replaced by the full name.

    The surname stays bare where the text gives it to two people, as to Ali Koç and Rahmi Koç.
    """
    names = [entity.name or entity.text for entity in entities]
    people = [place for place, entity in enumerate(entities) if entity.label == "PERSON"]
    owners: dict[str, list[str]] = {}
    for place in people:
        given, _, surname = names[place].rpartition(" ")
        if given:
            owners.setdefault(fold(surname), []).append(names[place])
    full_names = {surname: _fullest(found) for surname, found in owners.items()}
    for place in people:
        names[place] = full_names.get(fold(names[place].rpartition(" ")[2])) or names[place]
    return names


def _fullest(names: list[str]) -> str | None:
    """`Recep Tayyip Erdoğan` for it and `Tayyip Erdoğan`; None if they are not one person's."""
    fullest = max(names, key=len)
    words = set(fold(fullest).split())
    words |= {word[0] + "." for word in words}
    return fullest if all(words.issuperset(fold(name).split()) for name in names) else None


def linked_names(entities: Sequence[Entity], namer: Namer) -> list[str]:
    """The name by which to count or join each entity of one text: surnames, then aliases."""
    pairs = zip(link_surnames(entities), entities, strict=True)
    return [namer.main_name(name, entity.label) for name, entity in pairs]
