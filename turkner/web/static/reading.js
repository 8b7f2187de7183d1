// The highlighted text. Captions and spellings are drawn by CSS, so the nodes hold the text alone.

import { byId, element, on, show } from "./dom.js";
import { caption, percent, say } from "./strings.js";
import { isSameSpan, lengthOf, lineSpans, weave, within } from "./text.js";

const box = byId("documents");
const articles = new WeakMap(); // by source: its node, and the texts that are drawn in it
const views = new WeakMap(); // by text: its paragraphs, and its marks by their starts
const paragraphs = new WeakMap(); // by node: its text and its span
let cursor = null; // the place whose mark Tab stops at; the arrow keys reach the others
let tabStop = null;

export const describe = ({ label, score }) =>
  `${caption(label)} · ${score === undefined ? say("corrected") : say("score", percent(score))}`;

export const markOf = (text, entity) => views.get(text)?.marks.get(entity.start);

function drawParagraph(text, span, marks) {
  const plain = (range) => text.slice(range);
  const respell = (change, part) => {
    if (part.start > change.start) return plain(part);
    return element("ruby", {}, plain(part), element("rt", { "data-text": change.replacement }));
  };
  const spelled = (range) =>
    range.start < range.end ? weave(range, text.changes, respell, plain) : [];
  const mark = (entity, part) => {
    const { label, score, name, value, start } = entity;
    const meaning = name ?? (typeof value === "object" ? Object.values(value).join(" ") : value);
    const attributes = {
      role: "button",
      "data-start": start,
      "data-label": label,
      "data-caption": `${caption(label)} ${score === undefined ? "✓" : percent(score)}`,
      title: `${meaning ?? entity.text} · ${describe(entity)}`,
    };
    marks.set(start, element("mark", attributes, spelled(part)));
    return marks.get(start);
  };
  return weave(span, text.entities, mark, spelled);
}

function newView(text) {
  const nodes = lineSpans(text.text).map((span, index) => {
    const node = element("p", { class: index ? "turkner" : "turkner first" });
    paragraphs.set(node, { text, ...span });
    return node;
  });
  return { nodes, marks: new Map() };
}

/** Only the paragraphs that have changed are drawn again, which keeps the reader's place. */
function updateView(text, view, language) {
  if (view.entities === text.entities && view.language === language) return;
  Object.assign(view, { entities: text.entities, language });
  for (const node of view.nodes) {
    const paragraph = paragraphs.get(node);
    const shown = within(text.entities, paragraph).map(({ mention, link, ...entity }) => entity);
    const signature = language + JSON.stringify(shown);
    if (signature === paragraph.signature) continue;
    paragraph.signature = signature;
    node.replaceChildren();
    for (const child of drawParagraph(text, paragraph, view.marks)) node.append(child);
  }
}

function drawSource(source, language) {
  if (articles.get(source)?.texts !== source.texts) {
    articles.set(source, { texts: source.texts, node: element("article", {}, element("h3")) });
  }
  const { node } = articles.get(source);
  node.firstChild.textContent = source.title === "typed" ? "" : source.name;
  for (const text of source.texts.filter((text) => text.entities)) {
    if (!views.has(text)) {
      views.set(text, newView(text));
      for (const paragraph of views.get(text).nodes) node.append(paragraph);
    }
    updateView(text, views.get(text), language);
  }
  return node;
}

export function renderTexts(sources) {
  const hadFocus = box.contains(document.activeElement);
  const analyzed = sources.filter((source) => source.texts[0]?.entities);
  const nodes = analyzed.map((source) => drawSource(source, document.documentElement.lang));
  if (
    nodes.length !== box.children.length ||
    nodes.some((node, index) => node !== box.children[index])
  ) {
    const { scrollTop } = box;
    show("documents", nodes);
    box.scrollTop = scrollTop;
  }
  moveCursor(cursor, hadFocus);
}

