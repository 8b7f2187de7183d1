// Text reaches the page only as text nodes and attribute values, never as markup.

import { say } from "./strings.js";

const SHOWN_AT_FIRST = 30;
const SHOWN_NEXT = 500;

export const byId = (id) => document.getElementById(id);
export const on = (id, type, listener) => byId(id).addEventListener(type, listener);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  for (const child of children.flat(2)) node.append(child);
  return node;
}

export const element = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const shape = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function show(id, children) {
  byId(id).replaceChildren(fill(document.createDocumentFragment(), {}, [children]));
}

/** Attributes that make any element work like a button, by mouse or keyboard. */
export const pressable = (action) => ({
  role: "button",
  tabindex: 0,
  click: action,
  keydown(event) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    action();
  },
});

export const quietButton = (text, click, attributes = {}) =>
  element("button", { type: "button", class: "quiet", click, ...attributes }, text);

/** The first items, and a button, put in its place by `wrap`, that draws more. */
export function firstOf(items, draw, wrap, count = SHOWN_AT_FIRST) {
  const [shown, rest] = [items.slice(0, count).map(draw), items.slice(count)];
  if (!rest.length) return shown;
  const more = wrap(
    quietButton(say("showMore", rest.length), () => {
      const nodes = firstOf(rest, draw, wrap, SHOWN_NEXT);
      more.replaceWith(...nodes);
      (nodes[0].querySelector("button, [tabindex]") ?? nodes[0]).focus();
    }),
  );
  more.classList.add("more");
  return [...shown, more];
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadJsonLines(name, records) {
  const lines = records.map((record) => JSON.stringify(record) + "\n");
  download(name, new Blob(lines, { type: "application/jsonl" }));
}
