// The facts as SVG pictures.

import { pressable, shape } from "./dom.js";
import { nameOf } from "./entities.js";
import { LINE_HEIGHT, arrange } from "./layout.js";
import { caption } from "./strings.js";

const SMALLEST_SCALE = 0.85; // a picture that would have to shrink more is scrolled instead
const TOLERANCE = 1.1; // a little shrinking is better than a tighter style
const ARROWHEAD = 7;

/** One edge for all the facts between two names that point the same way. */
export function collectEdges(facts) {
  const pairs = Map.groupBy(facts, ({ keys, isSymmetric }) => JSON.stringify([isSymmetric, keys]));
  return [...pairs.values()].map((same) => ({
    ...same[0],
    facts: same,
    captions: [...new Set(same.map(({ label }) => caption(label)))],
  }));
}

/** The best attested edges, with those of the chosen entity first among them. */
export function shownEdges(edges, chosenKey, count) {
  const shown = new Set([...edges.filter(({ keys }) => keys.includes(chosenKey)), ...edges]);
  const first = new Set([...shown].slice(0, count));
  return edges.filter((edge) => first.has(edge));
}

const drawLines = ({ x, y, lines }, attributes = {}) =>
  shape(
    "text",
    attributes,
    lines.map((line, index) =>
      shape("tspan", { x, y: y + (index - (lines.length - 1) / 2) * LINE_HEIGHT }, `${line} `),
    ),
  );

const drawRectangle = ({ x, y, width, height }, rx) =>
  shape("rect", { x: x - width / 2, y: y - height / 2, width, height, rx });

/** From a box's side to the caption, and from the caption on: no line runs through a word. */
function route(arrow, from, to) {
  const stops = [{ x: from.x + from.width / 2, y: from.y }];
  for (const { x, y } of arrow.points.slice(1, -1)) {
    const reach = arrow.rankWidths.get(x) / 2 || 0;
    stops.push({ x: x - reach, y }, { x: x + reach, y });
  }
  stops.push({ x: to.x - to.width / 2, y: to.y });
  // A narrow box shares its rank with wide ones, which the line must clear before it bends.
  stops.splice(1, 0, { x: from.x + arrow.rankWidths.get(from.x) / 2, y: from.y });
  stops.splice(-1, 0, { x: to.x - arrow.rankWidths.get(to.x) / 2, y: to.y });
  const curves = stops.slice(1).map(({ x, y }, index) => {
    const middle = (stops[index].x + x) / 2;
    return `C${middle} ${stops[index].y} ${middle} ${y} ${x} ${y}`;
  });
  return `M${stops[0].x} ${stops[0].y}${curves.join("")}`;
}

function drawArrow(arrow, boxes, choose) {
  const { edge, isReversed, x, y, width } = arrow;
  const [head, tail] = edge.keys.map((key) => boxes.get(key));
  const path = isReversed ? route(arrow, tail, head) : route(arrow, head, tail);
  // The arrowhead stands by the caption, since the lines of a hub all meet at its side.
  const direction = isReversed ? -1 : 1;
  const base = x + (direction * width) / 2;
  const tip = `M${base} ${y - ARROWHEAD / 2}v${ARROWHEAD}L${base + direction * ARROWHEAD} ${y}Z`;
  const open = () => choose({ facts: edge.facts }, true);
  const name = `${nameOf(edge.head)}, ${edge.captions.join(", ")}, ${nameOf(edge.tail)}`;
  return {
    line: shape(
      "g",
      { class: "line", click: open },
      shape("path", { class: "reach", d: path }),
      shape("path", { d: path }),
    ),
    label: shape(
      "g",
      { ...pressable(open), class: "edge", "aria-label": name, tabindex: -1 },
      drawRectangle(arrow, 4),
      edge.isSymmetric ? [] : shape("path", { d: tip }),
      drawLines(arrow, { class: "caption" }),
    ),
  };
}

export function drawGraph(edges, room, choose) {
  const entities = new Map(
    edges.flatMap(({ keys, head, tail }) => [
      [keys[0], head],
      [keys[1], tail],
    ]),
  );
  const names = new Map([...entities].map(([key, entity]) => [key, nameOf(entity)]));
  return arrange(edges, names, room * TOLERANCE).map(({ width, height, boxes, arrows }) => {
    const byKey = new Map(boxes.map((box) => [box.key, box]));
    const rankWidths = new Map();
    for (const { x, width } of [...boxes, ...arrows])
      rankWidths.set(x, Math.max(width, rankWidths.get(x) ?? 0));
    const drawn = arrows.map((arrow) => drawArrow({ ...arrow, rankWidths }, byKey, choose));
    const nodes = boxes.map((box) => {
      const entity = entities.get(box.key);
      const attributes = {
        class: "node",
        "data-label": entity.label,
        "data-entity": box.key,
        tabindex: -1,
      };
      return shape(
        "g",
        { ...pressable(() => choose({ entity }, true)), ...attributes },
        drawRectangle(box, 9),
        drawLines(box),
      );
    });
    const scale = Math.max(SMALLEST_SCALE, Math.min(1, room / width));
    const size = {
      viewBox: `0 0 ${width} ${height}`,
      width: Math.floor(scale * width),
      height: scale * height,
    };
    return shape(
      "svg",
      size,
      drawn.map(({ line }) => line),
      drawn.map(({ label }) => label),
      nodes,
    );
  });
}
