"""Facts as a directed graph in GraphML, which Gephi, yEd, Cytoscape and NetworkX read."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from turkner.relations.facts import Fact

_KEYS = {
    "node": {"label": "string", "type": "string"},
    "edge": {"label": "string", "count": "int", "score": "double", "sentences": "string"},
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def _add(graph: Element, kind: str, values: Sequence[object], attributes: dict[str, str]) -> None:
    element = SubElement(graph, kind, attributes)
    for name, value in zip(_KEYS[kind], values, strict=True):
        if value is not None:
            SubElement(element, "data", key=f"{kind}_{name}").text = _NOT_IN_XML.sub(
                " ", str(value)
            )


def graphml(facts: Sequence[Fact]) -> bytes:
    """A node for each name and type, and an edge for each fact."""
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
    ends = [((fact.head, fact.head_type), (fact.tail, fact.tail_type)) for fact in facts]
    ids = {node: f"n{n}" for n, node in enumerate(sorted({node for pair in ends for node in pair}))}
    for node, key in ids.items():
        _add(graph, "node", node, {"id": key})
    for number, (fact, (head, tail)) in enumerate(zip(facts, ends, strict=True)):
        values = (fact.label, fact.count, fact.score, "\n".join(fact.sentences))
        _add(graph, "edge", values, {"id": f"e{number}", "source": ids[head], "target": ids[tail]})
    indent(root)
    written: bytes = tostring(root, "utf-8", xml_declaration=True)
    return written + b"\n"
