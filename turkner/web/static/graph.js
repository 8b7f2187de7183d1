// The relations as an SVG picture.

import { keyOf } from "./analysis.js";
import { pressable, shape } from "./dom.js";
import { NODE_HEIGHT, arrange, columnWidth } from "./layout.js";
import { caption } from "./strings.js";

const MOST_NODES = 14;
const MOST_EDGES = 16;
const PADDING = 11;
const ruler = document.createElement("canvas").getContext("2d");

function measure(text, font) {
  ruler.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

function fit(name, room) {
  const letters = Array.from(name).slice(0, 60);
  let text = letters.join("");
  while (measure(text, "600 13px") > room && letters.pop()) text = letters.join("").trim() + "…";
  return { text, width: measure(text, "600 13px") + 2 * PADDING };
}

/** One edge for each pair of names, the best attested first. */
export function collectEdges(analyses) {
  const edges = new Map();
  for (const { head, tail, label, score } of analyses.flatMap((analysis) => analysis.relations)) {
    const keys = [keyOf(head), keyOf(tail)];
    if (keys[0] === keys[1]) continue;
    const pair = keys.join("\n");
    if (!edges.has(pair)) edges.set(pair, { head, tail, keys, labels: new Set(), weight: 0 });
    edges.get(pair).labels.add(label);
    edges.get(pair).weight += score;
  }
  return [...edges.values()].sort((a, b) => b.weight - a.weight);
}

/** As many edges as can be read, with those of the chosen entity among them. */
export function shownEdges(edges, chosenKey) {
  const touching = edges.filter(({ keys }) => keys.includes(chosenKey));
  const shown = new Set();
  let nodes = new Set();
  for (const edge of [...touching, ...edges]) {
    const grown = new Set([...nodes, ...edge.keys]);
    if (grown.size > MOST_NODES || shown.size === MOST_EDGES) continue;
    nodes = grown;
    shown.add(edge);
  }
  return edges.filter((edge) => shown.has(edge));
}

/** Where the line from a node's centre towards a point leaves its box. */
function border({ cell, width }, towards) {
  const [dx, dy] = [towards.x - cell.x, towards.y - cell.y];
  const share = Math.min((width / 2 + 3) / Math.abs(dx), (NODE_HEIGHT / 2 + 3) / Math.abs(dy));
  return `${cell.x + dx * share} ${cell.y + dy * share}`;
}

export function drawGraph(shown, width, marks, onChoose) {
  const nodes = new Map();
  const nodeOf = (entity) => {
    const key = keyOf(entity);
    const room = columnWidth(width) - 2 * PADDING - 6;
    if (!nodes.has(key)) nodes.set(key, { entity, ...fit(entity.linked, room) });
    return nodes.get(key);
  };
  const edges = shown.map(({ head, tail, labels }) => {
    const text = [...labels].map(caption).join(", ");
    return { head: nodeOf(head), tail: nodeOf(tail), text, width: measure(text, "12px") + 8 };
  });
  const height = arrange([...nodes.values()], edges, width);

  const arrows = edges.map(({ head, tail }) =>
    shape("path", { class: "edge", d: `M${border(head, tail.cell)}L${border(tail, head.cell)}` }),
  );
  const captions = edges.map(({ head, tail, text }) => {
    // Two opposite arrows share a line, so each caption moves towards its own arrowhead.
    const share = edges.some((edge) => edge.head === tail && edge.tail === head) ? 0.6 : 0.48;
    const at = (axis) => head.cell[axis] + share * (tail.cell[axis] - head.cell[axis]);
    return shape("text", { class: "caption", x: at("x"), y: at("y") }, text);
  });
  const boxes = [...nodes.values()].map(({ entity, cell: { x, y }, text, width }) => {
    const node = shape(
      "g",
      { ...pressable(() => onChoose(entity)), "data-label": entity.label },
      shape("title", {}, entity.linked),
      shape("rect", { x: x - width / 2, y: y - NODE_HEIGHT / 2, width, height: NODE_HEIGHT, rx: 9 }),
      shape("text", { x, y }, text),
    );
    marks.push({ node, entity });
    return node;
  });
  const head = { id: "arrow", markerWidth: 6, markerHeight: 6, refX: 5, refY: 3, orient: "auto" };
  const marker = shape("marker", head, shape("path", { d: "M0 0L6 3L0 6Z" }));
  return shape("svg", { viewBox: `0 0 ${width} ${height}` }, marker, arrows, captions, boxes);
}
