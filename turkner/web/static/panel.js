// The panel that opens on a choice: a span to correct, an entity, or the facts of an edge.

import { corrections } from "./corrections.js";
import { byId, element, firstOf, on, quietButton, show } from "./dom.js";
import { bySentence, drawSentence, guessesIn, keyOf, nameOf } from "./entities.js";
import { describe, markOf, moveCursor, reveal } from "./reading.js";
import { caption, inOrder, labelNamed, percent, say } from "./strings.js";
import { isSameSpan, within } from "./text.js";
import { workspace } from "./workspace.js";

const LABEL_KEYS = "123456789BCDEFGHJKLMOPQRSTUVWXYZ"; // A and N have other uses
const REMOVING_KEYS = ["0", "Delete", "Backspace"];

const panel = byId("inspector");
let chosen = null; // `{text, span}` if it can be corrected, `{entity}`, both, or `{facts}`
let opener = null;
let others = []; // the other mentions of the chosen span's name
let mentionsOf = () => [];
let onChoice = () => {};

export const chosenKey = () => chosen?.entity && keyOf(chosen.entity);

/** The served labels, then the user's own, then the further ones if they are shown. */
function offeredLabels() {
  const { served, trained, showsFurther } = workspace;
  const own = (trained?.labels ?? []).filter((label) => !served.all_labels.includes(label));
  const further = showsFurther ? served.all_labels : [chosen.entity?.label ?? []].flat();
  const used = corrections.labels.toSorted();
  return [...new Set([...inOrder(served.labels), ...used, ...own, ...further])];
}

function otherMentions({ text, span, entity }) {
  const isSame = (other) =>
    entity?.name !== undefined && other.name === entity.name && other.label === entity.label;
  return workspace.texts
    .flatMap((each) =>
      each.mentionsOf(text.slice(span), isSame).map((found) => ({ text: each, span: found })),
    )
    .filter((other) => other.text !== text || !isSameSpan(other.span, span));
}

export function choose(choice, takesFocus) {
  if (!panel.contains(document.activeElement)) opener = document.activeElement;
  chosen = choice;
  others = choice.span ? otherMentions(choice) : [];
  byId("everywhere").checked = false;
  byId("label-name").value = "";
  if (choice.span) moveCursor({ text: choice.text, start: choice.span.start }, false);
  renderPanel();
  onChoice();
  byId("panel-body").scrollTop = 0;
  if (!takesFocus) return;
  panel.focus({ preventScroll: true });
  if (choice.span && choice.entity) uncover(markOf(choice.text, choice.entity));
}

/** On a narrow screen, the panel may open over the very word that was tapped. */
function uncover(mark) {
  const [word, cover] = [mark, panel].map((node) => node.getBoundingClientRect());
  if (word.right > cover.left && word.bottom > cover.top) scrollBy(0, word.bottom - cover.top + 24);
}

/** The focus goes back to where the panel was opened from. */
export function closePanel() {
  if (!chosen) return;
  const { text, span } = chosen;
  const hadFocus = panel.contains(document.activeElement);
  chosen = null;
  panel.hidden = true;
  if (span) {
    if (byId("documents").contains(getSelection().anchorNode)) getSelection().removeAllRanges();
    moveCursor({ text, start: span.start }, hadFocus);
  } else if (hadFocus) opener?.focus({ preventScroll: true });
  onChoice();
}

function correct(label) {
  corrections.correct([chosen, ...(byId("everywhere").checked ? others : [])], label);
  closePanel();
  workspace.refresh();
}

function goTo(text, entity) {
  choose({ text, entity, span: entity }, true);
  reveal(text, entity);
}

function drawLabels() {
  const { entity } = chosen;
  const button = (label, index) => {
    const key = LABEL_KEYS[index];
    const attributes = { "data-label": label, "data-key": key, "aria-keyshortcuts": key };
    return element(
      "button",
      { ...attributes, "aria-pressed": label === entity?.label, click: () => correct(label) },
      caption(label),
    );
  };
  return offeredLabels().map(button);
}

