// The highlighted text. Captions and spellings are drawn by CSS, so the nodes hold the text alone.

import { element, pressable } from "./dom.js";
import { caption, say } from "./strings.js";

const paragraphs = new WeakMap();

export const percent = (score) => Math.min(99, Math.round(100 * score));

export const describe = ({ label, score }) =>
  `${caption(label)} · ${score === undefined ? say("corrected") : say("score", percent(score))}`;

/** The spans of a sorted list that reach into a range, found by bisection. */
function within(spans, { start, end }) {
  let low = 0;
  for (let high = spans.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (spans[middle].end <= start) low = middle + 1;
    else high = middle;
  }
  let stop = low;
  while (stop < spans.length && spans[stop].start < end) stop++;
  return spans.slice(low, stop);
}

/** A range cut at the spans in it: `inside` draws those, `between` the rest. */
export function weave(range, spans, inside, between) {
  const nodes = [];
  let position = range.start;
  for (const span of within(spans, range)) {
    const part = { start: Math.max(span.start, position), end: Math.min(span.end, range.end) };
    nodes.push(between({ start: position, end: part.start }), inside(span, part));
    position = part.end;
  }
  return [...nodes, between({ start: position, end: range.end })].flat();
}

export function drawText(analysis, marks, onChoose) {
  const plain = (range) => analysis.slice(range);
  const respell = (change, part) => {
    if (part.start > change.start) return plain(part);
    return element("ruby", {}, plain(part), element("rt", { "data-text": change.replacement }));
  };
  const spelled = (range) =>
    range.start < range.end ? weave(range, analysis.changes, respell, plain) : [];
  const mark = (entity, part) => {
    const { label, score, linked } = entity;
    const attributes = {
      ...pressable(() => getSelection().isCollapsed && onChoose(analysis, entity)),
      "data-label": label,
      "data-caption": `${caption(label)} ${score === undefined ? "✓" : percent(score)}`,
      title: `${linked} · ${describe(entity)}`,
    };
    const node = element("mark", attributes, spelled(part));
    marks.push({ node, entity });
    return node;
  };

  const nodes = analysis.file ? [element("h3", {}, analysis.file)] : [];
  let start = 0;
  for (const line of analysis.text.split("\n")) {
    const end = start + Array.from(line).length;
    if (line.trim()) {
      const content = weave({ start, end }, analysis.entities, mark, spelled);
      const paragraph = element("p", { class: "turkner" }, content);
      paragraphs.set(paragraph, { analysis, start });
      nodes.push(paragraph);
    }
    start = end + 1;
  }
  return element("article", {}, nodes);
}

const top = (node) => node.getBoundingClientRect().top;

/** Bring a mark near the top of the text, where the panel does not cover it. */
export async function reveal(box, mark) {
  mark.focus({ preventScroll: true, focusVisible: true });
  box.parentElement.scrollIntoView();
  // The paragraphs around it take their real heights over the next frames.
  for (let frame = 0; frame < 4; frame++) {
    box.scrollTop += top(mark) - top(box) - box.clientHeight / 5;
    await new Promise(requestAnimationFrame);
  }
}

/** Paragraphs out of view only have guessed heights; carrying the old ones over keeps the place. */
export function keepingPlace(box, redraw) {
  const { scrollTop } = box;
  const height = (paragraph) => paragraph.getBoundingClientRect().height;
  const heights = scrollTop ? Array.from(box.querySelectorAll("p"), height) : [];
  redraw();
  const redrawn = box.querySelectorAll("p");
  heights.forEach((size, index) => (redrawn[index].style.containIntrinsicSize = `auto ${size}px`));
  box.scrollTop = scrollTop;
}

/** The words that the user has selected, if they lie in one paragraph. */
export function selectedSpan() {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  const node = range.startContainer;
  const paragraph = (node instanceof Element ? node : node.parentElement)?.closest("p");
  if (!paragraphs.has(paragraph)) return null;
  const before = new Range();
  before.setStart(paragraph, 0);
  before.setEnd(node, range.startOffset);
  const { analysis, start: base } = paragraphs.get(paragraph);
  const start = base + Array.from(before.toString()).length;
  const end = start + Array.from(range.toString()).length;
  if (end > base + Array.from(paragraph.textContent).length) return null;
  const span = analysis.snap({ start, end });
  return span && { analysis, span };
}
