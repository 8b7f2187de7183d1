"""Facts as a directed graph in GraphML, which Gephi, yEd, Cytoscape and NetworkX read."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from turkner.formats.fact_table import place_cells

if TYPE_CHECKING:
    from turkner.relations.facts import Fact

_KEYS = {
    "node": {
        **dict.fromkeys(["label", "type", "forms", "country", "province"], "string"),
        **dict.fromkeys(["latitude", "longitude"], "double"),
    },
    "edge": {
        "label": "string",
        "count": "int",
        "score": "double",
        **dict.fromkeys(["sentences", "role", "date", "currency"], "string"),
        **dict.fromkeys(["amount", "percent"], "double"),
    },
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def _add(graph: Element, kind: str, values: Sequence[object], attributes: dict[str, str]) -> None:
    element = SubElement(graph, kind, attributes)
    for name, value in zip(_KEYS[kind], values, strict=True):
        if value is not None:
            SubElement(element, "data", key=f"{kind}_{name}").text = _NOT_IN_XML.sub(
                " ", str(value)
            )


def graphml(facts: Sequence["Fact"]) -> bytes:
    """A node for each entity, and an edge for each fact."""
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for kind, keys in _KEYS.items():
        for name, holds in keys.items():
            attributes = {
                "id": f"{kind}_{name}",
                "for": kind,
                "attr.name": name,
                "attr.type": holds,
            }
            SubElement(root, "key", attributes)
    graph = SubElement(root, "graph", edgedefault="directed")
    nodes: dict[tuple[str, str], list[object]] = {}
    for fact in facts:
        for node, forms, place in [
            ((fact.head, fact.head_type), fact.head_forms, fact.head_place),
            ((fact.tail, fact.tail_type), fact.tail_forms, fact.tail_place),
        ]:
            if node not in nodes:
                nodes[node] = [*node, "; ".join(forms) or None, *place_cells(place)]
    ids = {node: f"n{number}" for number, node in enumerate(sorted(nodes))}
    for node, key in ids.items():
        _add(graph, "node", nodes[node], {"id": key})
    for number, fact in enumerate(facts):
        ends = {"source": ids[fact.head, fact.head_type], "target": ids[fact.tail, fact.tail_type]}
        told = fact.label, fact.count, fact.score, "\n".join(fact.sentences)
        details = fact.role, fact.date, fact.currency, fact.amount, fact.percent
        _add(graph, "edge", (*told, *details), {"id": f"e{number}", **ends})
    indent(root)
    written: bytes = tostring(root, "utf-8", xml_declaration=True)
    return written + b"\n"