/** Put the tab stop on the mark at a place, or on the nearest one. */
export function moveCursor(place, takesFocus) {
  cursor = place;
  const entities = place?.text.entities ?? [];
  const near = entities.find(({ end }) => end > place.start) ?? entities.at(-1);
  const own = near && markOf(place.text, near);
  const mark = own?.isConnected ? own : box.querySelector("mark");
  if (mark !== tabStop) tabStop?.removeAttribute("tabindex");
  tabStop = mark;
  mark?.setAttribute("tabindex", 0);
  if (takesFocus) (mark === own ? mark : box).focus({ preventScroll: true });
}

function mentionAt(mark) {
  const { text } = paragraphs.get(mark.closest("p"));
  const entity = text.entities.find(({ start }) => start === Number(mark.dataset.start));
  return { text, entity, span: entity };
}

const top = (node) => node.getBoundingClientRect().top;

async function scrollTo(node, margin) {
  // The paragraphs around it take their real heights over the next frames.
  for (let frame = 0; frame < 4; frame++) {
    box.scrollTop += top(node) - top(box) - margin;
    await new Promise(requestAnimationFrame);
  }
}

/** Bring a mark near the top of the text, where the panel does not cover it. */
export function reveal(text, entity) {
  byId("view-text").click();
  byId("reading").scrollIntoView();
  return scrollTo(markOf(text, entity), box.clientHeight / 5);
}

export function revealSource(source) {
  const node = articles.get(source)?.node;
  if (!node?.isConnected || box.contains(document.activeElement) || !byId("inspector").hidden)
    return;
  if (!byId("messages").children.length) byId("reading").scrollIntoView({ block: "nearest" });
  box.scrollTop += top(node) - top(box);
}

/** The words that the user has selected, if they lie in one paragraph. */
function selected() {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  const node = range.startContainer;
  const paragraph = (node instanceof Element ? node : node.parentElement)?.closest("p");
  if (!paragraphs.has(paragraph)) return null;
  const before = new Range();
  before.setStart(paragraph, 0);
  before.setEnd(node, range.startOffset);
  const { text, start: base, end: limit } = paragraphs.get(paragraph);
  const start = base + lengthOf(before.toString());
  const end = start + lengthOf(range.toString());
  const span = end <= limit && text.snap({ start, end });
  return span
    ? { text, span, entity: text.entities.find((entity) => isSameSpan(entity, span)) }
    : null;
}

/** `choose` is given the chosen span, and whether the panel may take the focus. */
export function listenToText(choose) {
  // The panel waits for the mouse to let go, or it could open under a selection being dragged.
  let isDragging = false;
  let latest = null;
  on("documents", "mousedown", () => {
    isDragging = true;
    // A browser drops the selection when a drag starts on the edge of a focusable element.
    tabStop?.removeAttribute("tabindex");
  });
  addEventListener("mouseup", () => {
    if (!isDragging) return;
    isDragging = false;
    moveCursor(cursor, false);
    if ((latest = selected())) choose(latest, true);
  });
  document.addEventListener("selectionchange", () => {
    const choice = isDragging ? null : selected();
    if (choice && !(choice.text === latest?.text && isSameSpan(choice.span, latest.span)))
      choose(choice, false);
    if (!isDragging) latest = choice;
  });
  on("documents", "click", ({ target }) => {
    const mark = target.closest("mark");
    if (mark && getSelection().isCollapsed) choose(mentionAt(mark), true);
  });
  on("documents", "keydown", (event) => {
    const mark = event.target.closest("mark");
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    if (mark && (event.key === "Enter" || event.key === " ")) {
      event.preventDefault();
      choose(mentionAt(mark), true);
    } else if (step) {
      event.preventDefault();
      const marks = [...box.getElementsByTagName("mark")];
      const next = mark ? marks[marks.indexOf(mark) + step] : tabStop;
      if (!next) return;
      const { text, entity } = mentionAt(next);
      moveCursor({ text, start: entity.start }, true);
      next.scrollIntoView({ block: "nearest" });
    }
  });
}
