// Where the graph's boxes, arrows and captions go. dagre gives each caption room of its own.

import { Graph, layout } from "./dagre.esm.js";

export const LINE_HEIGHT = 15;
const NODE_FONT = "600 13px";
const CAPTION_FONT = "12px";
const NODE_PADDING = { x: 9, y: 7 };
const MARGIN = 3;
const MOST_LINES = 7;
// From roomy to tight: whether the hub's branches go both ways, and the widths of names and captions.
const STYLES = [
  { isTwoSided: true, name: 150, caption: 100 },
  { isTwoSided: true, name: 105, caption: 60 },
  { isTwoSided: true, name: 70, caption: 40 },
  { isTwoSided: false, name: 160, caption: 100 },
  { isTwoSided: false, name: 105, caption: 60 },
  { isTwoSided: false, name: 70, caption: 40 },
];

const ruler = document.createElement("canvas").getContext("2d");
const fontFamily = getComputedStyle(document.body).fontFamily;

/** Phrases as lines of at most `room` pixels. A word is broken only if it is far longer. */
function wrap(phrases, font, room) {
  ruler.font = `${font} ${fontFamily}`;
  const widthOf = (line) => ruler.measureText(line).width;
  const lines = phrases.flatMap((phrase) => {
    const own = [];
    for (const word of phrase.match(/\S{1,22}/gu) ?? []) {
      if (own.length && widthOf(`${own.at(-1)} ${word}`) <= room) own.push(`${own.pop()} ${word}`);
      else own.push(word);
    }
    return own.length > MOST_LINES ? [...own.slice(0, MOST_LINES), "…"] : own;
  });
  return { lines, width: Math.max(0, ...lines.map(widthOf)), height: lines.length * LINE_HEIGHT };
}

/** Each connected part: its nodes by their distance from its best connected one, and its edges. */
function components(edges) {
  const touching = Map.groupBy(
    edges.flatMap((edge) => edge.keys.map((key, end) => ({ key, other: edge.keys[1 - end] }))),
    ({ key }) => key,
  );
  const seen = new Set();
  const parts = [];
  for (const hub of [...touching.keys()].sort(
    (a, b) => touching.get(b).length - touching.get(a).length,
  )) {
    if (seen.has(hub)) continue;
    const nodes = new Set([hub]); // grows as it is walked, breadth first
    for (const key of nodes) {
      seen.add(key);
      for (const { other } of touching.get(key)) nodes.add(other);
    }
    parts.push({ hub, nodes, edges: edges.filter(({ keys }) => nodes.has(keys[0])) });
  }
  return parts;
}

/** The nodes that go left of the hub: those tied to it alone, up to half of the graph. */
function leftSide({ hub, nodes, edges }) {
  const inner = new Set(edges.flatMap(({ keys }) => (keys.includes(hub) ? [] : keys)));
  const leaves = [...nodes].filter((key) => key !== hub && !inner.has(key));
  return new Set(leaves.slice(0, Math.floor((nodes.size - 1) / 2)));
}

function place(part, names, style) {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({
    rankdir: "LR",
    nodesep: part.edges.length < 10 ? 22 : 10,
    edgesep: 8,
    ranksep: 26,
    marginx: MARGIN,
    marginy: MARGIN,
  });
  const order = [...part.nodes];
  const ids = new Map(order.map((key, index) => [key, `${index}`]));
  for (const key of order) {
    const { lines, width, height } = wrap([names.get(key)], NODE_FONT, style.name);
    graph.setNode(ids.get(key), {
      key,
      lines,
      width: width + 2 * NODE_PADDING.x,
      height: height + 2 * NODE_PADDING.y,
    });
  }
  const left = style.isTwoSided && order.length > 3 ? leftSide(part) : new Set();
  part.edges.forEach((edge, index) => {
    // Ranks run away from the hub, whichever way a relation points.
    const [head, tail] = edge.keys.map((key) => ids.get(key));
    const pointsInwards = Number(head) > Number(tail);
    const isReversed = pointsInwards !== edge.keys.some((key) => left.has(key));
    const { lines, width, height } = wrap(edge.captions, CAPTION_FONT, style.caption);
    const label = { edge, isReversed, lines, width: width + 6, height: height + 2, labelpos: "c" };
    graph.setEdge(isReversed ? tail : head, isReversed ? head : tail, label, `${index}`);
  });
  layout(graph);
  const { width, height } = graph.graph();
  return {
    width,
    height,
    boxes: graph.nodes().map((id) => graph.node(id)),
    arrows: graph.edges().map((id) => graph.edge(id)),
  };
}

/**
 * A picture for each connected part, in the roomiest style that fits the width. If none does, the
 * edges that stick out become pictures of their own, so a name may then be drawn twice.
 */
export function arrange(edges, names, width) {
  return components(edges).flatMap((part) => {
    let picture;
    for (const style of STYLES) {
      picture = place(part, names, style);
      if (picture.width <= width) return [picture];
    }
    const beyond = picture.boxes.filter((box) => box.x + box.width / 2 > width - MARGIN);
    const sticksOut = ({ keys }) => beyond.some(({ key }) => keys.includes(key));
    const [inside, outside] = [
      part.edges.filter((e) => !sticksOut(e)),
      part.edges.filter(sticksOut),
    ];
    if (!inside.length || !outside.length) return [picture];
    return [...arrange(inside, names, width), ...arrange(outside, names, width)];
  });
}
