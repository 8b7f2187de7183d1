// Opening texts: the text box, examples and files, each with its progress and a way to close it.

import { byId, element, on, quietButton, show } from "./dom.js";
import { report, withdraw } from "./messages.js";
import { revealSource } from "./reading.js";
import { Problem, read } from "./service.js";
import { tabStore } from "./storage.js";
import { EXAMPLES, say } from "./strings.js";
import { workspace } from "./workspace.js";

const ENCODINGS = {
  cp1254: "Windows (cp1254)",
  "iso-8859-9": "ISO-8859-9",
  cp857: "DOS (cp857)",
  "mac-turkish": "Mac",
  "utf-16-le": "UTF-16 LE",
  "utf-16-be": "UTF-16 BE",
};
const PREVIEW_LETTERS = 90;
const SHORT_TEXT = 10_000; // characters; alone, such a text needs no chip
const chips = new WeakMap();

/** A choice of encodings, with the file's words as the chosen one reads them. */
function encodingForm(file, options, problem) {
  const choices = Object.entries(ENCODINGS).map(([value, name]) =>
    element("option", { value }, name),
  );
  const select = element(
    "select",
    { "aria-label": say("encoding"), change: () => preview() },
    choices,
  );
  select.value = Object.keys(ENCODINGS).find((name) => problem.detail.endsWith(name)) ?? "cp1254";
  const sample = element("q", { lang: "tr" });
  async function preview() {
    const encoding = select.value;
    const { texts = [] } = await read(file, { ...options, encoding }).catch(() => ({}));
    const { text = "" } = texts.find(({ text }) => /[^ -~\s]/.test(text)) ?? texts[0] ?? {};
    const start = Math.max(0, text.search(/[^ -~\s]/) - PREVIEW_LETTERS / 3);
    if (encoding === select.value) sample.textContent = text.slice(start, start + PREVIEW_LETTERS);
  }
  preview();
  return retryForm(file, [select], () => ({ ...options, encoding: select.value }), sample);
}

function fieldForm(file, options) {
  const input = element("input", {
    "aria-label": say("field"),
    placeholder: say("field"),
    required: "",
  });
  return retryForm(file, [input], () => ({ ...options, field: input.value }));
}

function retryForm(file, fields, options, ...after) {
  const submit = (event) => {
    event.preventDefault();
    openFile(file, options());
  };
  return element("form", { submit }, fields, element("button", {}, say("readAgain")), after);
}

async function openFile(file, options = {}) {
  withdraw(file.name);
  try {
    revealSource(await workspace.open({ file: file.name }, file, options));
  } catch (error) {
    const form = { undecodable: encodingForm, noField: fieldForm }[error.key];
    report(file.name, error, () => file.name, form && (() => form(file, options, error)));
  }
}

async function openText(title, text) {
  withdraw(title);
  try {
    if (!text.trim()) throw new Problem("empty");
    revealSource(await workspace.open({ title }, new Blob([text])));
  } catch (error) {
    report(title, error, () => say(title));
  }
}

/** An example never overwrites the user's own text; it then opens beside it. */
function openExample(title) {
  const box = byId("text");
  if (box.value.trim() && !Object.values(EXAMPLES).includes(box.value))
    return openText(title, EXAMPLES[title]);
  box.value = EXAMPLES[title];
  byId("form").requestSubmit();
}

function drawChip(source) {
  // A chip is kept across redraws, so that its button can be pressed while progress comes in.
  if (!chips.has(source)) {
    const name = quietButton("", () => revealSource(source));
    const close = quietButton("", () => workspace.close(source));
    chips.set(source, element("li", {}, name, element("span"), element("progress"), close));
  }
  const chip = chips.get(source);
  const [name, count, progress, close] = chip.children;
  const isBusy = source.isReading || (source.isAnalyzing && source.progress < 1);
  const isNew = source.isReading || source.texts.some((text) => !text.entities);
  const words = isBusy && isNew ? say("cancel") : "✕";
  if (name.textContent !== source.name) name.textContent = source.name;
  if (close.textContent !== words) close.textContent = words;
  close.ariaLabel = `${say(isBusy && isNew ? "cancel" : "close")}: ${source.name}`;
  count.textContent = source.texts.length > 1 ? say("textCount", source.texts.length) : "";
  progress.hidden = !isBusy;
  if (source.isReading) progress.removeAttribute("value");
  else progress.value = source.progress;
  return chip;
}

export function renderSources() {
  const drawn = workspace.sources.map(drawChip);
  const shown = byId("sources").children;
  const isShortText = ({ title, size, texts }) =>
    title === "typed" && size < SHORT_TEXT && texts.length < 2;
  byId("sources").hidden =
    workspace.sources.every(isShortText) && byId("text").value.length < SHORT_TEXT;
  if (drawn.length !== shown.length || drawn.some((chip, index) => chip !== shown[index]))
    show("sources", drawn);
}

export function renderForm() {
  byId("text").placeholder = byId("text").ariaLabel = say("placeholder");
  const example = (title) => quietButton(say(title), () => openExample(title));
  show("examples", [say("examples"), ...Object.keys(EXAMPLES).map(example)]);
}

const keepTyped = () => tabStore.write("typed", byId("text").value || undefined);

byId("text").value = tabStore.read("typed") ?? "";
addEventListener("pagehide", keepTyped);
on("form", "submit", (event) => {
  event.preventDefault();
  keepTyped();
  openText("typed", byId("text").value);
});
on("text", "keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("form").requestSubmit();
});
on("choose", "click", () => byId("files").click());
on("files", "change", ({ target }) => {
  for (const file of target.files) openFile(file);
  target.value = "";
});
addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  byId("drop").hidden = false;
});
on("drop", "dragleave", () => (byId("drop").hidden = true));
addEventListener("drop", (event) => {
  byId("drop").hidden = true;
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  for (const file of event.dataTransfer.files) openFile(file);
});
