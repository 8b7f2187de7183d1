// Draws the page's parts when the workspace changes, and wires the controls that span them.

import { corrections } from "./corrections.js";
import { byId, download, downloadJsonLines, element, on, show } from "./dom.js";
import { collectMentions, drawEntities } from "./entities.js";
import { collectFacts, drawFacts } from "./facts.js";
import { collectEdges, drawGraph, shownEdges } from "./graph.js";
import { renderMessages, report, withdrawAll } from "./messages.js";
import { choose, chosenKey, closePanel, connectPanel, followTexts, renderPanel } from "./panel.js";
import { listenToText, markOf, renderTexts } from "./reading.js";
import { renderRedacted } from "./redacted.js";
import { workbook } from "./service.js";
import { renderForm, renderSources } from "./sources.js";
import { browserStore, tabStore } from "./storage.js";
import { say } from "./strings.js";
import { renderTeaching, untrain } from "./teaching.js";
import { workspace } from "./workspace.js";

const EDGES_AT_A_TIME = 40;
const CHECK_MILLISECONDS = 10_000;

let groups = new Map();
let edges = [];
let edgeLimit = EDGES_AT_A_TIME;
let graph = {}; // what the picture was drawn for

const hint = (key) => element("p", { class: "hint" }, say(key));

function renderGraph() {
  const width = byId("graph").clientWidth;
  const isKept = graph.edges === edges && graph.width === width && graph.limit === edgeLimit;
  const isDrawn = (edge) => !edge.keys.includes(chosenKey()) || graph.shown.includes(edge);
  if (!width || (isKept && edges.every(isDrawn))) return;
  const shown = shownEdges(edges, chosenKey(), edgeLimit);
  graph = { edges, width, shown, limit: edgeLimit };
  show("graph", shown.length ? drawGraph(shown, width, choose) : hint("noRelations"));
  const isPartial = shown.length < edges.length;
  show("relation-count", isPartial ? say("someOf", shown.length, edges.length) : `${edges.length}`);
  byId("more-relations").hidden = !isPartial;
}

function renderChoice() {
  renderGraph();
  const key = chosenKey();
  for (const node of document.querySelectorAll(".chosen")) node.classList.remove("chosen");
  for (const node of document.querySelectorAll("[data-entity]"))
    node.classList.toggle("chosen", node.dataset.entity === key);
  for (const { text, entity } of groups.get(key) ?? [])
    markOf(text, entity)?.classList.add("chosen");
}

function renderReading() {
  const hasTexts = workspace.sources.some((source) => source.texts[0]?.entities);
  byId("welcome").hidden = hasTexts;
  for (const id of ["reading", "relations", "names"]) byId(id).hidden = !hasTexts;
  renderTexts(workspace.sources);
}

function renderOverview() {
  const { texts, served } = workspace;
  const facts = collectFacts(texts, served?.symmetric ?? []);
  groups = collectMentions(texts);
  edges = collectEdges(facts);
  renderReading();
  show("entities", groups.size ? drawEntities(groups, choose) : hint("noEntities"));
  show("entity-count", `${groups.size}`);
  byId("fact-table").hidden = facts.length === 0;
  show("facts", drawFacts(facts, choose));
  show("fact-count", `${facts.length}`);
  followTexts();
  renderChoice();
  if (texts.length) renderRedacted();
}

function renderState() {
  renderSources();
  renderTeaching();
  // A download of half a file would pass for the whole of it.
  const isWhole = workspace.sources.every(
    (source) => !source.isAnalyzing && source.texts.every((text) => text.entities),
  );
  byId("download").disabled = byId("download-workbook").disabled = !isWhole;
}

function renderAll() {
  for (const node of document.querySelectorAll("[data-say]"))
    node.textContent = say(node.dataset.say);
  for (const button of byId("languages").children) {
    button.ariaPressed = button.lang === document.documentElement.lang;
  }
  byId("further").checked = workspace.showsFurther;
  renderForm();
  renderMessages();
  renderTeaching(true);
  renderState();
  renderOverview();
  renderPanel();
}

async function downloadWorkbook() {
  const texts = workspace.texts.map((text) => {
    const { starts, places } = text.read;
    return { record: text.record(), file: text.source.file ?? "", starts, places };
  });
  try {
    download("turkner.xlsx", await workbook({ texts, apart: corrections.apart }));
  } catch (error) {
    report("workbook", error, () => "turkner.xlsx");
  }
}

function clearAll() {
  if (!confirm(say("confirmClear", corrections.count))) return;
  closePanel();
  untrain();
  for (const source of workspace.sources) workspace.close(source);
  byId("text").value = "";
  workspace.showsFurther = false;
  browserStore.clear();
  tabStore.clear();
  corrections.load();
  withdrawAll();
  renderAll();
}

workspace.addEventListener("sources", renderState);
workspace.addEventListener("texts", renderReading);
workspace.addEventListener("settled", renderOverview);
connectPanel((key) => groups.get(key) ?? [], renderChoice);
listenToText(choose);

on("further", "change", ({ target }) => workspace.showFurther(target.checked));
on("download", "click", () =>
  downloadJsonLines(
    "turkner.jsonl",
    workspace.texts.map((text) => text.record()),
  ),
);
on("download-workbook", "click", () => workspace.busy(downloadWorkbook));
on("clear", "click", clearAll);
on("more-relations", "click", () => {
  edgeLimit += EDGES_AT_A_TIME;
  renderChoice();
});
on("languages", "click", ({ target }) => {
  if (!target.lang) return;
  browserStore.write("language", (document.documentElement.lang = target.lang));
  renderAll();
});
addEventListener("resize", renderChoice);
addEventListener("focus", () => workspace.checkService());
setInterval(() => workspace.checkService(), CHECK_MILLISECONDS);

document.documentElement.lang =
  browserStore.read("language") ?? (navigator.language.startsWith("tr") ? "tr" : "en");
workspace.restore();
renderAll();
