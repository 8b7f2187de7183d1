// The list of entities, and the sentences of one.

import { keyOf } from "./analysis.js";
import { element, pressable } from "./dom.js";
import { percent, weave } from "./reading.js";
import { caption, say } from "./strings.js";

const FIRST_SHOWN = 24;

/** From each entity's key to its mentions, the most mentioned first. */
export function collectMentions(analyses) {
  const mentions = analyses.flatMap((analysis) =>
    analysis.entities.map((entity) => ({ analysis, entity })),
  );
  const groups = Map.groupBy(mentions, ({ entity }) => keyOf(entity));
  return new Map([...groups].sort((a, b) => b[1].length - a[1].length));
}

function firstOf(items, draw, tag) {
  const shown = items.slice(0, FIRST_SHOWN).map(draw);
  if (items.length === shown.length) return shown;
  const click = () => {
    for (const item of items.slice(FIRST_SHOWN)) more.before(draw(item));
    more.remove();
  };
  const button = element("button", { class: "quiet", click }, say("showAll", items.length));
  const more = element(tag, { class: "more" }, button);
  return [...shown, more];
}

export function drawEntities(groups, marks, onChoose) {
  const draw = (mentions) => {
    const { entity } = mentions[0];
    const best = mentions.reduce((top, { entity }) => Math.max(top, entity.score ?? 0), 0);
    const node = element(
      "button",
      { "data-label": entity.label, click: () => onChoose(entity) },
      element("b", { lang: "tr" }, entity.linked),
      element("span", {}, caption(entity.label), mentions.length > 1 ? ` ×${mentions.length}` : ""),
      element("span", {}, best ? say("percent", percent(best)) : "✓"),
    );
    marks.push({ node, entity });
    return node;
  };
  return firstOf([...groups.values()], draw, "div");
}

export function drawSentences(mentions, onChoose) {
  const sentences = [];
  for (const { analysis, entity } of mentions) {
    const last = sentences.at(-1);
    if (last?.analysis === analysis && entity.end <= last.span.end) last.entities.push(entity);
    else sentences.push({ analysis, span: analysis.around(entity), entities: [entity] });
  }
  const draw = ({ analysis, span, entities }) => {
    const plain = (range) => analysis.slice(range);
    const bold = (entity, part) => {
      const attributes = pressable(() => onChoose(analysis, entity));
      return element("b", { ...attributes, "data-label": entity.label }, plain(part));
    };
    const page = analysis.pageOf(entities[0]);
    const source = [analysis.file, page && say("page", page)].filter(Boolean).join(", ");
    return element("li", {}, weave(span, entities, bold, plain), element("cite", {}, source));
  };
  return firstOf(sentences, draw, "li");
}