function drawGuess({ form, name }) {
  const split = () => {
    corrections.add({ apart: [form, name] });
    closePanel();
    workspace.refresh();
  };
  return element(
    "li",
    {},
    element("span", { class: "guess" }, "≈"),
    say("guessed", form, name),
    quietButton(say("split"), split),
  );
}

export function renderPanel() {
  panel.hidden = !chosen;
  if (!chosen) return;
  const { text, span, entity, facts } = chosen;
  const mentions = entity ? mentionsOf(keyOf(entity)) : [];
  if (facts) {
    const [{ head, tail, isSymmetric }] = facts;
    const told = ({ label, office, score }) =>
      [caption(label), office, say("score", percent(score))].filter(Boolean).join(" · ");
    show("chosen", `${nameOf(head)} ${isSymmetric ? "↔" : "→"} ${nameOf(tail)}`);
    show("about", facts.map(told).join("; "));
  } else {
    show("chosen", entity ? nameOf(entity) : text.slice(span));
    show("about", entity ? (span ? describe(entity) : caption(entity.label)) : say("markAs"));
  }
  const sentenceOf = ({ text, focus }) => text.slice(text.around(focus)) + text.source.name;
  const stated =
    facts &&
    new Map(facts.flatMap((fact) => fact.evidence).map((each) => [sentenceOf(each), each]));
  const evidence = stated ? [...stated.values()] : bySentence(mentions);
  const item = (...children) => element("li", {}, children);
  show(
    "sentences",
    firstOf(evidence, (each) => item(...drawSentence(each, goTo)), item),
  );
  show("joins", guessesIn(mentions).map(drawGuess));
  byId("correcting").hidden = !span;
  byId("remove").disabled = !span || within(text.entities, span).length === 0;
  show("labels", span ? drawLabels() : []);
  byId("label-name").placeholder = `${(byId("label-name").ariaLabel = say("newLabel"))} (N)`;
  byId("everywhere-option").hidden = others.length === 0;
  show("other-mentions", say("everywhere", others.length));
  byId("close").ariaLabel = say("close");
}

function pressKey(event) {
  if (event.key === "Escape") return closePanel();
  const isTyping = event.target.matches("textarea, select, input:not([type=checkbox])");
  if (!chosen?.span || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toUpperCase();
  const labelled = [...byId("labels").children].find((button) => button.dataset.key === key);
  const control = REMOVING_KEYS.includes(event.key) ? byId("remove") : labelled;
  if (key === "N") byId("label-name").focus();
  else if (key === "A") byId("everywhere").click();
  else if (control) control.click();
  else return;
  event.preventDefault();
}

/** `mentions` gives those of an entity's key; `changed` is called when the choice changes. */
export function connectPanel(mentions, changed) {
  [mentionsOf, onChoice] = [mentions, changed];
}

/** After the texts have changed, the choice is shown as it now is, or closed if it is gone. */
export function followTexts() {
  if (!chosen) return;
  const texts = workspace.texts;
  if (chosen.span && texts.includes(chosen.text)) {
    const entity = chosen.text.entities.find((other) => isSameSpan(other, chosen.span));
    if (entity === chosen.entity) return;
    chosen = { ...chosen, entity };
  } else if (chosen.facts?.every((fact) => fact.evidence.every(({ text }) => texts.includes(text))))
    return;
  else if (chosen.span || !chosen.entity || !mentionsOf(keyOf(chosen.entity)).length)
    return closePanel();
  const hadFocus = panel.contains(document.activeElement);
  renderPanel();
  if (hadFocus && !panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
}

addEventListener("keydown", pressKey);
on("remove", "click", () => correct(null));
on("close", "click", closePanel);
on("new-label", "submit", (event) => {
  event.preventDefault();
  const { all_labels: all, personal_labels: personal } = workspace.served;
  const label = labelNamed(byId("label-name").value, [...offeredLabels(), ...all, ...personal]);
  if (label) correct(label);
});
