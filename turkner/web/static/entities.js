// The list of entities, one for all the mentions of a name, and the sentences that hold them.

import { element, firstOf, pressable } from "./dom.js";
import { caption, describePlace, percent, say } from "./strings.js";
import { weave } from "./text.js";

const LONGEST_SENTENCE = 600; // characters; of a longer one, only the words near the name are shown

// An entity has no link in the moment before the service has joined the names.
export const nameOf = (entity) => entity.link?.name ?? entity.name ?? entity.text;
export const keyOf = (entity) => `${entity.link?.label ?? entity.label}\n${nameOf(entity)}`;

/** From each entity's key to its mentions, the most mentioned first. */
export function collectMentions(texts) {
  const mentions = texts.flatMap((text) => text.entities.map((entity) => ({ text, entity })));
  const groups = Map.groupBy(mentions, ({ entity }) => keyOf(entity));
  return new Map([...groups].sort((a, b) => b[1].length - a[1].length));
}

/** The links by which other forms were joined to this name on a guess, one for each form. */
export function guessesIn(mentions) {
  const links = mentions.map(({ entity }) => entity.link).filter((link) => link?.guessed);
  return [...new Map(links.map((link) => [link.form, link])).values()];
}

export function drawEntities(groups, choose) {
  const draw = ([key, mentions]) => {
    const { entity } = mentions[0];
    const best = mentions.reduce((top, { entity }) => Math.max(top, entity.score ?? 0), 0);
    const guesses = guessesIn(mentions)
      .map(({ form }) => form)
      .join(", ");
    return element(
      "button",
      { "data-label": entity.label, "data-entity": key, click: () => choose({ entity }, true) },
      element("b", { lang: "tr", title: nameOf(entity) }, nameOf(entity)),
      guesses ? element("abbr", { class: "guess", title: say("guessedForms", guesses) }, "≈") : [],
      element("span", {}, caption(entity.label), mentions.length > 1 ? ` ×${mentions.length}` : ""),
      element("span", {}, best ? say("percent", percent(best)) : "✓"),
    );
  };
  return firstOf([...groups], draw, (button) => element("div", {}, button), 48);
}

function shownAround(text, focus) {
  const { start, end } = text.around(focus);
  if (end - start <= LONGEST_SENTENCE) return { start, end };
  const margin = LONGEST_SENTENCE / 4;
  return { start: Math.max(start, focus.start - margin), end: Math.min(end, focus.end + margin) };
}

/** The sentence around `focus`, with the entities in it marked, and where it came from. */
export function drawSentence({ text, entities, focus = entities[0] }, goTo) {
  const span = shownAround(text, focus);
  const plain = (range) => text.slice(range);
  const bold = (entity, part) =>
    element(
      "b",
      { ...(goTo && pressable(() => goTo(text, entity))), "data-label": entity.label },
      plain(part),
    );
  const { file } = text.source;
  const source = file ? `${file}, ${describePlace(text.placeOf(focus))}` : "";
  const inOrder = entities.toSorted((a, b) => a.start - b.start);
  return [...weave(span, inOrder, bold, plain), element("cite", {}, source)];
}

/** Mentions as evidence: those of one sentence together. */
export function bySentence(mentions) {
  const sentences = [];
  for (const { text, entity } of mentions) {
    const last = sentences.at(-1);
    if (last?.text === text && entity.end <= shownAround(text, last.entities[0]).end)
      last.entities.push(entity);
    else sentences.push({ text, entities: [entity] });
  }
  return sentences;
}
