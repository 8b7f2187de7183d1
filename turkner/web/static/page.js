// The page's state, and what each control does to it.

import { Analysis, keyOf, overlaps } from "./analysis.js";
import { byId, downloadJsonLines, element, show } from "./dom.js";
import { collectMentions, drawEntities, drawSentences } from "./entities.js";
import { collectEdges, drawGraph, shownEdges } from "./graph.js";
import { describe, drawText, keepingPlace, reveal, selectedSpan } from "./reading.js";
import { Problem, health, inspect, readFile } from "./service.js";
import { EXAMPLES, caption, inOrder, say } from "./strings.js";

let labels = [];
let analyses = [];
let messages = [];
let groups = new Map();
let marks = []; // each drawn node that stands for an entity
let graph = { marks: [] };
let chosen = null; // an entity, or a span of an analysis, which can be corrected, or both
let latestRun = 0;
const history = []; // the analysis of each correction, kept when another text is opened
let isSaved = true;

const chosenKey = () => chosen?.entity && keyOf(chosen.entity);
const trainingRecords = () => [...new Set(history)].flatMap((each) => each.trainingRecords());

function choose(choice) {
  chosen = choice;
  renderChoice();
}

const chooseName = (entity) => choose({ entity });
const chooseMention = (analysis, entity) => choose({ analysis, entity, span: entity });

function goToMention(analysis, entity) {
  chooseMention(analysis, entity);
  reveal(byId("documents"), marks.find((mark) => mark.entity === entity).node);
}

function correct(label) {
  chosen.analysis.correct(chosen.span, label);
  history.push(chosen.analysis);
  afterEdit();
}

function afterEdit() {
  isSaved = history.length === 0;
  chosen = null;
  getSelection().removeAllRanges();
  render();
}

function renderGraph() {
  const edges = collectEdges(analyses);
  const shown = shownEdges(edges, chosenKey());
  const width = byId("graph").clientWidth;
  const signature = JSON.stringify([width, shown.map(({ keys }) => keys)]);
  if (signature === graph.signature || !width) return;
  graph = { signature, marks: [] };
  const none = element("p", { class: "hint" }, say("noRelations"));
  show("graph", shown.length ? drawGraph(shown, width, graph.marks, chooseName) : none);
  const isPartial = shown.length < edges.length;
  show("relation-count", isPartial ? say("someOf", shown.length, edges.length) : `${edges.length}`);
}

function renderChoice() {
  renderGraph();
  const key = chosenKey();
  for (const { node, entity } of [...marks, ...graph.marks]) {
    node.classList.toggle("chosen", keyOf(entity) === key);
  }
  byId("inspector").hidden = !chosen;
  if (!chosen) return;
  const { analysis, span, entity } = chosen;
  show("chosen", entity?.linked ?? analysis.slice(span));
  show("about", entity ? (span ? describe(entity) : caption(entity.label)) : "");
  show("sentences", entity ? drawSentences(groups.get(key), goToMention) : []);
  byId("labels").hidden = !span;
  if (!span) return;
  const button = (label) => {
    const attributes = { "data-label": label, "aria-pressed": label === entity?.label };
    return element("button", { ...attributes, click: () => correct(label) }, caption(label));
  };
  const remove = element("button", { click: () => correct(null) }, say("remove"));
  remove.hidden = !analysis.entities.some((other) => overlaps(other, span));
  show("labels", [element("span", {}, say("markAs")), ...labels.map(button), remove]);
}

