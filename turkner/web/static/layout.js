// Places a small graph's nodes on a staggered grid by simulated annealing, so they never overlap.

const STEPS = 12_000;
const ROW_HEIGHT = 88;
const NARROWEST_COLUMN = 150;
export const NODE_HEIGHT = 30;

const turn = (a, b, c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
const cross = (a, b, c, d) => turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
const along = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
const near = (a, b, width, height) => Math.abs(a.x - b.x) < width && Math.abs(a.y - b.y) < height;

function clutter(nodes, edges, centre) {
  let cost = 0;
  for (const node of nodes) cost += Math.abs(node.cell.x - centre) / 2000;
  const middles = edges.map(({ head, tail }) => along(head.cell, tail.cell, 0.5));
  edges.forEach((edge, index) => {
    const [from, to, middle] = [edge.head.cell, edge.tail.cell, middles[index]];
    cost += (Math.hypot(from.x - to.x, from.y - to.y) / 150) ** 2 + (to.y < from.y ? 0.15 : 0);
    const points = [along(from, to, 0.25), middle, along(from, to, 0.75)];
    for (const node of nodes) {
      if (near(middle, node.cell, (node.width + edge.width) / 2 + 10, NODE_HEIGHT)) cost += 8;
      if (node === edge.head || node === edge.tail) continue;
      if (points.some((point) => near(point, node.cell, node.width / 2 + 6, NODE_HEIGHT))) cost += 8;
    }
    for (let earlier = 0; earlier < index; earlier++) {
      const other = edges[earlier];
      if (cross(from, to, other.head.cell, other.tail.cell)) cost += 4;
      if (near(middle, middles[earlier], (edge.width + other.width) / 2, 20)) cost += 6;
    }
  });
  return cost;
}

export const columnWidth = (width) => width / Math.max(2, Math.floor(width / NARROWEST_COLUMN));

/** Gives each node a `cell` with its centre, and returns the height of the picture. */
export function arrange(nodes, edges, width) {
  const step = columnWidth(width);
  const columns = Math.round(width / step);
  const cells = [];
  for (let row = 0; cells.length < 1.35 * nodes.length + 1; row++) {
    const shift = row % 2;
    for (let column = 0; column < columns - shift; column++) {
      cells.push({ x: step * (column + 0.5 + shift / 2), y: ROW_HEIGHT * row });
    }
  }
  nodes.forEach((node, index) => (node.cell = cells[index]));

  let seed = 1; // fixed, so that a text always gives the same picture
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const any = (items) => items[Math.floor(random() * items.length)];
  let cost = clutter(nodes, edges, width / 2);
  for (let left = STEPS; left > 0; left--) {
    const [node, target] = [any(nodes), any(cells)];
    const [origin, other] = [node.cell, nodes.find(({ cell }) => cell === target) ?? {}];
    [other.cell, node.cell] = [origin, target];
    const changed = clutter(nodes, edges, width / 2);
    if (changed - cost <= -4 * (left / STEPS) ** 2 * Math.log(random())) cost = changed;
    else [other.cell, node.cell] = [target, origin];
  }

  const rows = [...new Set(nodes.map(({ cell }) => cell.y))].sort((a, b) => a - b);
  const xs = nodes.map(({ cell }) => cell.x);
  const shift = (width - Math.min(...xs) - Math.max(...xs)) / 2;
  for (const node of nodes) {
    node.cell = { x: node.cell.x + shift, y: NODE_HEIGHT + ROW_HEIGHT * rows.indexOf(node.cell.y) };
  }
  return 2 * NODE_HEIGHT + ROW_HEIGHT * (rows.length - 1);
}
