"""Where in its file a text came from: `{"page": 3}`, `{"sheet": "Ocak", "row": 5}` and the like."""

from turkner.text.reflow import Flow, Line

PLACE_NAMES = ("line", "page", "part", "paragraph", "sheet", "row", "column", "time")

Place = dict[str, int | str]
PlacedLine = Line[Place]
Passage = Flow[Place]


def describe(place: Place) -> str:
    """`sheet Ocak, row 5`."""
    return ", ".join(
        str(value) if name == "part" else f"{name} {value}" for name, value in place.items()
    )