function render() {
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  for (const button of byId("languages").children) {
    button.ariaPressed = button.lang === document.documentElement.lang;
  }
  byId("text").placeholder = byId("text").ariaLabel = say("placeholder");
  byId("close").ariaLabel = say("close");
  const example = ([name, text]) => {
    const click = () => {
      byId("text").value = text;
      byId("form").requestSubmit();
    };
    return element("button", { type: "button", class: "quiet", click }, say(name));
  };
  show("examples", [say("examples"), ...Object.entries(EXAMPLES).map(example)]);
  show("messages", messages.map((message) => element("p", {}, message())));

  byId("welcome").hidden = analyses.length > 0;
  byId("results").hidden = analyses.length === 0;
  marks = [];
  graph = { marks: [] };
  groups = collectMentions(analyses);
  const texts = analyses.map((analysis) => drawText(analysis, marks, chooseMention));
  keepingPlace(byId("documents"), () => show("documents", texts));
  const none = element("p", { class: "hint" }, say("noEntities"));
  show("entities", groups.size ? drawEntities(groups, marks, chooseName) : none);
  show("entity-count", `${groups.size}`);
  show("download-corrections", say("corrections", trainingRecords().length));
  byId("download-corrections").disabled = byId("undo").hidden = history.length === 0;
  renderChoice();
}

/** Analyze files, or the text box when there are none. */
async function run(files) {
  const thisRun = ++latestRun;
  const [found, problems] = [[], []];
  document.body.ariaBusy = true;
  for (const file of files.length ? files : [null]) {
    const report = ({ key, values }) => problems.push(() => say(key, file?.name ?? say("text"), ...values));
    try {
      if (!labels.length) labels = inOrder((await health()).labels);
      const source = file ? await readFile(file) : { text: byId("text").value };
      if (!source.text.trim()) throw new Problem("empty");
      if (source.scanned?.length) report(new Problem("partlyScanned", source.scanned.join(", ")));
      const corrected = history.find((old) => old.text === source.text && old.file === file?.name);
      found.push(corrected ?? new Analysis(await inspect(source.text), { ...source, file: file?.name }));
    } catch (error) {
      report(error instanceof Problem ? error : new Problem("failed", error.message));
    }
  }
  if (thisRun !== latestRun) return;
  document.body.ariaBusy = false;
  if (found.length) [analyses, byId("documents").scrollTop] = [found, 0];
  [messages, chosen] = [problems, null];
  render();
  byId(problems.length ? "messages" : "reading").scrollIntoView({ block: "nearest" });
}

function followSelection() {
  const selected = selectedSpan();
  if (!selected) return;
  const { analysis, span } = selected;
  const entity = analysis.entities.find(({ start, end }) => start === span.start && end === span.end);
  choose({ analysis, span, entity });
}

const on = (id, type, listener) => byId(id).addEventListener(type, listener);

on("form", "submit", (event) => {
  event.preventDefault();
  run([]);
});
on("text", "keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("form").requestSubmit();
});
on("choose", "click", () => byId("files").click());
on("files", "change", ({ target }) => {
  if (target.files.length) run([...target.files]);
  target.value = "";
});
on("close", "click", () => choose(null));
on("undo", "click", () => {
  history.pop().undo();
  afterEdit();
});
on("download", "click", () => {
  downloadJsonLines("turkner.jsonl", analyses.map((analysis) => analysis.record()));
});
on("download-corrections", "click", () => {
  downloadJsonLines("corrections.jsonl", trainingRecords());
  isSaved = true;
});
on("languages", "click", ({ target }) => {
  if (!target.lang) return;
  document.documentElement.lang = localStorage.language = target.lang;
  render();
});

// The panel waits for the mouse to let go, or it could open under a selection being dragged.
let isDragging = false;
on("documents", "mousedown", () => (isDragging = true));
addEventListener("mouseup", () => {
  if (isDragging) followSelection();
  isDragging = false;
});
document.addEventListener("selectionchange", () => isDragging || followSelection());
addEventListener("keydown", ({ key }) => key === "Escape" && choose(null));
addEventListener("resize", renderChoice);
addEventListener("beforeunload", (event) => isSaved || event.preventDefault());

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
  run([...event.dataTransfer.files]);
});

document.documentElement.lang =
  localStorage.language ?? (navigator.language.startsWith("tr") ? "tr" : "en");
render();
