// Text reaches the page only as text nodes and attribute values, never as markup.

export const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  for (const child of children.flat()) node.append(child);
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

export function downloadJsonLines(name, records) {
  const lines = records.map((record) => JSON.stringify(record) + "\n");
  const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
